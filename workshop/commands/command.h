#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/options.h"

namespace hiplab {

/// Exit statuses. A thrown `Error` gives `kExitError`.
inline constexpr int kExitPassed = 0;
inline constexpr int kExitFailed = 1;
inline constexpr int kExitError = 2;
inline constexpr int kExitSkipped = 77;
inline constexpr int kExitInterrupted = 130;

class Arguments;

struct Command {
  std::string_view name;
  /// As in the help: "DIR", "[NAME]", "[NAME...]", "[NAME] [-- ARGUMENT...]". The count is
  /// enforced, and the shell completes NAME with exercises.
  std::string_view operands;
  std::string_view summary;
  std::vector<Option> options;
  int (*run)(const Arguments&);
};

/// A command's command line, with the right number of operands.
class Arguments : public CommandLine {
 public:
  Arguments(const Command& command, const Strings& words);

  /// An empty string if there is no such operand.
  [[nodiscard]] std::string operand(std::size_t index = 0) const;
};

std::string helpFor(const Command& command);

/// Every command, in the order of the help.
const std::vector<Command>& allCommands();

inline constexpr Option kJsonOption{"json", "", "print the result as JSON"};

}  // namespace hiplab
