#include <algorithm>

#include "workshop/commands/attendee.h"
#include "workshop/course/installation.h"
#include "workshop/distribute/package.h"
#include "workshop/support/console.h"
#include "workshop/support/documents.h"
#include "workshop/support/json.h"
#include "workshop/support/new_folder.h"

namespace hiplab {
namespace {

std::vector<const Exercise*> chosenExercises(const Course& course, const Arguments& arguments) {
  const std::vector<const Exercise*> only = course.listed(arguments.values("only"));
  const std::vector<const Exercise*> except = course.listed(arguments.values("except"));
  std::vector<const Exercise*> chosen;
  for (const Exercise& exercise : course.exercises()) {
    const bool wanted = !arguments.has("only") || std::ranges::count(only, &exercise) > 0;
    if (wanted && std::ranges::count(except, &exercise) == 0) chosen.push_back(&exercise);
  }
  if (chosen.empty()) throw Error("--only and --except leave no exercise for the package");
  return chosen;
}

int distribute(const Arguments& arguments) {
  if (isFile(sharePath(kWithheldMark)))
    throw Error("this package has no solutions to record. Use the full installation.");
  const Session session(arguments);
  const std::string folder = arguments.operand();
  PackagePlan plan{
      .exercises = chosenExercises(session.course(), arguments),
      .hints = static_cast<std::size_t>(arguments.integer("hints", 1, 0, 1000)),
      .settings = ownSettings(session, arguments),
      .jobs = static_cast<unsigned>(arguments.integer("jobs", availableCores(), 1, 1024))};
  plan.settings.backend = cpuBackend();
  unwindOnInterrupt();
  Strings warnings;
  makeNewFolder(folder, [&](const std::string& draft) { warnings = writePackage(plan, draft); });

  for (std::string& warning : warnings) warning = printable(warning);
  if (arguments.has("json")) {
    Strings names;
    for (const Exercise* exercise : plan.exercises) names.push_back(exercise->name);
    printJson(json::Object{{"format", 1},
                           {"folder", toUtf8(absolutePath(folder))},
                           {"exercises", jsonArray(names)},
                           {"warnings", jsonArray(warnings)}});
    return kExitPassed;
  }
  for (const std::string& warning : warnings) report("warning", warning);
  printLine("Put hiplab and ", counted(plan.exercises.size(), "exercise"), " in ", folder,
            ", without solutions.\nAttendees add its bin/ to PATH. Grade with this installation, ",
            "and keep it out of their reach.");
  return kExitPassed;
}

}  // namespace

Command distributeCommand() {
  return {"distribute",
          "DIR",
          "For graded work: copy this installation without its solutions",
          {{"only", "NAMES", "include only these exercises, such as 0-4,nbody"},
           {"except", "NAMES", "leave these out"},
           {"hints", "N", "keep the first N hints of each exercise (default: 1)"},
           {"jobs", "N", "solutions to run at a time (default: the cores)", 'j'},
           kTimeoutOption,
           kExercisesOption,
           kJsonOption},
          distribute};
}

}  // namespace hiplab
