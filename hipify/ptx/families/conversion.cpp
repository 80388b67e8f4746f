#include <array>

#include "hipify/ptx/form.h"

namespace hipify::ptx {
namespace {

// A conversion from or to a 16-bit format goes through a float. In a form's `code`, `$1` is the
// source, widened if it has such a format. Its `operands` is the rounding to such a format.
void emitWithHalves(Emitter& out, const Match& match) {
  const std::string_view to = halfFormatOf(match.typeWord(0));
  const std::string_view from = halfFormatOf(match.typeWord(1));
  const bool isPair = match.typeWord(0).ends_with("x2");
  const std::vector<Operand>& operands = match.operands(isPair ? 3 : 2);
  const auto converted = [&](const Operand& operand) {
    std::string value = out.read(operand, match.type(1));
    if (!from.empty()) value = call(concat("hipify_ptx_widen<", from, ">"), value);
    // An H100 flushes no float on its way to a half.
    if (match.has("ftz") && match.typeWord() != "f16") value = call("hipify_ptx_ftz", value);
    value = match.fill(match.form.code, {"", value});
    if (match.has("sat") && (match.type().isReal() || !to.empty()))
      value = call("hipify_ptx_sat", value);
    if (match.has("relu")) value = call("hipify_ptx_relu", value);
    if (to.empty()) return value;
    return call(concat("hipify_ptx_narrow<", to, ", ", match.fill(match.form.operands),
                       match.has("satfinite") ? ", true>" : ">"),
                value);
  };
  const std::string first = converted(operands[1]);
  out.write(operands[0], match.type(),
            isPair ? concat("uint32_t(", first, ") << 16 | ", converted(operands[2])) : first);
}

constexpr std::array kForms{
    Form{"cvt ANYINT ANYINT", "T S", "@1($1)"},
    Form{"cvt sat ANYINT ANYINT", "T S", "hipify_ptx_clamp<@2>($1)"},
    Form{"cvt WHOLE ?ftz ?sat ANYINT FLOAT", "T S", "hipify_ptx_to_integer<@4, @1>($1)"},
    Form{"cvt ROUND ftz ?sat f32 f64", "T S", "hipify_ptx_from_double_ftz<@1>($1)"},
    Form{"cvt rn ?ftz ?sat FLOAT ANYINT,FLOAT", "T S", "@4($1)"},
    Form{"cvt ROUND ?ftz ?sat FLOAT ANYINT", "T S", "hipify_ptx_from_integer<@4, @1>($1)"},
    Form{"cvt ROUND ?sat f32 f64", "T S", "hipify_ptx_from_double<@1>($1)"},
    Form{"cvt ?ftz ?sat FLOAT FLOAT", "T S", "@3($1)"},
    Form{"cvt rni=rint,rzi=trunc,rmi=floor,rpi=ceil ?ftz ?sat f32 f32", "T S", "@1f($1)"},
    Form{"cvt rni=rint,rzi=trunc,rmi=floor,rpi=ceil ?sat f64 f64", "T S", "@1($1)"},
    Form{"cvt rna ?satfinite tf32 f32", "T S", "hipify_ptx_tf32<@2>($1)"},
    Form{"cvt pack sat u16=false,s16=true s32", "u32 s32 s32", "hipify_ptx_pack<16, @3>($1, $2)"},
    Form{"cvt pack sat u8=8,u4=4,u2=2 s32 b32", "u32 s32 s32 u32",
         "hipify_ptx_pack<@3, false>($1, $2, $3)"},
    Form{"cvt pack sat s8=8,s4=4,s2=2 s32 b32", "u32 s32 s32 u32",
         "hipify_ptx_pack<@3, true>($1, $2, $3)"},
    Form{"cvt ROUND ?ftz ?sat ?relu ?satfinite HALF f32", "@1", "$1", emitWithHalves},
    Form{"cvt ROUND ?sat f16 ANYINT,f64", "@1", "hipify_round_to_odd($1)", emitWithHalves},
    Form{"cvt rni=rintf,rzi=truncf,rmi=floorf,rpi=ceilf ?sat f16 f16", "hipify_rn", "@1($1)",
         emitWithHalves},
    Form{"cvt ?sat f16 f16", "hipify_rn", "$1", emitWithHalves},
    Form{"cvt ?ftz ?sat f32 f16,bf16", "", "$1", emitWithHalves},
    Form{"cvt ?sat f64 f16,bf16", "", "double($1)", emitWithHalves},
    Form{"cvt WHOLE ?sat ANYINT f16,bf16", "", "hipify_ptx_to_integer<@3, @1>($1)", emitWithHalves},
};

}  // namespace

constinit const Forms kConversionForms = kForms;

}  // namespace hipify::ptx
