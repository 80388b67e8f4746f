#include "hipify/source/evaluate.h"

#include <clang/Basic/OperatorPrecedence.h>
#include <llvm/ADT/StringRef.h>

#include <string>

namespace hipify {
namespace {

// Longer expressions count as unknown, which bounds both time and recursion.
constexpr Index kMaxTokens = 200;

Value literalValue(std::string_view spelling) {
  std::string digits(spelling.substr(0, spelling.find_last_not_of("uUlL") + 1));
  std::erase(digits, '\'');
  std::uint64_t value = 0;
  if (llvm::StringRef(digits).getAsInteger(0, value)) return std::nullopt;
  return static_cast<std::int64_t>(value);
}

class Evaluator {
 public:
  Evaluator(const Tokens& tokens, Range range, const NameValue& nameValue)
      : tokens_(tokens), at_(range.begin), end_(range.end), nameValue_(nameValue) {}

  Value whole() {
    const Value value = binary(clang::prec::LogicalOr);
    if (at_ < end_ && tokens_.is(at_, tok::question)) {
      ++at_;
      const Value ifTrue = binary(clang::prec::LogicalOr);
      if (!tokens_.is(at_++, tok::colon)) return std::nullopt;
      const Value ifFalse = whole();
      return !value ? std::nullopt : *value != 0 ? ifTrue : ifFalse;
    }
    return at_ == end_ ? value : std::nullopt;
  }

 private:
  Value binary(int lowest) {
    Value left = unary();
    while (at_ < end_) {
      const tok::TokenKind operation = tokens_.kind(at_);
      const int precedence = clang::getBinOpPrecedence(operation, true, true);
      if (precedence < lowest) break;
      ++at_;
      left = applyOperator(operation, left, binary(precedence + 1));
    }
    return left;
  }

  // What is inside the parentheses here; moves past them.
  Range enclosed() {
    const Range inside{at_ + 1, tokens_.partner(at_)};
    at_ = inside.end + 1;
    return inside.end < end_ ? inside : Range{};
  }

  Value unary() {
    if (at_ >= end_) return std::nullopt;
    if (tokens_.is(at_, tok::l_paren)) return evaluate(tokens_, enclosed(), nameValue_);
    const Index i = at_++;
    switch (tokens_.kind(i)) {
      case tok::numeric_constant:
        return literalValue(tokens_[i]);
      case tok::plus:
        return unary();
      case tok::minus:
        return applyOperator(tok::minus, 0, unary());
      case tok::tilde:
        return applyOperator(tok::caret, -1, unary());
      case tok::exclaim:
        return applyOperator(tok::equalequal, 0, unary());
      case tok::raw_identifier:
        return named(i);
      default:
        return std::nullopt;
    }
  }

  Value named(Index name) {
    const std::string_view word = tokens_[name];
    if (at_ >= end_ || !tokens_.is(at_, tok::l_paren)) {
      return word == "defined" ? nameValue_(at_++, true) : nameValue_(name, false);
    }
    const Range inside = enclosed();
    return word == "defined" ? nameValue_(inside.begin, true) : std::nullopt;
  }

  const Tokens& tokens_;
  Index at_;
  Index end_;
  const NameValue& nameValue_;
};

}  // namespace

Value applyOperator(tok::TokenKind operation, Value left, Value right) {
  if (operation == tok::ampamp && (left == 0 || right == 0)) return 0;
  if (operation == tok::pipepipe && (left.value_or(0) != 0 || right.value_or(0) != 0)) return 1;
  if (!left || !right) return std::nullopt;
  // Unsigned arithmetic wraps where signed would be undefined.
  const auto a = static_cast<std::uint64_t>(*left);
  const auto b = static_cast<std::uint64_t>(*right);
  switch (operation) {
    case tok::star:
      return a * b;
    case tok::slash:
      return *right > 0 ? Value(*left / *right) : std::nullopt;
    case tok::percent:
      return *right > 0 ? Value(*left % *right) : std::nullopt;
    case tok::plus:
      return a + b;
    case tok::minus:
      return a - b;
    case tok::lessless:
      return b < 64 ? Value(a << b) : std::nullopt;
    case tok::greatergreater:
      return b < 64 && *left >= 0 ? Value(a >> b) : std::nullopt;
    case tok::less:
      return *left < *right;
    case tok::lessequal:
      return *left <= *right;
    case tok::greater:
      return *left > *right;
    case tok::greaterequal:
      return *left >= *right;
    case tok::equalequal:
      return a == b;
    case tok::exclaimequal:
      return a != b;
    case tok::amp:
      return a & b;
    case tok::caret:
      return a ^ b;
    case tok::pipe:
      return a | b;
    case tok::ampamp:
      return 1;
    case tok::pipepipe:
      return 0;
    default:
      return std::nullopt;
  }
}

Value evaluate(const Tokens& tokens, Range expression, const NameValue& nameValue) {
  if (expression.empty() || expression.size() > kMaxTokens) return std::nullopt;
  return Evaluator(tokens, expression, nameValue).whole();
}

Value conditionOf(const Tokens& tokens, Range directive, const NameValue& nameValue) {
  const std::string_view word = tokens[directive.begin + 1];
  if (word == "else") return 1;
  const Value value = word.ends_with("def")
                          ? nameValue(directive.begin + 2, true)
                          : evaluate(tokens, {directive.begin + 2, directive.end}, nameValue);
  return value ? Value((*value != 0) != word.ends_with("ndef")) : std::nullopt;
}

}  // namespace hipify
