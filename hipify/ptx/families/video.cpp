#include <array>

#include "hipify/ptx/form.h"

namespace hipify::ptx {
namespace {

// The scalar forms have their operation in `code`, on values that are extended to 64 bits. Slot 1
// is the second operation, if there is one.

// A byte, a half or all of a register, as `a.b1` selects it.
struct Part {
  int bits = 32;
  int first = 0;
};

[[noreturn]] void refuseSelector(const Operand& operand) {
  throw Untranslatable(concat(quote("." + operand.selector), " selects no part of this operand"));
}

Part partOf(const Operand& operand) {
  if (operand.selector.empty()) return {};
  if (!isOneOf(operand.selector, {"b0", "b1", "b2", "b3", "h0", "h1"})) refuseSelector(operand);
  const int bits = operand.selector[0] == 'b' ? 8 : 16;
  return {bits, bits * (operand.selector[1] - '0')};
}

Operand whole(Operand operand) {
  operand.selector.clear();
  return operand;
}

Operand withoutMinus(Operand operand) {
  if (operand.prefix == '-') operand.prefix = 0;
  return operand;
}

std::string extended(Emitter& out, const Operand& operand, Type type) {
  const Part part = partOf(operand);
  std::string value = out.read(whole(operand), type);
  if (part.first != 0) value += " >> " + std::to_string(part.first);
  return call("int64_t", part.bits == 32 ? value : call(Type{type.kind, part.bits}.cpp(), value));
}

// NVIDIA's compiler emulates these instructions. For some, an H100 gives other results than PTX
// specifies, so nobody can tell which the program expects.
void refuseIf(bool isAmbiguous, const Match& match) {
  if (!isAmbiguous) return;
  throw Untranslatable(concat("an H100 does not compute this form of ",
                              quote(match.instruction.name), " as PTX specifies"));
}

void emitScalar(Emitter& out, const Match& match) {
  const bool isTest = match.instruction.name == "vset";
  const Part merged = partOf(match.operands(3, 4)[0]);
  const bool takesThird = merged.bits != 32 || !match.word(1).empty();
  const std::vector<Operand>& operands = match.operands(takesThird ? 4 : 3);
  refuseIf(isOneOf(match.word(1), {"min", "max"}) &&
               isOneOf(match.instruction.name, {"vadd", "vsub", "vshl", "vshr"}),
           match);
  refuseIf(
      operands[0].selector == "h1" || (match.has("sat") && (match.has("u32") || merged.bits != 32)),
      match);
  const Type result = isTest ? kU32 : match.type();
  const std::string a = extended(out, operands[1], match.type(isTest ? 0 : 1));
  const std::string b = extended(out, operands[2], match.type(isTest ? 1 : 2));
  std::string value = match.fill(match.form.code, {"", a, b});
  if (match.has("sat")) value = call(concat("hipify_ptx_clamp<", result.cpp(), ">"), value);
  if (match.word(1) == "add") {
    value = concat("uint32_t(", value, ") + ", out.read(operands[3], kU32));
  } else if (!match.word(1).empty()) {
    value = concat("hipify_ptx_", match.word(1), result.isSigned() ? "<int64_t>(" : "<uint64_t>(",
                   value, ", ", out.read(operands[3], result), ")");
  } else if (takesThird) {
    value = concat("hipify_ptx_bfi<uint32_t>(", value, ", ", out.read(operands[3], kU32), ", ",
                   std::to_string(merged.first), ", ", std::to_string(merged.bits), ")");
  }
  out.write(whole(operands[0]), kU32, value);
}

void emitMultiplyAdd(Emitter& out, const Match& match) {
  const std::vector<Operand>& operands = match.operands(4);
  refuseIf(match.has("u32") && (match.has("sat") || !match.word(1).empty()), match);
  const bool negatesProduct = operands[1].prefix != operands[2].prefix;
  const bool negatesSum = operands[3].prefix == '-';
  const std::string a = extended(out, withoutMinus(operands[1]), match.type(1));
  const std::string b = extended(out, withoutMinus(operands[2]), match.type(2));
  const std::string c = out.read(withoutMinus(operands[3]), kS32);
  std::string value = concat(negatesProduct ? "-" : "", "uint64_t(", a, ") * ", b,
                             negatesSum ? " - " : " + ", c, match.has("po") ? " + 1" : "");
  value = call("int64_t", value);
  if (!match.word(1).empty()) value += match.fill(" >> @1");
  if (match.has("sat")) value = call("hipify_ptx_clamp<int32_t>", value);
  out.write(operands[0], kU32, value);
}

// The digits of a selector such as `b3210`, which are all below `limit`.
std::string digitsOf(const Operand& operand, int parts, int limit, std::string_view otherwise) {
  if (operand.selector.empty()) return std::string(otherwise);
  std::string digits = operand.selector.substr(1);
  if (operand.selector[0] != (parts == 2 ? 'h' : 'b') || digits.empty() ||
      std::ssize(digits) > parts ||
      !std::ranges::all_of(digits, [&](char c) { return c >= '0' && c < '0' + limit; }))
    refuseSelector(operand);
  return digits;
}

void emitPacked(Emitter& out, const Match& match) {
  const std::vector<Operand>& operands = match.operands(4);
  const int parts = match.instruction.name.back() - '0';
  const std::size_t first = match.instruction.name.starts_with("vset") ? 0 : 1;
  const auto partType = [&](std::size_t n) { return Type{match.type(n).kind, 32 / parts}.cpp(); };
  std::string result = match.fill(match.form.code, {"", "ptxA", "ptxB"});
  if (match.has("sat")) result = call(concat("hipify_ptx_clamp<", partType(0), ">"), result);
  int mask = 0;
  for (const char digit : digitsOf(operands[0], parts, parts, parts == 2 ? "10" : "3210"))
    mask |= 1 << (digit - '0');
  std::string sources;
  for (const int n : {1, 2, 3}) sources += ", " + out.read(whole(operands[n]), kU32);
  out.write(whole(operands[0]), kU32,
            concat("hipify_ptx_video<", partType(first), ", ", partType(first + 1),
                   match.has("add") ? ", true" : ", false", ">([](int ptxA, int ptxB) { return ",
                   result, "; }", sources, ", 0x",
                   digitsOf(operands[1], parts, 2 * parts, parts == 2 ? "10" : "3210"), ", 0x",
                   digitsOf(operands[2], parts, 2 * parts, parts == 2 ? "32" : "7654"), ", ",
                   std::to_string(mask), ")"));
}

constexpr std::array kForms{
    Form{"vadd=+,vsub=- ?add,min,max SIGN SIGN SIGN ?sat", "", "$1 @0 $2", emitScalar},
    Form{"vabsdiff=distance,vmin=min,vmax=max ?add,min,max SIGN SIGN SIGN ?sat", "",
         "hipify_ptx_@0($1, $2)", emitScalar},
    Form{"vshl ?add,min,max SIGN SIGN u32 ?sat clamp", "",
         "int64_t(uint64_t($1) << hipify_ptx_min<int64_t>($2, 32))", emitScalar},
    Form{"vshl ?add,min,max SIGN SIGN u32 ?sat wrap", "", "int64_t(uint64_t($1) << $2 % 32)",
         emitScalar},
    Form{"vshr ?add,min,max SIGN SIGN u32 ?sat clamp", "", "$1 >> hipify_ptx_min<int64_t>($2, 32)",
         emitScalar},
    Form{"vshr ?add,min,max SIGN SIGN u32 ?sat wrap", "", "$1 >> $2 % 32", emitScalar},
    Form{"vset ?add,min,max SIGN SIGN eq===,ne=!=,lt=<,le=<=,gt=>,ge=>=", "", "$1 @4 $2",
         emitScalar},
    Form{"vmad ?shr7=7,shr15=15 SIGN SIGN SIGN ?po ?sat", "", "", emitMultiplyAdd},
    Form{"vadd2=+,vadd4=+,vsub2=-,vsub4=- SIGN SIGN SIGN ?sat,add", "", "$1 @0 $2", emitPacked},
    Form{"vavrg2,vavrg4 SIGN SIGN SIGN ?sat,add", "", "($1 + $2 + ($1 + $2 >= 0)) >> 1",
         emitPacked},
    Form{"vabsdiff2=distance,vabsdiff4=distance,vmin2=min,vmin4=min,vmax2=max,vmax4=max SIGN SIGN "
         "SIGN ?sat,add",
         "", "hipify_ptx_@0($1, $2)", emitPacked},
    Form{"vset2,vset4 SIGN SIGN eq===,ne=!=,lt=<,le=<=,gt=>,ge=>= ?add", "", "$1 @3 $2",
         emitPacked},
};

}  // namespace

constinit const Forms kVideoForms = kForms;

}  // namespace hipify::ptx
