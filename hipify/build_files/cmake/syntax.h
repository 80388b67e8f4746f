#pragma once

#include <string>
#include <string_view>
#include <vector>

// CMake's syntax. Any text parses, and all the parts are views into it.
namespace hipify::cmake {

struct Argument {
  std::string_view text;   ///< With its quotes or brackets.
  std::string_view value;  ///< Without them.

  [[nodiscard]] bool isQuoted() const { return text.size() > value.size(); }
};

/// One element of a list, one flag in a string, or one value of a generator expression.
struct Piece {
  std::string_view text;
  std::size_t argument;
  /// Of the generator expressions that it lies in: all from the outermost one's start up to it.
  std::string_view condition;
};

struct Command {
  std::string_view text;  ///< From its name to its closing bracket.
  std::string name;       ///< In lower case.
  std::vector<Argument> arguments;
  std::vector<Piece> pieces;

  /// Empty if it has no such argument.
  [[nodiscard]] std::string_view operator[](std::size_t i) const {
    return i < arguments.size() ? arguments[i].value : std::string_view();
  }
  [[nodiscard]] bool has(std::string_view keyword) const;
};

std::vector<Command> parse(std::string_view text);

/// The names in the `${...}` of a text. Of a name that holds another, only its start.
std::vector<std::string_view> referencesIn(std::string_view text);

bool isNameCharacter(char c);

}  // namespace hipify::cmake
