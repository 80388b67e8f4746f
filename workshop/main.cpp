#include "support/process.h"
#include "workshop/check/stand_ins.h"
#include "workshop/check/warden.h"
#include "workshop/commands/command.h"
#include "workshop/course/installation.h"
#include "workshop/support/console.h"

namespace hiplab {
namespace {

void printOverview() {
  printLine("Usage: hiplab COMMAND [OPTION...]\n\nA workshop on HIP and on porting from CUDA.\n");
  for (const Command& command : allCommands()) {
    printLine("  ", styled(Style::kBold, padded(command.name, 12)), command.summary);
  }
  printLine("\nStart with: hiplab init hip-workshop\nMore on a command: hiplab COMMAND --help");
}

const Command& findCommand(const std::string& name) {
  Strings names;
  for (const Command& command : allCommands()) {
    if (command.name == name) return command;
    names.emplace_back(command.name);
  }
  throw Error("there is no command '", name, "'", suggestion(name, names), "\nSee: hiplab --help");
}

int dispatch(const Strings& words) {
  if (words.empty() || contains({"--help", "-h", "help"}, words[0])) {
    words.size() > 1 ? print(helpFor(findCommand(words[1]))) : printOverview();
    return kExitPassed;
  }
  if (words[0] == kWardenFlag) return runWarden(Strings(words.begin() + 1, words.end()));
  if (words[0] == "--version") {
    printLine("hiplab ", version());
    return kExitPassed;
  }
  const Command& command = findCommand(words[0]);
  const Arguments arguments(command, Strings(words.begin() + 1, words.end()));
  if (!arguments.has("help")) return command.run(arguments);
  print(helpFor(command));
  return kExitPassed;
}

}  // namespace
}  // namespace hiplab

int main(int argc, char** argv) {
  try {
    hiplab::forgetStandIns();
    return hiplab::dispatch({argv + 1, argv + argc});
  } catch (const hiplab::Interrupted&) {
    return hiplab::kExitInterrupted;
  } catch (const std::exception& error) {
    hiplab::report("error", error.what());
    return hiplab::kExitError;
  }
}
