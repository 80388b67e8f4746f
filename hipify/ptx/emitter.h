#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "hipify/ptx/program.h"
#include "hipify/ptx/types.h"
#include "hipify/source/words.h"

namespace hipify::ptx {

/// A register, or an argument of the `asm` statement, as C++ has it.
struct Register {
  std::string code;
  Type type;
  /// It is the program's own expression, of which only the size and the kind of type are known.
  bool isForeign = false;
  bool isRead = false;
  bool isWritten = false;
};

/// What the C++ of some instructions needs to be told about.
enum class Remark { countsLanes, takesCarry, mayLock, copiesAtOnce, multipliesSlowly };

/// Collects the C++ statements of instructions, and resolves their operands.
/// Its functions throw `Untranslatable` for an operand that does not suit.
class Emitter {
 public:
  explicit Emitter(std::vector<Register> given) : arguments(std::move(given)) {}

  std::vector<Register> arguments;
  std::vector<Register> locals;  ///< The declared registers that are used.
  std::set<Remark> remarks;
  bool clobbersMemory = false;  ///< The compiler must not move accesses across the statement.

  void openScope() { scopes_.emplace_back(); }
  void closeScope() { scopes_.pop_back(); }
  void declare(const Statement& declaration);
  /// Makes each register of the current scope one of the `locals`, used or not.
  void useScope();

  /// An expression of exactly this type, which needs no parentheses.
  std::string read(const Operand& operand, Type type);
  /// `value` may have a wider integer type than `type`.
  void write(const Operand& operand, Type type, const std::string& value);
  /// A pointer to what `[a + 4]` names.
  std::string pointer(const Operand& operand, bool isShared);
  /// The sum in `[a + 4]`.
  std::string address(const Operand& operand, Type type);
  /// The elements of `{a, b}` or of a vector register; or else the operand itself.
  std::vector<Operand> elements(const Operand& operand);
  /// Likewise, where there must be `count`.
  std::vector<Operand> elements(const Operand& operand, std::size_t count);
  [[nodiscard]] bool isPredicate(const Operand& operand);

  /// An empty one adds nothing.
  void statement(const std::string& code);
  /// Declares a constant that lasts for this instruction, and returns its name.
  std::string temporary(std::string_view name, const std::string& value);
  /// The statements since the last call.
  std::vector<std::string> takeStatements();

  /// The C++ name of a label.
  static std::string label(std::string_view name);

 private:
  struct Declared {
    Type type;
    int width = 1;                            ///< Of a vector register.
    std::int64_t count = 0;                   ///< Of `r<4>`.
    std::map<std::string, std::size_t> used;  ///< Places in `locals`.
  };

  Declared* declarationOf(const std::string& name);
  Register& local(Declared& declared, const std::string& name);
  /// Null if it is neither an argument nor declared.
  Register* find(const Operand& operand);

  std::vector<std::map<std::string, Declared>> scopes_{1};
  std::vector<std::string> statements_;
  std::set<std::string> localNames_;
};

/// A special register such as `%laneid`. Throws `Untranslatable` for any other name.
Register specialRegister(const std::string& name);

}  // namespace hipify::ptx
