#include "workshop/check/check.h"
#include "workshop/commands/session.h"
#include "workshop/support/console.h"
#include "workshop/support/documents.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

/// A patch that `patch -p1` applies in the exercise's folder.
std::string unifiedDiff(const Files& own, const Files& solution) {
  const TemporaryFolder scratch;
  writeFiles(scratch / "yours", own);
  writeFiles(scratch / "solution", solution);
  std::string patch;
  for (const auto& [file, contents] : solution) {
    const std::string from = joinPath("yours", file);
    const std::string to = joinPath("solution", file);
    const Outcome outcome =
        run({.command = {"diff", "-uNa", "--label", from, "--label", to, from, to},
             .folder = scratch.path()});
    if (!outcome.ok() && outcome.code != 1)
      throw Error("diff ", outcome.describe(), ": ", outcome.err);
    patch += outcome.out;
  }
  return patch;
}

void printColoured(const std::string& patch) {
  for (const std::string& line : lines(patch)) {
    const bool header = line.starts_with("--- ") || line.starts_with("+++ ");
    printLine(header                  ? styled(Style::kBold, line)
              : line.starts_with('+') ? styled(Style::kGreen, line)
              : line.starts_with('-') ? styled(Style::kRed, line)
              : line.starts_with('@') ? styled(Style::kCyan, line)
                                      : line);
  }
}

int printAnswers(const Exercise& exercise, bool asJson) {
  const std::string path = joinPath(exercise.folder, "solution/answers.md");
  if (!isFile(path)) {
    throw Error(exercise.name, " comes without an answer key (solution/answers.md). Ask your ",
                "instructor, or try: hiplab hint ", exercise.name);
  }
  const std::string key = toUtf8(toPlainText(readFile(path, kLargestSource)));
  if (asJson) {
    printJson(json::Object{{"format", 1}, {"exercise", exercise.name}, {"answers", key}});
    return kExitPassed;
  }
  for (const std::string& line : lines(key))
    printLine(line.starts_with("# ") || line.starts_with("## ") ? styled(Style::kBold, line)
                                                                : line);
  return kExitPassed;
}

int solution(const Arguments& arguments) {
  const Session session(arguments);
  const Exercise& exercise = session.exercise(arguments.operand());
  if (arguments.has("answers")) return printAnswers(exercise, arguments.has("json"));
  const Files own = session.hasWorkspace()
                        ? exercise.attemptIn(session.workspace().folderOf(exercise))
                        : exercise.starterFiles();
  const std::string patch = unifiedDiff(normalised(own), exercise.solutionFiles());
  if (arguments.has("json")) {
    json::Object files;
    for (const auto& [file, text] : exercise.solutionFiles()) files[file] = toUtf8(text);
    printJson(json::Object{{"format", 1},
                           {"exercise", exercise.name},
                           {"diff", toUtf8(patch)},
                           {"files", std::move(files)}});
  } else if (patch.empty()) {
    printLine("Your files of ", exercise.name, " are the same as the solution.");
  } else {
    printColoured(patch);
  }
  return kExitPassed;
}

}  // namespace

Command solutionCommand() {
  return {"solution",
          "[NAME]",
          "Show how the solution differs from your files",
          {{"answers", "", "show the key to the questions and the stretch task instead"},
           kJsonOption,
           kExercisesOption},
          solution};
}

}  // namespace hiplab
