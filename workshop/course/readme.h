#pragma once

#include <string>
#include <vector>

#include "support/text.h"

namespace hiplab {

/// A ```sh block of an exercise's README, with the `<!-- ... -->` marks before it.
struct CommandBlock {
  std::size_t line = 0;
  std::string script;
  /// `fails`: its last command must not succeed.
  bool fails = false;
  /// `solved`: the solution's files are put in place first.
  bool solved = false;
  /// `needs: a b`: programs without which it is skipped; `gpu`, `cpu` or `native` is a back end.
  Strings needs;
};

std::vector<CommandBlock> commandBlocks(std::string_view readme);

/// The numbered items under a "## " heading.
std::size_t countItems(std::string_view markdown, std::string_view heading);

}  // namespace hiplab
