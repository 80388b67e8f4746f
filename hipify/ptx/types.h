#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hipify/ptx/program.h"

// PTX's types, and how a value of each is written in C++.
namespace hipify::ptx {

struct Type {
  /// Halves and bfloat16s, alone or in pairs, are kept as their bits.
  enum class Kind { bits, signedInteger, real, predicate };

  Kind kind = Kind::bits;
  int bits = 32;

  bool operator==(const Type&) const = default;
  [[nodiscard]] bool isReal() const { return kind == Kind::real; }
  [[nodiscard]] bool isSigned() const { return kind == Kind::signedInteger; }
  [[nodiscard]] std::string cpp() const;
};

inline constexpr Type kPredicate{Type::Kind::predicate, 1};
inline constexpr Type kU16{Type::Kind::bits, 16};
inline constexpr Type kU32{Type::Kind::bits, 32};
inline constexpr Type kU64{Type::Kind::bits, 64};
inline constexpr Type kS32{Type::Kind::signedInteger, 32};
inline constexpr Type kF32{Type::Kind::real, 32};
inline constexpr Type kF64{Type::Kind::real, 64};

/// The type that a modifier such as `u32` names, if it names one.
std::optional<Type> typeNamed(std::string_view word);
/// The type of the register that a constraint such as `=r` asks for.
std::optional<Type> typeOfConstraint(std::string_view constraint);
/// The supplied struct that describes `f16`, `bf16` or a pair of them; empty for another type.
std::string_view halfFormatOf(std::string_view word);

/// `function(argument)`.
std::string call(std::string_view function, std::string_view argument);
/// The bits of `value` as another type: cut, or extended as its own type says.
std::string reinterpreted(const std::string& value, Type from, Type to);
/// An integer or real operand as a C++ expression of a type. Throws `Untranslatable`.
std::string literal(const Operand& constant, Type type);

}  // namespace hipify::ptx
