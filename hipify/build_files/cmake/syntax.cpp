#include "hipify/build_files/cmake/syntax.h"

#include <cctype>

#include "hipify/build_files/build_file.h"
#include "support/text.h"

namespace hipify::cmake {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

// The length of the `[==[` at `at`, or 0.
std::size_t bracketLength(std::string_view text, std::size_t at) {
  if (at >= text.size() || text[at] != '[') return 0;
  const std::size_t second = text.find_first_not_of('=', at + 1);
  return second != kNone && text[second] == '[' ? second + 1 - at : 0;
}

// Where the bracket that closes the one at `at` starts.
std::size_t closingBracket(std::string_view text, std::size_t at) {
  const std::size_t length = bracketLength(text, at);
  return std::min(text.find(concat("]", std::string(length - 2, '='), "]"), at + length),
                  text.size());
}

std::size_t closingQuote(std::string_view text, std::size_t open) {
  std::size_t at = open + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return std::min(at, text.size());
}

std::size_t skipSpaceAndComments(std::string_view text, std::size_t at) {
  while (at < text.size()) {
    if (isBlank(text[at]) || isLineEnd(text[at])) {
      ++at;
    } else if (text[at] != '#') {
      break;
    } else if (const std::size_t length = bracketLength(text, at + 1)) {
      at = closingBracket(text, at + 1) + length;
    } else {
      at = text.find_first_of("\r\n", at);
    }
  }
  return std::min(at, text.size());
}

Argument readArgument(std::string_view text, std::size_t start) {
  const std::size_t bracket = bracketLength(text, start);
  if (bracket > 0 || text[start] == '"') {
    const std::size_t mark = std::max<std::size_t>(bracket, 1);
    const std::size_t end = bracket > 0 ? closingBracket(text, start) : closingQuote(text, start);
    return {text.substr(start, end + mark - start), text.substr(start + mark, end - start - mark)};
  }
  std::size_t at = start;
  while (at < text.size() && !contains(" \t\r\n()#", text.substr(at, 1)))
    at = text[at] == '"' ? closingQuote(text, at) + 1 : at + (text[at] == '\\' ? 2 : 1);
  return {text.substr(start, at - start), text.substr(start, at - start)};
}

// Splits arguments into pieces. A generator expression may span several of them.
class Splitter {
 public:
  explicit Splitter(Command& command) : command_(command) {}

  void split(std::size_t argument) {
    const std::string_view value = command_[argument];
    for (std::size_t at = 0; at < value.size();) {
      if (value.compare(at, 2, "$<") == 0) {
        if (depth_++ == 0) outermost_ = value.substr(at);
        at += 2;
        while (at < value.size() && isNameCharacter(value[at])) ++at;
      } else if (value.compare(at, 6, "SHELL:") == 0) {
        at += 6;
      } else if (endsPiece(value, at) || (depth_ > 0 && (value[at] == ':' || value[at] == ','))) {
        depth_ -= depth_ > 0 && value[at] == '>' ? 1 : 0;
        ++at;
      } else {
        const std::string_view text = value.substr(at, endOfPiece(value, at) - at);
        command_.pieces.push_back(
            {text, argument, depth_ > 0 ? spanOf(outermost_, text.substr(0, 0)) : ""});
        at += text.size();
      }
    }
  }

 private:
  [[nodiscard]] bool endsPiece(std::string_view value, std::size_t at) const {
    const char c = value[at];
    return isBlank(c) || isLineEnd(c) || c == ';' || (c == '>' && depth_ > 0) ||
           (c == '\\' && at + 1 < value.size() && isLineEnd(value[at + 1]));
  }

  [[nodiscard]] std::size_t endOfPiece(std::string_view value, std::size_t at) const {
    while (at < value.size() && !endsPiece(value, at)) {
      const std::string_view mark = value.substr(at, value[at] == '\\' ? 2 : 1);
      if (value.compare(at, 2, "$<") == 0) break;
      const std::size_t close =
          isOneOf(mark, {"\\\"", "\"", "'"}) ? value.find(mark, at + mark.size()) : kNone;
      at = (close == kNone ? at : close) + mark.size();
    }
    return at;
  }

  Command& command_;
  int depth_ = 0;
  std::string_view outermost_;
};

// Returns where the command ends. `open` is its opening bracket.
std::size_t readArguments(std::string_view text, std::size_t open, Command& command) {
  Splitter splitter(command);
  std::size_t at = open + 1;
  for (int depth = 1; depth > 0 && (at = skipSpaceAndComments(text, at)) < text.size();) {
    if (text[at] == '(' || text[at] == ')') {
      depth += text[at++] == '(' ? 1 : -1;
      continue;
    }
    command.arguments.push_back(readArgument(text, at));
    splitter.split(command.arguments.size() - 1);
    at += command.arguments.back().text.size();
  }
  return at;
}

}  // namespace

bool isNameCharacter(char c) { return std::isalnum(c & 0xff) != 0 || c == '_'; }

bool Command::has(std::string_view keyword) const {
  return std::ranges::find(arguments, keyword, &Argument::value) != arguments.end();
}

std::vector<Command> parse(std::string_view text) {
  std::vector<Command> commands;
  for (std::size_t at = 0; (at = skipSpaceAndComments(text, at)) < text.size();) {
    const std::size_t start = at;
    while (at < text.size() && isNameCharacter(text[at])) ++at;
    const std::size_t open = text.find_first_not_of(" \t", at);
    if (at == start || open == kNone || text[open] != '(') {
      at = std::max(at, start + 1);
      continue;
    }
    Command command{.name = hiplab::lowerCase(text.substr(start, at - start))};
    at = readArguments(text, open, command);
    command.text = text.substr(start, at - start);
    commands.push_back(std::move(command));
  }
  return commands;
}

std::vector<std::string_view> referencesIn(std::string_view text) {
  std::vector<std::string_view> names;
  for (std::size_t at = 0; (at = text.find("${", at)) != kNone;) {
    const std::size_t start = at += 2;
    while (at < text.size() && isNameCharacter(text[at])) ++at;
    names.push_back(text.substr(start, at - start));
  }
  return names;
}

}  // namespace hipify::cmake
