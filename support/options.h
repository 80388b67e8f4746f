#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/text.h"

namespace hiplab {

struct Option {
  /// Without its dashes.
  std::string_view name;
  /// What the help calls its value; empty for a flag. `a|b|c` lists the only values allowed.
  std::string_view value;
  std::string_view help;
  char letter = 0;
};

/// A command line taken apart. Options may come before or after the operands.
class CommandLine {
 public:
  /// With `oneOrTwo`, `-name` means `--name`, as in the programs of LLVM.
  enum class Dashes { two, oneOrTwo };

  /// Throws an `Error` that names the mistake. `program` is what the user would call with --help.
  CommandLine(std::string_view program, std::span<const Option> options, const Strings& words,
              Dashes dashes = Dashes::two);

  /// Each option's name and value, in the order given.
  [[nodiscard]] const std::vector<std::pair<std::string_view, std::string>>& given() const {
    return given_;
  }
  [[nodiscard]] bool has(std::string_view option) const { return !values(option).empty(); }
  /// The option's last value.
  [[nodiscard]] std::string value(std::string_view option, std::string_view fallback = "") const;
  [[nodiscard]] Strings values(std::string_view option) const;
  /// A whole number from `least` to `most`.
  [[nodiscard]] long long integer(std::string_view option, long long fallback, long long least = 1,
                                  long long most = 1'000'000'000) const;
  [[nodiscard]] const Strings& operands() const { return operands_; }
  /// What follows `--`.
  [[nodiscard]] const Strings& rest() const { return rest_; }

 protected:
  void takeRestAsOperands();

 private:
  std::vector<std::pair<std::string_view, std::string>> given_;
  Strings operands_;
  Strings rest_;
};

inline constexpr Option kHelpOption{"help", "", "show this help", 'h'};

/// One line of help for each option.
std::string describeOptions(std::span<const Option> options);

}  // namespace hiplab
