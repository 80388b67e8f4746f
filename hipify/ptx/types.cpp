#include "hipify/ptx/types.h"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "hipify/source/words.h"

namespace hipify::ptx {
namespace {

// The shortest digits that read back as `value`.
template <typename Number, typename... Base>
std::string digitsOf(Number value, Base... base) {
  std::array<char, 32> buffer{};
  return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value, base...).ptr};
}

std::string integerLiteral(std::uint64_t bits, Type type) {
  const int unused = 64 - type.bits;
  bits = bits << unused >> unused;
  const std::int64_t value = static_cast<std::int64_t>(bits << unused) >> unused;
  constexpr std::int64_t kMostDecimal = 0xffff;
  if (type.isSigned() && value >= -kMostDecimal && value <= kMostDecimal) {
    const std::string digits = digitsOf(value);
    return type.bits != 32 ? call(type.cpp(), digits) : value < 0 ? call("", digits) : digits;
  }
  const std::string digits = bits < kMostDecimal ? digitsOf(bits) : "0x" + digitsOf(bits, 16);
  return type == kU32 ? digits + "U" : call(type.cpp(), digits);
}

template <typename Real, typename Bits>
std::string realLiteral(Real value, Type type) {
  if (!std::isfinite(value)) {
    const Type word{Type::Kind::bits, type.bits};
    return reinterpreted(integerLiteral(std::bit_cast<Bits>(value), word), word, type);
  }
  std::string text = digitsOf(value);
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  if (type == kF32) text += 'F';
  return std::signbit(value) ? call("", text) : text;
}

}  // namespace

std::string Type::cpp() const {
  if (kind == Kind::predicate) return "bool";
  if (isReal()) return bits == 32 ? "float" : "double";
  return concat(isSigned() ? "int" : "uint", std::to_string(bits), "_t");
}

std::optional<Type> typeNamed(std::string_view word) {
  if (word == "pred") return kPredicate;
  if (word == "f32") return kF32;
  if (word == "f64") return kF64;
  if (isOneOf(word, {"f16", "bf16"})) return kU16;
  if (isOneOf(word, {"f16x2", "bf16x2", "tf32"})) return kU32;
  if (word.empty() || !isOneOf(word.substr(0, 1), {"b", "u", "s"})) return std::nullopt;
  for (const int bits : {8, 16, 32, 64}) {
    if (word.substr(1) == std::to_string(bits))
      return Type{word[0] == 's' ? Type::Kind::signedInteger : Type::Kind::bits, bits};
  }
  return std::nullopt;
}

std::optional<Type> typeOfConstraint(std::string_view constraint) {
  constraint.remove_prefix(std::min(constraint.find_first_not_of("=+&"), constraint.size()));
  if (constraint == "h") return kU16;
  if (constraint == "r") return kU32;
  if (constraint == "l") return kU64;
  if (constraint == "f") return kF32;
  if (constraint == "d") return kF64;
  if (constraint == "n") return Type{Type::Kind::signedInteger, 64};
  return std::nullopt;
}

std::string_view halfFormatOf(std::string_view word) {
  if (word.starts_with("f16")) return "hipify_ptx_f16";
  return word.starts_with("bf16") ? "hipify_ptx_bf16" : "";
}

std::string call(std::string_view function, std::string_view argument) {
  return concat(function, "(", argument, ")");
}

std::string reinterpreted(const std::string& value, Type from, Type to) {
  if (from == to) return value;
  if (from == kPredicate || to == kPredicate)
    throw Untranslatable("a predicate and a number are mixed up");
  if (!from.isReal() && !to.isReal()) return call(to.cpp(), value);
  if (from.bits == to.bits) return call(concat("hipify_ptx_bits<", to.cpp(), ">"), value);
  const Type word{Type::Kind::bits, from.isReal() ? from.bits : to.bits};
  return reinterpreted(reinterpreted(value, from, word), word, to);
}

std::string literal(const Operand& constant, Type type) {
  const auto bits = static_cast<std::uint64_t>(constant.number);
  if (constant.kind == Operand::Kind::integer) {
    if (type == kPredicate) return bits != 0 ? "true" : "false";
    if (!type.isReal()) return integerLiteral(bits, type);
    if (bits != 0) throw Untranslatable("an integer stands where a floating-point number must");
  }
  const auto value = std::bit_cast<double>(bits);
  if (type == kF32) {
    const auto single = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    return realLiteral<float, std::uint32_t>(constant.isSingle ? single : static_cast<float>(value),
                                             type);
  }
  if (type.bits != (constant.isSingle ? 32 : 64))
    throw Untranslatable("a floating-point constant has another size than its operand");
  return type == kF64 ? realLiteral<double, std::uint64_t>(value, type)
                      : integerLiteral(bits, type);
}

}  // namespace hipify::ptx
