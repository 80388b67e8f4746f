#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "hipify/ptx/emitter.h"

namespace hipify::ptx {

/// An operand of an `asm` statement.
struct Argument {
  std::string constraint;
  /// Its C++ expression, where that may be repeated or left out. Otherwise this is empty, and the
  /// translation has `kKeptExpression` once in its place. Those come in the order of the operands.
  std::string expression;
};

inline constexpr char kKeptExpression = '\1';

/// What C++ gives the PTX of an `asm` statement.
struct Surroundings {
  std::vector<Argument> arguments;
  std::vector<Statement> inherited;  ///< The declarations of earlier statements that only declare.
  bool clobbersMemory = false;
};

struct Translated {
  /// Statements, each ending in `;`. If they are a block, it is for the caller to add its braces.
  std::vector<std::string> lines;
  bool isBlock = false;
  std::set<Remark> remarks;
  bool hasLoop = false;
};

/// Whether a statement does nothing but declare registers, for the statements after it.
bool onlyDeclares(const std::vector<Statement>& program);

/// The C++ that does what `program` does. Throws `Untranslatable`.
Translated translate(const std::vector<Statement>& program, const Surroundings& surroundings);

}  // namespace hipify::ptx
