#include "workshop/commands/attendee.h"

#include <algorithm>

#include "workshop/classroom/membership.h"
#include "workshop/support/console.h"

namespace hiplab {

Verdict checkAndRecord(const Session& session, const Examiner& examiner, const Exercise& exercise) {
  const Workspace& workspace = session.workspace();
  if (!isFolder(workspace.folderOf(exercise))) workspace.handOut(exercise);
  const Files attempt = exercise.attemptIn(workspace.folderOf(exercise));
  Verdict verdict = examiner.check(exercise, attempt);
  bool hasChanged = false;
  workspace.update(exercise, [&](Progress& progress) {
    hasChanged = progress.digest != digestOf(attempt);
    if (verdict.skipped() && progress.solved()) return;  // It was solved on a better machine.
    progress = {verdict.status, verdict.failure, digestOf(attempt), progress.hintsShown};
  });
  tellClassOfCheck(workspace, exercise, attempt, verdict, hasChanged);
  return verdict;
}

CheckSettings ownSettings(const Session& session, const Arguments& arguments) {
  CheckSettings settings{.backend = session.backend()};
  settings.seed = arguments.integer(kSeedOption.name, 0);
  if (const std::string variable = environmentVariable("HIPLAB_TIMEOUT"); !variable.empty()) {
    settings.timeoutSeconds = parseNumber(variable).value_or(0);
    if (settings.timeoutSeconds < 1 || settings.timeoutSeconds > 1e9) {
      throw Error("HIPLAB_TIMEOUT is '", variable, "', but must be a number of seconds");
    }
  }
  settings.timeoutSeconds = arguments.integer(kTimeoutOption.name, settings.timeoutSeconds);
  // Unlike /tmp, a workspace is seen by every node of a job, and programs may run from it.
  if (session.hasWorkspace()) settings.scratch = session.workspace().statePath("build");
  return settings;
}

std::string announcement(const Backend& backend) {
  return styled(Style::kDim, concat("Back end: ", backend.describe(), " (", backend.reason, ")"));
}

void printVerdict(const Session& session, const Verdict& verdict) {
  print(verdict.toText(true));
  const std::string number = split(verdict.exercise, '-')[0];
  if (verdict.failed()) {
    const bool seeded = verdict.stage == "result";
    const std::string readme =
        concat(session.workspace().root(), '/', verdict.exercise, "/README.md");
    printLine("  Task: ", displayPath(readme), "    Hint: hiplab hint ", number,
              seeded ? concat("    Repeat: hiplab check ", number, " --seed ", verdict.seed) : "");
  } else if (const Exercise* next = session.nextUnsolved()) {
    printLine("  Next: ", next->name, ", ", next->title);
  } else {
    printLine("  Nothing is left to do here. Hand in your work with: hiplab pack");
  }
}

Strings revealHints(const Session& session, const Exercise& exercise, bool all) {
  const int total = static_cast<int>(exercise.hints.size());
  int shown = 0;
  session.workspace().update(exercise, [&](Progress& progress) {
    shown = progress.hintsShown = all ? total : std::clamp(progress.hintsShown + 1, 0, total);
  });
  tellClassOfHints(session.workspace(), exercise, shown);
  return {exercise.hints.begin(), exercise.hints.begin() + shown};
}

void printHints(const Exercise& exercise, const Strings& revealed) {
  for (std::size_t i = 0; i < revealed.size(); ++i) {
    printLine(styled(Style::kCyan, concat("Hint ", i + 1, " of ", exercise.hints.size(), " for ",
                                          exercise.name)));
    print(indent(revealed[i], 2));
  }
  printLine(revealed.size() < exercise.hints.size() ? "Ask again for a stronger hint."
            : !exercise.hasSolution()
                ? "No hints are left."
                : concat("No hints are left. The answer: hiplab solution ", exercise.name));
}

}  // namespace hiplab
