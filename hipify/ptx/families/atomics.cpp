#include <array>

#include "hipify/ptx/families/access.h"

namespace hipify::ptx {
namespace {

// A form's `code` is the whole operation, on the pointer `$0` and the operands after it.
void emitAtomic(Emitter& out, const Match& match) {
  const std::size_t first = match.instruction.name == "atom" ? 1 : 0;
  const std::size_t count = match.has("cas") ? 2 : 1;
  const std::vector<Operand>& operands = accessOperands(match, first + 1 + count);
  std::vector<std::string> values{out.pointer(operands[first], isShared(match))};
  for (std::size_t n = 1; n <= count; ++n)
    values.push_back(out.read(operands[first + n], match.type()));
  const std::string code = match.fill(match.form.code, values);
  if (first == 1 && (match.has("cas") || match.has("exch"))) out.remarks.insert(Remark::mayLock);
  fenceFor(out, match, "release");
  if (first == 0 || operands[0].kind == Operand::Kind::sink) {
    out.statement(code);
  } else {
    out.write(operands[0], match.type(), code);
  }
  fenceFor(out, match, "acquire");
}

// An atomic that the whole system sees is right for any scope.
constexpr std::array kForms{
    Form{"atom,red ?SCOPE *ATOMIC add=Add,and=And,or=Or,xor=Xor,exch=Exch "
         "b32,SIGN",
         "", "atomic@3_system(static_cast<unsigned*>($0), unsigned($1))", emitAtomic},
    Form{"atom,red ?SCOPE *ATOMIC add=Add,and=And,or=Or,xor=Xor,exch=Exch b64,u64", "",
         "atomic@3_system(static_cast<unsigned long long*>($0), 0ULL + $1)", emitAtomic},
    Form{"atom ?SCOPE *ATOMIC cas BITS", "", "hipify_ptx_cas($0, $1, $2)", emitAtomic},
    Form{"atom,red ?SCOPE *ATOMIC inc=Inc,dec=Dec u32", "",
         "hipify_atomic@3_system(static_cast<unsigned*>($0), $1)", emitAtomic},
    Form{"atom,red ?SCOPE *ATOMIC min=true,max=false WORD", "",
         "hipify_ptx_atomic_extreme<@3>($0, $1)", emitAtomic},
    Form{"atom,red ?SCOPE *ATOMIC add FLOAT", "", "hipify_ptx_atomic_add($0, $1)", emitAtomic},
    Form{"atom,red ?SCOPE *ATOMIC add noftz "
         "f16=hipify_ptx_f16,f16x2=hipify_ptx_f16,bf16=hipify_ptx_bf16,bf16x2=hipify_ptx_bf16",
         "", "hipify_ptx_atomic_add_halves<@5>($0, $1)", emitAtomic},
};

}  // namespace

constinit const Forms kAtomicForms = kForms;

}  // namespace hipify::ptx
