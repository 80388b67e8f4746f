#pragma once

#include <clang/Basic/TokenKinds.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace hipify {

namespace tok = clang::tok;

/// Larger sources are refused: a token's offset and length have 27 bits each.
inline constexpr std::size_t kMaxSourceBytes = 100'000'000;

/// The position of a token in its `Tokens`.
using Index = std::uint32_t;
inline constexpr Index kNoToken = ~Index{0} / 2;

/// The tokens [begin, end).
struct Range {
  Index begin = 0;
  Index end = 0;

  [[nodiscard]] bool empty() const { return begin >= end; }
  [[nodiscard]] Index size() const { return empty() ? 0 : end - begin; }
  [[nodiscard]] bool contains(Index index) const { return begin <= index && index < end; }
  static Range of(Index index) { return {index, index + 1}; }
};

/// Packed by hand: GCC fills bit-fields through memory, which stalls the lexer's loop.
class Token {
 public:
  Token(std::uint64_t offset, std::uint64_t length, tok::TokenKind kind, bool startsDirective,
        bool inDirective)
      : bits_(offset << 37 | length << 10 | std::uint64_t{startsDirective} << 9 |
              std::uint64_t{inDirective} << 8 | kind) {}

  [[nodiscard]] std::uint32_t offset() const { return bits_ >> 37; }
  [[nodiscard]] std::uint32_t length() const { return bits_ >> 10 & ((1U << 27) - 1); }
  [[nodiscard]] bool startsDirective() const { return (bits_ >> 9 & 1) != 0; }
  [[nodiscard]] bool inDirective() const { return (bits_ >> 8 & 1) != 0; }
  [[nodiscard]] tok::TokenKind kind() const { return static_cast<tok::TokenKind>(bits_ & 0xff); }

 private:
  std::uint64_t bits_;
};

/// A source's tokens, unpreprocessed: every `#if` branch and macro body, and no comments.
/// Keywords are `raw_identifier`s, and the `<path>` of an include is one `header_name`.
/// Any index may be asked about: one out of range is an empty `eof`. The text is not owned.
class Tokens {
 public:
  /// `text` must be followed by a NUL byte, as a `std::string`'s is, and be within the size limit.
  explicit Tokens(std::string_view text);

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] Index size() const { return static_cast<Index>(tokens_.size()); }
  /// Where a block comment or raw string begins that the text never closes.
  [[nodiscard]] std::optional<std::uint32_t> unterminatedAt() const { return unterminatedAt_; }

  [[nodiscard]] tok::TokenKind kind(Index i) const {
    return i < size() ? tokens_[i].kind() : tok::eof;
  }
  template <typename... Kinds>
  [[nodiscard]] bool is(Index i, tok::TokenKind first, Kinds... others) const {
    const tok::TokenKind actual = kind(i);
    return actual == first || ((actual == others) || ...);
  }
  [[nodiscard]] bool isName(Index i) const { return is(i, tok::raw_identifier); }
  [[nodiscard]] std::uint32_t offset(Index i) const {
    return i < size() ? tokens_[i].offset() : text_.size();
  }
  [[nodiscard]] std::uint32_t endOffset(Index i) const {
    return i < size() ? tokens_[i].offset() + tokens_[i].length() : text_.size();
  }
  [[nodiscard]] std::string_view operator[](Index i) const {
    if (i >= size()) return {};
    return {text_.data() + tokens_[i].offset(), tokens_[i].length()};
  }
  /// The text from the first token to the last, with the comments between them.
  [[nodiscard]] std::string_view operator[](Range range) const;

  /// The token that holds the byte at `offset`; `kNoToken` in a comment or in white space.
  [[nodiscard]] Index tokenAt(std::uint32_t offset) const;

  [[nodiscard]] bool inDirective(Index i) const { return i < size() && tokens_[i].inDirective(); }
  [[nodiscard]] bool startsDirective(Index i) const {
    return i < size() && tokens_[i].startsDirective();
  }
  /// Every preprocessor directive, from its `#`, in order.
  [[nodiscard]] const std::vector<Range>& directives() const { return directives_; }
  /// The directive that holds token `i`; empty outside one.
  [[nodiscard]] Range directiveAt(Index i) const;

  /// The other bracket of a `()`, `[]` or `{}` pair, or `kNoToken`. Where the branches of an `#if`
  /// each open a bracket that is closed once, the closing bracket leads to the first.
  [[nodiscard]] Index partner(Index bracket) const;
  /// The `<` of the template arguments that `close` (`>`, `>>` or `>>>`) ends, or `kNoToken`.
  [[nodiscard]] Index templateOpen(Index close) const;
  /// The token that ends the template arguments at `open`; `kNoToken` if it reads as less-than.
  [[nodiscard]] Index templateClose(Index open) const;
  /// Splits at the commas outside brackets and template arguments. An empty range has no parts.
  [[nodiscard]] std::vector<Range> splitAtCommas(Range range) const;
  /// The arguments in the parentheses at `open`; nothing if there is no complete pair.
  [[nodiscard]] std::optional<std::vector<Range>> arguments(Index open) const;

 private:
  void pairBrackets() const;

  std::string_view text_;
  std::vector<Token> tokens_;
  std::vector<Range> directives_;
  std::optional<std::uint32_t> unterminatedAt_;
  mutable std::vector<Index> partners_;  // Filled on first use: many files never need it.
};

}  // namespace hipify
