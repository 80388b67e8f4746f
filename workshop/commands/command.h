#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/text.h"

namespace hiplab {

/// Exit statuses. A thrown `Error` gives `kExitError`.
inline constexpr int kExitPassed = 0;
inline constexpr int kExitFailed = 1;
inline constexpr int kExitError = 2;
inline constexpr int kExitSkipped = 77;
inline constexpr int kExitInterrupted = 130;

struct Option {
  /// Without its dashes.
  std::string_view name;
  /// What the help calls its value; empty for a flag. `a|b|c` lists the only values allowed.
  std::string_view value;
  std::string_view help;
  char letter = 0;
};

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

/// A command's parsed command line. Options may come before or after the operands.
class Arguments {
 public:
  Arguments(const Command& command, const Strings& words);

  [[nodiscard]] bool has(std::string_view option) const;
  /// The option's last value.
  [[nodiscard]] std::string value(std::string_view option, std::string_view fallback = "") const;
  [[nodiscard]] Strings values(std::string_view option) const;
  /// A whole number from `least` to `most`.
  [[nodiscard]] long long integer(std::string_view option, long long fallback, long long least = 1,
                                  long long most = 1'000'000'000) const;
  [[nodiscard]] const Strings& operands() const { return operands_; }
  /// An empty string if there is no such operand.
  [[nodiscard]] std::string operand(std::size_t index = 0) const;
  /// What follows `--`.
  [[nodiscard]] const Strings& rest() const { return rest_; }

 private:
  void checkOperandCount(const Command& command) const;

  std::map<std::string, Strings, std::less<>> options_;
  Strings operands_;
  Strings rest_;
};

std::string helpFor(const Command& command);

/// Every command, in the order of the help.
const std::vector<Command>& allCommands();

inline constexpr Option kJsonOption{"json", "", "print the result as JSON"};

}  // namespace hiplab
