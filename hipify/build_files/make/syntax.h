#pragma once

#include <span>
#include <string_view>
#include <vector>

// GNU make's syntax, and as much of the shell's as a recipe needs. Any text parses, and all the
// parts are views into it.
namespace hipify::make {

struct Word;
using Words = std::vector<Word>;

/// `$(NAME)`, `$(NAME:from=to)`, `$@` or `$(function a,b)`. A command in backquotes or in `$$( )`
/// counts as a call of `shell`, and Autoconf's `@NAME@` as a variable.
struct Expansion {
  std::string_view text;
  std::string_view variable;
  std::string_view function;
  std::vector<Words> arguments;
};

/// Ends at white space outside quotes and expansions. `;`, `&&`, `|` and the like are words too.
struct Word {
  std::string_view text;
  std::vector<Expansion> expansions;
};

struct Assignment {
  std::string_view name;
  bool appends = false;
  bool isConditional = false;  ///< It may not take effect.
  Words value;
};

struct Rule {
  Words targets;
  Words prerequisites;
  std::vector<Words> recipe;
};

struct Makefile {
  std::vector<Assignment> assignments;
  /// The commands of a `define` are the recipe of a rule with no target.
  std::vector<Rule> rules;
  Words includes;
  /// The operands of conditions, and lines that only call a function.
  std::vector<Words> expressions;
  /// Where the comments at its top end.
  std::string_view start;
};

Makefile parse(std::string_view text);
Words parseWords(std::string_view text);

/// The simple commands of a line of shell, without their redirections.
std::vector<std::span<const Word>> commandsOf(const Words& line);

}  // namespace hipify::make
