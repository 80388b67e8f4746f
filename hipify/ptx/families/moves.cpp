#include <array>

#include "hipify/ptx/form.h"

namespace hipify::ptx {
namespace {

Type partOf(Type whole, std::size_t count) {
  if ((count != 2 && count != 4) || whole.bits < 8 * static_cast<int>(count))
    throw Untranslatable(concat("a register cannot be split into ", std::to_string(count)));
  return {Type::Kind::bits, whole.bits / static_cast<int>(count)};
}

// The first register of a vector has the lowest bits.
void emitMove(Emitter& out, const Match& match) {
  const std::vector<Operand>& operands = match.operands(2);
  const std::vector<Operand> targets = out.elements(operands[0]);
  const std::vector<Operand> sources = out.elements(operands[1]);
  const Type type = match.type();
  const Type bits{Type::Kind::bits, type.bits};
  if (targets.size() > 1) {
    const Type part = partOf(type, targets.size());
    const std::string whole = out.temporary("Whole", out.read(operands[1], bits));
    for (std::size_t n = 0; n < targets.size(); ++n) {
      if (targets[n].kind == Operand::Kind::sink) continue;
      out.write(targets[n], part,
                n == 0 ? whole : concat(whole, " >> ", std::to_string(n * part.bits)));
    }
  } else if (sources.size() > 1) {
    const Type part = partOf(type, sources.size());
    std::string whole = out.read(sources[0], part);
    for (std::size_t n = 1; n < sources.size(); ++n) {
      whole += concat(" | ", call(bits.cpp(), out.read(sources[n], part)), " << ",
                      std::to_string(n * part.bits));
    }
    out.write(targets[0], bits, whole);
  } else {
    out.write(targets[0], type, out.read(sources[0], type));
  }
}

void emitVectorMove(Emitter& out, const Match& match) {
  const std::vector<Operand>& operands = match.operands(2);
  const std::size_t count = match.has("v2") ? 2 : 4;
  std::vector<std::string> values;
  for (const Operand& source : out.elements(operands[1], count)) {
    values.push_back(
        out.temporary("Part" + std::to_string(values.size()), out.read(source, match.type())));
  }
  const std::vector<Operand> targets = out.elements(operands[0], count);
  for (std::size_t n = 0; n < count; ++n) out.write(targets[n], match.type(), values[n]);
}

constexpr std::array kForms{
    Form{"mov pred,BITS,INT,FLOAT", "", "", emitMove},
    Form{"mov v2,v4 BITS,INT,FLOAT", "", "", emitVectorMove},
    Form{"cvta ?to global,const u64", "T T", "$1"},
    Form{"cvta to SHARED u64", "T T", "hipify_cvta_generic_to_shared(reinterpret_cast<void*>($1))"},
    Form{"cvta SHARED u64", "T T", "uint64_t(hipify_cvta_shared_to_generic($1))"},
    Form{"isspacep shared=Shared,shared::cta=Shared,local=Local", "pred u64",
         "hipify_is@1(reinterpret_cast<void*>($1))"},
    Form{"isspacep global", "pred u64",
         "!hipify_isShared(reinterpret_cast<void*>($1)) && "
         "!hipify_isLocal(reinterpret_cast<void*>($1))"},
};

}  // namespace

constinit const Forms kMoveForms = kForms;

}  // namespace hipify::ptx
