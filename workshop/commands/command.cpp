#include "workshop/commands/command.h"

namespace hiplab {
namespace {

std::vector<Option> optionsOf(const Command& command) {
  std::vector<Option> options = command.options;
  options.push_back(kHelpOption);
  return options;
}

std::string usage(const Command& command) {
  return concat("hiplab ", command.name, command.options.empty() ? "" : " [OPTION...]",
                command.operands.empty() ? "" : " ", command.operands);
}

void checkOperandCount(const Command& command, const Strings& operands) {
  const std::string_view spec = command.operands.substr(0, command.operands.find("[--"));
  Strings names = split(trim(spec), ' ');
  std::erase(names, "");
  if (operands.size() < names.size() && !names[operands.size()].starts_with('[')) {
    throw Error(names[operands.size()], " is missing.\nUsage: ", usage(command));
  }
  if (operands.size() > names.size() && !contains(spec, "...")) {
    throw Error("'", operands[names.size()], "' is one word too many.\nUsage: ", usage(command));
  }
}

}  // namespace

Arguments::Arguments(const Command& command, const Strings& words)
    : CommandLine(concat("hiplab ", command.name), optionsOf(command), words) {
  if (!contains(command.operands, "--")) takeRestAsOperands();
  if (!has("help")) checkOperandCount(command, operands());
}

std::string Arguments::operand(std::size_t index) const {
  return index < operands().size() ? operands()[index] : "";
}

std::string helpFor(const Command& command) {
  return concat("Usage: ", usage(command), "\n\n", command.summary, ".\n\n",
                describeOptions(optionsOf(command)));
}

}  // namespace hiplab
