#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>

#include "hipify/ptx/program.h"
#include "hipify/source/evaluate.h"
#include "hipify/source/words.h"

namespace hipify::ptx {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isWordCharacter(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$';
}

// Drops comments, and resolves `%%`. `%=` only makes a label unique, as the emitter does anyway.
std::string plainText(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    std::size_t length = 2;
    if (text.starts_with("//")) {
      length = text.find('\n');
    } else if (text.starts_with("/*")) {
      length = text.find("*/", 2);
      if (length == std::string_view::npos) throw Untranslatable("a comment is not closed");
      length += 2;
      plain += ' ';
    } else if (text.starts_with("%%")) {
      plain += '%';
    } else if (!text.starts_with("%=")) {
      plain += std::isspace(static_cast<unsigned char>(text[0])) != 0 ? ' ' : text[0];
      length = 1;
    }
    text.remove_prefix(std::min(length, text.size()));
  }
  return plain;
}

// `0f` and the bits of a float, `0d` and those of a double, or a decimal fraction.
std::optional<Operand> realLiteral(std::string_view text) {
  const bool isNegative = text.starts_with('-');
  if (isNegative || text.starts_with('+')) text.remove_prefix(1);
  Operand real{.kind = Operand::Kind::real};
  std::uint64_t bits = 0;
  const char* const end = text.data() + text.size();
  real.isSingle = text.size() == 10 && isOneOf(text.substr(0, 2), {"0f", "0F"});
  if (real.isSingle || (text.size() == 18 && isOneOf(text.substr(0, 2), {"0d", "0D"}))) {
    if (std::from_chars(text.data() + 2, end, bits, 16).ptr != end) return std::nullopt;
  } else {
    double value = 0;
    if (text.find_first_of(".eE") == std::string_view::npos) return std::nullopt;
    const auto [stop, error] = std::from_chars(&text.front(), end, value);
    if (stop != end || error != std::errc()) return std::nullopt;
    bits = std::bit_cast<std::uint64_t>(value);
  }
  if (isNegative) bits ^= std::uint64_t{1} << (real.isSingle ? 31 : 63);
  real.number = static_cast<std::int64_t>(bits);
  return real;
}

class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  std::vector<Statement> statements() {
    std::vector<Statement> all;
    int depth = 0;
    while (peek() != 0 || !rest_.empty()) {
      if (accept(';')) continue;
      all.push_back(statement());
      if (all.back().kind == Statement::Kind::open) ++depth;
      if (all.back().kind == Statement::Kind::close && --depth < 0) break;
    }
    if (depth != 0) {
      throw Untranslatable("its braces pair with those of another statement",
                           "join the statements into one");
    }
    return all;
  }

 private:
  char peek() {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    return rest_.empty() ? '\0' : rest_[0];
  }

  bool accept(char c) {
    if (peek() != c) return false;
    rest_.remove_prefix(1);
    return true;
  }

  [[noreturn]] void fail(std::string_view expected) const {
    constexpr std::size_t kShownBytes = 20;
    throw Untranslatable(
        concat("expected ", expected,
               rest_.empty() ? " at its end" : " before " + quote(rest_.substr(0, kShownBytes))));
  }

  void expect(char c) {
    if (!accept(c)) fail(quote({&c, 1}));
  }

  std::string word() {
    std::size_t length = peek() == '%' ? 1 : 0;
    while (length < rest_.size() && isWordCharacter(rest_[length])) {
      length += rest_.substr(length + 1).starts_with("::") ? 3 : 1;
    }
    if (length == 0) fail("a name");
    std::string text(rest_.substr(0, length));
    rest_.remove_prefix(length);
    return text;
  }

  Statement statement() {
    if (accept('{')) return {.kind = Statement::Kind::open};
    if (accept('}')) return {.kind = Statement::Kind::close};
    if (accept('.')) return declaration();
    Statement result;
    if (accept('@')) result.guard = scalar();
    result.name = word();
    if (!result.guard && accept(':')) return {.kind = Statement::Kind::label, .name = result.name};
    while (peek() == '.' && rest_.size() > 1 && accept('.')) result.modifiers.push_back(word());
    if (peek() != ';' && !rest_.empty()) {
      do {
        result.operands.push_back(operand());
      } while (accept(','));
    }
    if (!rest_.empty()) expect(';');
    return result;
  }

  Statement declaration() {
    if (const std::string directive = word(); directive != "reg") {
      throw Untranslatable(concat("the directive ", quote("." + directive), " is not translated"));
    }
    Statement result{.kind = Statement::Kind::declaration};
    while (accept('.')) result.modifiers.push_back(word());
    do {
      Operand name{.kind = Operand::Kind::name, .name = word()};
      if (accept('<')) {
        name.number = integer(textBefore(">"));
        expect('>');
      }
      result.operands.push_back(std::move(name));
    } while (accept(','));
    expect(';');
    return result;
  }

  Operand operand() {
    Operand result;
    if (accept('{')) {
      result.kind = Operand::Kind::vector;
      do {
        result.parts.push_back(scalar());
      } while (accept(','));
      expect('}');
    } else if (accept('[')) {
      result.kind = Operand::Kind::address;
      do {
        result.parts.push_back(scalar());
      } while (accept('+') || peek() == '-');
      expect(']');
    } else {
      result = scalar();
      if (accept('|')) return {.kind = Operand::Kind::pair, .parts = {result, scalar()}};
    }
    return result;
  }

  [[nodiscard]] bool startsRegister(std::size_t at) const {
    const std::string_view text =
        rest_.substr(std::min(rest_.find_first_not_of(' ', at), rest_.size()));
    return !text.empty() && !text.starts_with("WARP_SZ") &&
           (text[0] == '%' || (isWordCharacter(text[0]) && !isDigit(text[0])));
  }

  Operand scalar() {
    const bool hasPrefix = (peek() == '!' || peek() == '-') && startsRegister(1);
    if (!hasPrefix && !startsRegister(0)) {
      const std::string_view text = textBefore(",;]}");
      if (const std::optional<Operand> real = realLiteral(text)) return *real;
      return {.kind = Operand::Kind::integer, .number = integer(text)};
    }
    Operand result{.kind = Operand::Kind::name};
    if (hasPrefix) {
      result.prefix = peek();
      rest_.remove_prefix(1);
    }
    result.name = word();
    if (result.name == "_") result.kind = Operand::Kind::sink;
    if (result.name.size() > 1 && result.name[0] == '%' && isDigit(result.name[1])) {
      result.kind = Operand::Kind::argument;
      const char* const end = result.name.data() + result.name.size();
      const auto [stop, error] = std::from_chars(&result.name[1], end, result.number);
      if (stop != end || error != std::errc()) fail("an operand's number");
    }
    if (rest_.starts_with('.') && accept('.')) result.selector = word();
    return result;
  }

  std::string_view textBefore(std::string_view stops) {
    std::string_view text = rest_.substr(0, rest_.find_first_of(stops));
    rest_.remove_prefix(text.size());
    while (text.ends_with(' ')) text.remove_suffix(1);
    return text;
  }

  // PTX's constant expressions are C's.
  static std::int64_t integer(std::string_view expression) {
    const std::string text(expression);
    const Tokens tokens(text);
    const Value value = evaluate(tokens, {0, tokens.size()}, [&](Index name, bool) {
      return tokens[name] == "WARP_SZ" ? Value(32) : std::nullopt;
    });
    if (!value) throw Untranslatable(concat(quote(text), " is no register or constant"));
    return *value;
  }

  std::string_view rest_;
};

}  // namespace

std::vector<Statement> parse(std::string_view text) { return Parser(plainText(text)).statements(); }

}  // namespace hipify::ptx
