#include "workshop/commands/session.h"
#include "workshop/course/installation.h"
#include "workshop/support/console.h"
#include "workshop/support/documents.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

std::string readme(const Course& course) {
  std::string text =
      "# HIP workshop\n\n"
      "Each folder is an exercise, and its README.md is the task. Run `hiplab watch` here: it "
      "checks\n"
      "an exercise whenever you save it. `hiplab hint` helps, `hiplab list` shows how far you "
      "are,\n"
      "and `hiplab pack` makes the file to hand in.\n\n"
      "| exercise | part | minutes |\n|---|---|---|\n";
  for (const Exercise& exercise : course.exercises()) {
    text += concat("| [", exercise.name, "](", exercise.name, "/README.md): ", exercise.title,
                   " | ", partTitle(exercise.part), " | ", exercise.minutes, " |\n");
  }
  return text;
}

/// Lets `ctest` run in the workspace, as it does in CI.
std::string ctestFile(const Course& course) {
  std::string text = "# Written by hiplab init. The tests share the progress record.\n";
  for (const Exercise& exercise : course.exercises()) {
    if (exercise.optional) continue;
    text += concat("add_test(", exercise.name, " hiplab check ", exercise.name, ")\n",
                   "set_tests_properties(", exercise.name, " PROPERTIES SKIP_RETURN_CODE ",
                   kExitSkipped, " LABELS part-", exercise.part, ")\n");
  }
  return text;
}

/// The optional PyTorch track's package, which its exercises import.
void copyPyTorchTrack(const std::string& root) {
  for (const std::string& file : listFiles(sharePath("pytorch"))) {
    const std::string path = joinPath("pytorch", file);
    if (isFile(joinPath(root, path)) || contains(file, "__pycache__")) continue;
    writeFiles(root, {{path, readFile(sharePath(path))}});
  }
}

int init(const Arguments& arguments) {
  const std::string folder = arguments.operand();
  const std::optional<Workspace> around = Workspace::around(folder);
  const bool again = around && around->root() == absolutePath(folder);
  if (around && !again) throw Error(folder, " would lie inside the workspace ", around->root());
  if (!again && (isFile(folder) || !listFolder(folder).empty())) {
    throw Error(folder, " exists and is not an empty folder; choose a new name");
  }
  Strings extraFolders = again ? around->extraFolders() : Strings();
  append(extraFolders, arguments.values(kExercisesOption.name));
  const Course course(extraFolders);
  const Workspace workspace = Workspace::create(folder, extraFolders);
  std::size_t written = 0;
  for (const Exercise& exercise : course.exercises()) written += workspace.handOut(exercise);
  copyPyTorchTrack(workspace.root());
  const std::string readmePath = joinPath(folder, "README.md");
  if (!isFile(readmePath)) writeFile(readmePath, readme(course));
  writeFile(joinPath(folder, "CTestTestfile.cmake"), ctestFile(course));

  if (arguments.has("json")) {
    printJson(json::Object{{"format", 1},
                           {"workspace", toUtf8(workspace.root())},
                           {"exercises", course.exercises().size()},
                           {"files_written", written}});
  } else if (again) {
    printLine("Added ", counted(written, "missing file"), " to ", folder, "; yours are untouched.");
  } else {
    printLine("Put ", counted(course.exercises().size(), "exercise"), " in ", folder,
              ". To begin:\n  cd ", shellQuote(folder), "\n  hiplab watch");
  }
  return kExitPassed;
}

}  // namespace

Command initCommand() {
  return {
      "init", "DIR", "Make a workspace with the exercises", {kExercisesOption, kJsonOption}, init};
}

}  // namespace hiplab
