#include "workshop/commands/command.h"

namespace hiplab {

// Each is defined, with its options and its help, in this folder.
Command initCommand();
Command listCommand();
Command checkCommand();
Command watchCommand();
Command hintCommand();
Command solutionCommand();
Command resetCommand();
Command buildCommand();
Command runCommand();
Command debugCommand();
Command envCommand();
Command projectCommand();
Command doctorCommand();
Command joinCommand();
Command leaveCommand();
Command packCommand();
Command gradeCommand();
Command classCommand();
Command newCommand();
Command verifyCommand();
Command distributeCommand();
Command completionCommand();
Command submitCommand();
Command followCommand();
Command sitesCommand();
Command profileCommand();
Command compareCommand();
Command recordCommand();

const std::vector<Command>& allCommands() {
  static const std::vector<Command> kCommands{
      initCommand(),       listCommand(),       checkCommand(),  watchCommand(),  hintCommand(),
      solutionCommand(),   resetCommand(),      buildCommand(),  runCommand(),    debugCommand(),
      envCommand(),        projectCommand(),    doctorCommand(), joinCommand(),   leaveCommand(),
      packCommand(),       gradeCommand(),      classCommand(),  newCommand(),    verifyCommand(),
      distributeCommand(), completionCommand(), submitCommand(), followCommand(), sitesCommand(),
      profileCommand(),    compareCommand(),    recordCommand()};
  return kCommands;
}

}  // namespace hiplab
