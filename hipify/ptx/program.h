#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// The PTX of one `asm` statement.
namespace hipify::ptx {

/// Thrown for PTX that is malformed, or has no faithful translation.
class Untranslatable : public std::runtime_error {
 public:
  static constexpr std::string_view kGeneralHelp =
      "write it in C++, or with Clang's __builtin_amdgcn functions";

  /// `advice` must be a literal.
  explicit Untranslatable(const std::string& reason, std::string_view advice = kGeneralHelp)
      : std::runtime_error(reason), help(advice) {}

  std::string_view help;
};

struct Operand {
  enum class Kind {
    argument,  ///< `%2`, which stands for a C++ expression.
    name,      ///< A declared or special register, or a label.
    integer,
    real,
    sink,     ///< `_`, which discards a result.
    vector,   ///< `{a, b}`.
    pair,     ///< `a|b`: two results.
    address,  ///< `[a + 4]`: the sum of its parts.
  };

  Kind kind = Kind::sink;
  std::string name;
  std::string selector;  ///< The `x` of `v.x`, or the `b0` of `a.b0`.
  /// An argument's number, an integer, or the bits of a real.
  std::int64_t number = 0;
  bool isSingle = false;  ///< A real that is written as `0f` and the bits of a float.
  char prefix = 0;        ///< `!` or `-` before a register.
  std::vector<Operand> parts;
};

struct Statement {
  enum class Kind { instruction, declaration, label, open, close };

  Kind kind = Kind::instruction;
  std::string name;  ///< An opcode or a label.
  std::vector<std::string> modifiers;
  /// A declaration has the names. One such as `r<4>` has its count as its `number`.
  std::vector<Operand> operands;
  std::optional<Operand> guard;

  /// The opcode with its modifiers.
  [[nodiscard]] std::string spelling() const {
    std::string text = name;
    for (const std::string& modifier : modifiers) text += "." + modifier;
    return text;
  }
};

/// Reads the template of an `asm` statement, whose escapes are resolved. Its braces are paired.
/// Throws `Untranslatable`.
std::vector<Statement> parse(std::string_view text);

}  // namespace hipify::ptx
