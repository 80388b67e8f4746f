#include <array>

#include "hipify/ptx/form.h"

namespace hipify::ptx {
namespace {

// A form's `operands` are the names of its sources as floats, and its `code` is in terms of them.
void emitHalves(Emitter& out, const Match& match) {
  const std::string_view names = match.form.operands;
  const std::vector<Operand>& operands = match.operands(names.size() + 1);
  std::string parameters;
  std::string sources;
  for (std::size_t n = 0; n < names.size(); ++n) {
    parameters += concat(n == 0 ? "" : ", ", "float ptx", names[n]);
    sources += ", " + out.read(operands[n + 1], match.type());
  }
  std::string result = match.fill(match.form.code, {"", "ptxA", "ptxB", "ptxC"});
  if (match.has("sat")) result = call("hipify_ptx_sat", result);
  if (match.has("relu")) result = call("hipify_ptx_relu", result);
  out.write(operands[0], match.type(),
            concat("hipify_ptx_halves<", halfFormatOf(match.typeWord()),
                   match.has("ftz") ? ", true" : ", false", ">([](", parameters, ") { return ",
                   result, "; }", sources, ")"));
}

// A float has so many more digits that its sum or product rounds to 16 bits as the exact one does.
constexpr std::array kForms{
    Form{"add ?rn ?ftz ?sat HALF", "AB", "hipify_plus($1, $2)", emitHalves},
    Form{"sub ?rn ?ftz ?sat HALF", "AB", "hipify_plus($1, -$2)", emitHalves},
    Form{"mul ?rn ?ftz ?sat HALF", "AB", "hipify_times($1, $2)", emitHalves},
    Form{"fma rn ?ftz ?sat,relu HALF", "ABC", "hipify_ptx_fma_to_odd($1, $2, $3)", emitHalves},
    Form{"neg ?ftz HALF", "A", "-$1", emitHalves},
    Form{"abs ?ftz HALF", "A", "fabsf($1)", emitHalves},
    Form{"min=fmin,max=fmax ?ftz ?NaN HALF", "AB", "hipify_ptx_@0<@2>($1, $2)", emitHalves},
    Form{"ex2=exp2f,tanh=tanhf approx ?ftz HALF", "A", "@0($1)", emitHalves},
};

}  // namespace

constinit const Forms kHalfForms = kForms;

}  // namespace hipify::ptx
