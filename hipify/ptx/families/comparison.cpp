#include <array>

#include "hipify/ptx/form.h"

namespace hipify::ptx {
namespace {

struct Test {
  std::string_view words;
  std::string_view code;
};

constexpr std::array kTests{
    Test{" eq ", "$0 == $1"},
    Test{" neu ", "$0 != $1"},
    Test{" lt lo ", "$0 < $1"},
    Test{" le ls ", "$0 <= $1"},
    Test{" gt hi ", "$0 > $1"},
    Test{" ge hs ", "$0 >= $1"},
    Test{" ne ", "__builtin_islessgreater($0, $1)"},
    Test{" equ ", "!__builtin_islessgreater($0, $1)"},
    Test{" ltu ", "!($0 >= $1)"},
    Test{" leu ", "!($0 > $1)"},
    Test{" gtu ", "!($0 <= $1)"},
    Test{" geu ", "!($0 < $1)"},
    Test{" num ", "!__builtin_isunordered($0, $1)"},
    Test{" nan ", "__builtin_isunordered($0, $1)"},
};

// The slots that `set` and `setp` share.
constexpr std::size_t kTestSlot = 1;
constexpr std::size_t kLogicSlot = 2;

// Compares operands 1 and 2, whose type is `word`. Of a pair, it takes the upper or lower halves.
std::string comparison(Emitter& out, const Match& match, std::string_view word, bool isUpper) {
  const Type type = *typeNamed(word);
  const std::string_view format = halfFormatOf(word);
  std::string_view test = match.word(kTestSlot);
  if (!type.isReal() && format.empty()) {
    if (!isListed(test, " eq ne lt le gt ge lo ls hi hs "))
      throw Untranslatable(concat("integers have no comparison ", quote(test)));
    if (test == "ne") test = "neu";
  }
  std::vector<std::string> sides;
  for (const int n : {1, 2}) {
    std::string side = out.read(match.instruction.operands[n], type);
    if (!format.empty()) {
      side = concat("hipify_ptx_widen<", format, match.has("ftz") ? ", true>(" : ">(", side,
                    isUpper ? " >> 16)" : ")");
    } else if (type == kF32 && match.has("ftz")) {
      side = call("hipify_ptx_ftz", side);
    }
    sides.push_back(side);
  }
  return match.fill(
      std::ranges::find_if(kTests, [&](const Test& row) { return isListed(test, row.words); })
          ->code,
      sides);
}

// Joins an outcome with the last operand, if the instruction has `.and`, `.or` or `.xor`.
std::string joined(Emitter& out, const Match& match, const std::string& outcome) {
  if (match.word(kLogicSlot).empty()) return outcome;
  return match.fill("($0) @2 $1", {outcome, out.read(match.instruction.operands[3], kPredicate)});
}

const std::vector<Operand>& operandsOf(const Match& match) {
  return match.operands(match.word(kLogicSlot).empty() ? 3 : 4);
}

void emitSetp(Emitter& out, const Match& match) {
  const Operand& target = operandsOf(match)[0];
  const std::string_view word = match.typeWord();
  const std::string outcome = comparison(out, match, word, false);
  if (target.kind != Operand::Kind::pair)
    return out.write(target, kPredicate, joined(out, match, outcome));
  const std::string other =
      word.ends_with("x2") ? comparison(out, match, word, true) : call("!", outcome);
  const std::string second = out.temporary("Second", joined(out, match, other));
  out.write(target.parts[0], kPredicate, joined(out, match, outcome));
  out.write(target.parts[1], kPredicate, second);
}

void emitSet(Emitter& out, const Match& match) {
  const Operand& target = operandsOf(match)[0];
  const std::string_view result = match.typeWord(0);
  const std::string_view source = match.typeWord(1);
  const auto choice = [&](bool isUpper, std::string_view ifTrue) {
    return concat("(", joined(out, match, comparison(out, match, source, isUpper)), ") ? ", ifTrue,
                  " : 0");
  };
  const std::string_view half = result.starts_with("f16")    ? "0x3c00U"
                                : result.starts_with("bf16") ? "0x3f80U"
                                                             : "0xffffU";
  if (source.ends_with("x2")) {
    out.write(target, kU32,
              concat("(", choice(true, half), ") << 16 | (", choice(false, half), ")"));
  } else {
    const Type type = match.type();
    out.write(target, type, choice(false, type == kF32 ? "1.0F" : type.bits == 16 ? half : "~0U"));
  }
}

// Only the operand that decides is flushed.
void emitSlct(Emitter& out, const Match& match) {
  const std::vector<Operand>& operands = match.operands(4);
  const std::string first = out.read(operands[1], match.type());
  const std::string second = out.read(operands[2], match.type());
  std::string sign = out.read(operands[3], match.type(1));
  if (match.has("ftz")) sign = call("hipify_ptx_ftz", sign);
  out.write(operands[0], match.type(), concat(sign, " >= 0 ? ", first, " : ", second));
}

constexpr std::array kForms{
    Form{"setp TEST ?LOGIC ?ftz BITS,INT,FLOAT,HALF", "", "", emitSetp},
    Form{"set TEST ?LOGIC ?ftz u16,s16,SIGN,f32,HALF BITS,INT,FLOAT,HALF", "", "", emitSet},
    Form{"selp BITS,INT,FLOAT", "T T T pred", "$3 ? $1 : $2"},
    Form{"slct ?ftz BITS,INT,FLOAT s32,f32", "", "", emitSlct},
};

}  // namespace

constinit const Forms kComparisonForms = kForms;

}  // namespace hipify::ptx
