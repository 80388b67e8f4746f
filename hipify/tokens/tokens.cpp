#include "hipify/tokens/tokens.h"

#include <algorithm>
#include <utility>

namespace hipify {
namespace {

// Bounds each search for an angle bracket, so that time stays linear on any input.
constexpr int kMaxTemplateTokens = 256;
// Likewise for the open brackets that one `#if` remembers.
constexpr std::size_t kMaxRememberedBrackets = 256;

int closedAngles(tok::TokenKind kind) {
  switch (kind) {
    case tok::greater:
      return 1;
    case tok::greatergreater:
      return 2;
    case tok::greatergreatergreater:
      return 3;
    default:
      return 0;
  }
}

tok::TokenKind openerOf(tok::TokenKind kind) {
  switch (kind) {
    case tok::r_paren:
      return tok::l_paren;
    case tok::r_square:
      return tok::l_square;
    case tok::r_brace:
      return tok::l_brace;
    default:
      return tok::unknown;
  }
}

// Pairs brackets as they come. Each branch of an `#if` starts from the state at the `#if`.
class BracketPairer {
 public:
  BracketPairer(const Tokens& tokens, std::vector<Index>& partners)
      : tokens_(tokens), partners_(partners) {}

  void see(Index i) {
    if (tokens_.is(i, tok::l_paren, tok::l_square, tok::l_brace)) open_.push_back(i);
    const tok::TokenKind opener = openerOf(tokens_.kind(i));
    if (opener == tok::unknown) return;
    // A brace outranks a parenthesis that a macro or a typo left open.
    while (opener == tok::l_brace && !open_.empty() && !tokens_.is(open_.back(), opener)) {
      open_.pop_back();
    }
    if (open_.empty() || !tokens_.is(open_.back(), opener)) return;
    partners_[i] = open_.back();
    if (partners_[open_.back()] == kNoToken) partners_[open_.back()] = i;
    open_.pop_back();
  }

  void seeDirective(std::string_view name) {
    if (open_.size() > kMaxRememberedBrackets) return;
    if (name.starts_with("if")) {
      conditionals_.push_back({open_, std::nullopt});
    } else if (conditionals_.empty()) {
      return;
    } else if (name.starts_with("el")) {
      Conditional& conditional = conditionals_.back();
      if (!conditional.afterFirstBranch) conditional.afterFirstBranch = open_;
      open_ = conditional.before;
    } else if (name == "endif") {
      if (conditionals_.back().afterFirstBranch) open_ = *conditionals_.back().afterFirstBranch;
      conditionals_.pop_back();
    }
  }

 private:
  struct Conditional {
    std::vector<Index> before;
    std::optional<std::vector<Index>> afterFirstBranch;
  };

  const Tokens& tokens_;
  std::vector<Index>& partners_;
  std::vector<Index> open_;
  std::vector<Conditional> conditionals_;
};

}  // namespace

std::string_view Tokens::operator[](Range range) const {
  if (range.empty()) return {};
  return text_.substr(offset(range.begin), endOffset(range.end - 1) - offset(range.begin));
}

Index Tokens::tokenAt(std::uint32_t offset) const {
  const Index i =
      std::ranges::upper_bound(tokens_, offset, {}, &Token::offset) - tokens_.begin() - 1;
  return i < size() && offset < endOffset(i) ? i : kNoToken;
}

Range Tokens::directiveAt(Index i) const {
  if (!inDirective(i)) return {};
  return *std::ranges::upper_bound(directives_, i, {}, &Range::end);
}

void Tokens::pairBrackets() const {
  partners_.assign(size(), kNoToken);
  BracketPairer code(*this, partners_);
  Index i = 0;
  for (const Range directive : directives_) {
    for (; i < directive.begin; ++i) code.see(i);
    if (directive.size() > 1) code.seeDirective((*this)[i + 1]);
    for (BracketPairer line(*this, partners_); i < directive.end; ++i) line.see(i);
  }
  for (; i < size(); ++i) code.see(i);
}

Index Tokens::partner(Index bracket) const {
  if (bracket >= size()) return kNoToken;
  if (partners_.empty()) pairBrackets();
  return partners_[bracket];
}

Index Tokens::templateOpen(Index close) const {
  int depth = 0;
  Index i = close;
  for (int steps = 0; steps < kMaxTemplateTokens; ++steps, --i) {
    depth += closedAngles(kind(i));
    if (is(i, tok::less) && --depth == 0) return i;
    if (is(i, tok::r_paren, tok::r_square)) {
      i = partner(i);
    } else if (is(i, tok::semi, tok::l_brace, tok::r_brace, tok::l_paren, tok::l_square,
                  tok::eof)) {
      break;
    }
  }
  return kNoToken;
}

Index Tokens::templateClose(Index open) const {
  if (!is(open, tok::less) || !isName(open - 1)) return kNoToken;
  int depth = 0;
  Index i = open;
  for (int steps = 0; steps < kMaxTemplateTokens; ++steps, ++i) {
    if (is(i, tok::less) && isName(i - 1)) ++depth;
    depth -= closedAngles(kind(i));
    // In `a < b, c > d` an operand follows; template arguments are followed by none.
    if (depth <= 0) return is(i + 1, tok::numeric_constant) ? kNoToken : i;
    if (is(i, tok::l_paren, tok::l_square)) {
      i = partner(i);
    } else if (is(i, tok::semi, tok::l_brace, tok::r_brace, tok::r_paren, tok::r_square,
                  tok::question, tok::pipepipe, tok::eof)) {
      break;
    }
  }
  return kNoToken;
}

std::vector<Range> Tokens::splitAtCommas(Range range) const {
  std::vector<Range> parts;
  if (range.empty()) return parts;
  Index begin = range.begin;
  for (Index i = range.begin; i < range.end; ++i) {
    if (is(i, tok::comma)) {
      parts.push_back({std::exchange(begin, i + 1), i});
    } else if (is(i, tok::l_paren, tok::l_square, tok::l_brace)) {
      if (partner(i) < range.end) i = partner(i);
    } else if (is(i, tok::less)) {
      const Index close = templateClose(i);
      if (close < range.end && (close + 1 == range.end || !isName(close + 1))) i = close;
    }
  }
  parts.push_back({begin, range.end});
  return parts;
}

std::optional<std::vector<Range>> Tokens::arguments(Index open) const {
  if (!is(open, tok::l_paren) || partner(open) == kNoToken) return std::nullopt;
  return splitAtCommas({open + 1, partner(open)});
}

}  // namespace hipify
