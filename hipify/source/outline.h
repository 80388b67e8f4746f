#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "hipify/tokens/tokens.h"

// What can be told about a program's structure from its tokens alone.
namespace hipify {

/// A function's definition, or a macro's. Lambdas belong to the function around them.
struct Function {
  Range head;  ///< Everything before the body.
  Index name = kNoToken;
  Range body;
  bool isKernel = false;
  bool onDevice = false;  ///< `__global__` or `__device__`.
  bool saysHost = false;

  [[nodiscard]] bool isDeviceOnly() const { return onDevice && !saysHost; }
  [[nodiscard]] Range whole() const { return {head.begin, body.end}; }
};

/// The definitions of functions, in order.
std::vector<Function> findFunctions(const Tokens& tokens);

struct Macro : Function {
  std::vector<std::string_view> parameters;
  bool takesArguments = false;
};

/// The macro that a directive defines, if it is a `#define`.
std::optional<Macro> macroOf(const Tokens& tokens, Range directive);

/// An `#if` with its `#elif`s and `#else`.
struct Conditional {
  std::vector<Range> branches;  ///< Each branch's directive.
  Index end = kNoToken;         ///< The `#` of its `#endif`, or the end of the file.

  [[nodiscard]] Range bodyOf(std::size_t branch) const {
    return {branches[branch].end, branch + 1 < branches.size() ? branches[branch + 1].begin : end};
  }
};

/// One branch of a `Conditional`.
struct Branch {
  const Conditional* conditional = nullptr;
  std::size_t number = 0;

  [[nodiscard]] Range directive() const { return conditional->branches[number]; }
  /// With its directive.
  [[nodiscard]] Range whole() const { return {directive().begin, conditional->bodyOf(number).end}; }
};

/// In the order of their `#if`s.
std::vector<Conditional> findConditionals(const Tokens& tokens);

/// Whether the name at `i` is being declared there: it follows a type, or `#define`.
bool isDeclaration(const Tokens& tokens, Index i);
/// Whether the name at `i` follows `.`, `->` or another name's `::`.
bool isMember(const Tokens& tokens, Index i);
/// The end of the expression that begins at `begin`: the next `,`, `;` or unpaired closing bracket.
Index endOfExpression(const Tokens& tokens, Index begin);
/// The statement around token `i`, as far as the nearest `;`, `{` and `}` tell.
Range statementAround(const Tokens& tokens, Index i);
/// `range` without the parentheses that enclose all of it.
Range withoutParentheses(const Tokens& tokens, Range range);
/// The first token in `range` that is one of `names`, or `kNoToken`.
Index findName(const Tokens& tokens, Range range, std::initializer_list<std::string_view> names);
inline bool mentions(const Tokens& tokens, Range range,
                     std::initializer_list<std::string_view> names) {
  return findName(tokens, range, names) != kNoToken;
}

}  // namespace hipify
