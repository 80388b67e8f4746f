#include "hipify/ptx/form.h"

#include <array>
#include <utility>

namespace hipify::ptx {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 18> kLists{{
    {"INT", "u16,s16,WORD"},
    {"WORD", "u32,s32,u64,s64"},
    {"SIGN", "u32,s32"},
    {"BITS", "b16,b32,b64"},
    {"FLOAT", "f32,f64"},
    {"HALF", "f16,f16x2,bf16,bf16x2"},
    {"ANYINT", "u8,s8,INT"},
    {"ANY", "b8,BITS,ANYINT,FLOAT"},
    {"ROUND", "rn=hipify_rn,rz=hipify_rz,rm=hipify_rd,rp=hipify_ru"},
    {"WHOLE", "rni=hipify_rn,rzi=hipify_rz,rmi=hipify_rd,rpi=hipify_ru"},
    {"TEST", "eq,ne,lt,le,gt,ge,lo,ls,hi,hs,equ,neu,ltu,leu,gtu,geu,num,nan"},
    {"LOGIC", "and=&&,or=||,xor=!="},
    {"SHARED", "shared,shared::cta"},
    {"SPACE", "global,SHARED"},
    {"SCOPE",
     "=__threadfence(),cta=__threadfence_block(),gpu=__threadfence(),sys=__threadfence_system()"},
    {"EVICT",
     "L1::evict_normal,L1::evict_unchanged,L1::evict_first,L1::evict_last,L1::no_allocate,"
     "L2::evict_normal,L2::evict_unchanged,L2::evict_first,L2::evict_last"},
    {"HINT", "EVICT,L2::64B,L2::128B,L2::256B,L2::cache_hint"},
    {"ATOMIC", "relaxed,acquire,release,acq_rel,SPACE,L2::cache_hint"},
}};

// Removes the text before the next separator from `rest`, and returns it.
std::string_view takeUntil(std::string_view& rest, char separator) {
  const std::string_view first = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(first.size() + 1, rest.size()));
  return first;
}

// The C++ of `word`, if the list has it.
std::optional<std::string> textIn(std::string_view list, std::string_view word) {
  while (!list.empty()) {
    std::string_view text = takeUntil(list, ',');
    const std::string_view name = takeUntil(text, '=');
    const auto named = std::ranges::find_if(kLists, [&](auto& row) { return row.first == name; });
    if (named != kLists.end()) {
      if (auto found = textIn(named->second, word)) return found;
    } else if (name == word) {
      const std::optional<Type> type = typeNamed(word);
      return !text.empty() ? std::string(text) : type ? type->cpp() : "true";
    }
  }
  return std::nullopt;
}

struct Slot {
  std::string_view list;
  bool isOptional = false;
  bool repeats = false;
};

std::vector<Slot> slotsOf(std::string_view pattern) {
  std::vector<Slot> slots;
  while (!pattern.empty()) {
    Slot slot{takeUntil(pattern, ' ')};
    slot.repeats = slot.list.starts_with('*');
    slot.isOptional = slot.repeats || slot.list.starts_with('?');
    if (slot.isOptional) slot.list.remove_prefix(1);
    slots.push_back(slot);
  }
  return slots;
}

Type operandType(const Match& match, std::string_view word) {
  if (const std::optional<Type> named = typeNamed(word)) return *named;
  if (word == "S" || word == "R") return match.type(word == "S" ? 1 : 2);
  const Type first = match.type();
  if (word == "U") return {Type::Kind::bits, first.bits};
  if (word == "P") return {Type::Kind::bits, std::max(first.bits, 32)};
  return word == "W" ? Type{first.kind, 2 * first.bits} : first;
}

}  // namespace

std::optional<Match> Match::of(const Form& form, const Statement& instruction) {
  const auto opcode = textIn(form.pattern.substr(0, form.pattern.find(' ')), instruction.name);
  if (!opcode) return std::nullopt;
  const std::vector<Slot> slots = slotsOf(form.pattern);
  Match match(form, instruction);
  match.words_ = {instruction.name};
  match.texts_ = {*opcode};
  match.words_.resize(slots.size());
  match.texts_.resize(slots.size());

  std::size_t lastTypeSlot = 0;
  for (const std::string& modifier : instruction.modifiers) {
    const bool isType = typeNamed(modifier).has_value();
    const auto takes = [&](std::size_t n) {
      return (match.words_[n].empty() || slots[n].repeats) &&
             (textIn(slots[n].list, modifier) || slots[n].list.empty());
    };
    std::size_t slot =
        isType && lastTypeSlot != 0 && !slots[lastTypeSlot].repeats ? lastTypeSlot : 1;
    while (slot < slots.size() && !takes(slot)) ++slot;
    if (slot == slots.size()) return std::nullopt;
    match.words_[slot] = modifier;
    match.texts_[slot] = textIn(slots[slot].list, modifier).value_or("");
    if (isType) lastTypeSlot = slot;
  }
  for (std::size_t slot = 1; slot < slots.size(); ++slot) {
    if (!match.words_[slot].empty()) continue;
    if (!slots[slot].isOptional) return std::nullopt;
    match.texts_[slot] = textIn(slots[slot].list, "").value_or("false");
  }
  return match;
}

bool Match::has(std::string_view modifier) const {
  return std::ranges::find(instruction.modifiers, modifier) != instruction.modifiers.end();
}

std::string_view Match::typeWord(std::size_t number) const {
  for (const std::string& modifier : instruction.modifiers) {
    if (typeNamed(modifier) && number-- == 0) return modifier;
  }
  throw Untranslatable(concat(quote(instruction.spelling()), " lacks a type"));
}

const std::vector<Operand>& Match::operands(std::size_t least, std::size_t most) const {
  const std::size_t count = instruction.operands.size();
  if (count < least || count > std::max(least, most)) {
    throw Untranslatable(concat(quote(instruction.spelling()), " cannot take ",
                                std::to_string(count), count == 1 ? " operand" : " operands"));
  }
  return instruction.operands;
}

std::string Match::fill(std::string_view code, const std::vector<std::string>& values) const {
  std::string result;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i] == '$' || code[i] == '@') {
      result += (code[i] == '$' ? values : texts_).at(code[i + 1] - '0');
      ++i;
    } else {
      result += code[i];
    }
  }
  return result;
}

void emitRow(Emitter& out, const Match& match) {
  std::string_view words = match.form.operands;
  const bool hasResult = !words.starts_with('-');
  if (!hasResult) takeUntil(words, ' ');
  std::vector<Type> types;
  while (!words.empty()) types.push_back(operandType(match, takeUntil(words, ' ')));
  const std::vector<Operand>& operands = match.operands(types.size());

  const auto flushed = [&](const std::string& value, Type type) {
    return type == kF32 && match.has("ftz") ? call("hipify_ptx_ftz", value) : value;
  };
  std::vector<std::string> values(types.size());
  for (std::size_t n = hasResult ? 1 : 0; n < types.size(); ++n) {
    if (contains(match.form.code, concat("$", std::to_string(n))))
      values[n] = flushed(out.read(operands[n], types[n]), types[n]);
  }
  std::string code = match.fill(match.form.code, values);
  if (!hasResult) return out.statement(code);
  code = flushed(code, types[0]);
  if (types[0].isReal() && match.has("sat")) code = call("hipify_ptx_sat", code);
  out.write(operands[0], types[0], code);
}

void refuse(Emitter& /*out*/, const Match& match) {
  throw Untranslatable(concat(quote(match.instruction.spelling()), " ", match.form.operands),
                       match.form.code);
}

}  // namespace hipify::ptx
