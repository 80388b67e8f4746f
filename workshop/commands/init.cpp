#include <algorithm>
#include <set>

#include "workshop/commands/session.h"
#include "workshop/course/installation.h"
#include "workshop/support/console.h"
#include "workshop/support/documents.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

using Exercises = std::vector<const Exercise*>;

constexpr int kPyTorchPart = 6;

/// No names mean the whole course.
Exercises named(const Course& course, const Strings& only) {
  Exercises exercises;
  for (const Exercise& exercise : course.exercises()) {
    if (only.empty() || contains(only, exercise.name)) exercises.push_back(&exercise);
  }
  return exercises;
}

/// A workspace never loses an exercise: `before` holds the names that it was made for, if it
/// exists.
Strings chosenNames(const Course& course, const Arguments& arguments,
                    const std::optional<Strings>& before) {
  if (arguments.has("all") && arguments.has("only")) throw Error("give --only or --all, not both");
  const Exercises listed = course.listed(arguments.values("only"));
  if (arguments.has("only") && listed.empty())
    throw Error("--only needs the names of exercises, such as 0-4,nbody");
  if (arguments.has("all") || (before && before->empty())) return {};
  Strings names = before.value_or(Strings());
  for (const Exercise* exercise : listed) names.push_back(exercise->name);
  // Otherwise --exercises would seem to do nothing.
  if (before && !arguments.has("only")) {
    for (const std::string& folder : arguments.values(kExercisesOption.name)) {
      for (const Exercise& exercise : course.exercises()) {
        if (isInside(exercise.folder, absolutePath(folder))) names.push_back(exercise.name);
      }
    }
  }
  const std::set<std::string> sorted(names.begin(), names.end());
  return {sorted.begin(), sorted.end()};
}

std::string readme(const Exercises& exercises) {
  std::string text =
      "# HIP workshop\n\n"
      "Each folder is an exercise, and its README.md is the task. Run `hiplab watch` here: it "
      "checks\n"
      "an exercise whenever you save it. `hiplab hint` helps, `hiplab list` shows how far you "
      "are,\n"
      "and `hiplab pack` makes the file to hand in.\n\n"
      "In each new terminal, run `source env.sh`. It gives you a `hipcc`, even without ROCm.\n\n"
      "| exercise | part | minutes |\n|---|---|---|\n";
  for (const Exercise* exercise : exercises) {
    text += concat("| [", exercise->name, "](", exercise->name, "/README.md): ", exercise->title,
                   " | ", partTitle(exercise->part), " | ", exercise->minutes, " |\n");
  }
  return text;
}

/// Lets `ctest` run in the workspace, as it does in CI.
std::string ctestFile(const Course& course, const Strings& only) {
  std::string text = "# Written by hiplab init. The tests share the progress record.\n";
  for (const Exercise& exercise : course.exercises()) {
    if (only.empty() ? exercise.optional : !contains(only, exercise.name)) continue;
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

/// Never replaces an attendee's own env.sh, which may load a site's modules.
std::size_t writeEnvScript(const std::string& root) {
  const std::string path = joinPath(root, "env.sh");
  if (isFile(path)) return 0;
  writeFile(path, concat("# Gives this terminal a hipcc. Run: source env.sh\n",
                         "hiplab_settings=$(PATH=$PATH:", shellQuote(parentPath(executablePath())),
                         " hiplab env) && eval \"$hiplab_settings\"\n"));
  return 1;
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
  const std::optional<Strings> before =
      again ? std::optional(around->syllabus().only) : std::nullopt;
  const Strings only = chosenNames(course, arguments, before);
  const Exercises exercises = named(course, only);
  const Workspace workspace = Workspace::create(folder, extraFolders, {course.edition(), only});
  std::size_t written = 0;
  for (const Exercise* exercise : exercises) written += workspace.handOut(*exercise);
  written += writeEnvScript(workspace.root());
  if (only.empty() || std::ranges::count(exercises, kPyTorchPart, &Exercise::part) > 0)
    copyPyTorchTrack(workspace.root());
  const std::string readmePath = joinPath(folder, "README.md");
  if (!isFile(readmePath) || (before && readFile(readmePath) == readme(named(course, *before))))
    writeFile(readmePath, readme(exercises));
  writeFile(joinPath(folder, "CTestTestfile.cmake"), ctestFile(course, only));

  if (arguments.has("json")) {
    printJson(json::Object{{"format", 1},
                           {"workspace", toUtf8(workspace.root())},
                           {"exercises", exercises.size()},
                           {"files_written", written}});
  } else if (again) {
    printLine("Added ", counted(written, "missing file"), " to ", folder, "; yours are untouched.");
  } else {
    printLine("Put ", counted(exercises.size(), "exercise"), " in ", folder, ". To begin:\n  cd ",
              shellQuote(folder), "\n  source env.sh\n  hiplab watch");
  }
  return kExitPassed;
}

}  // namespace

Command initCommand() {
  return {"init",
          "DIR",
          "Make a workspace with the exercises",
          {{"only", "NAMES", "hand out only these exercises, such as 0-4,nbody"},
           {"all", "", "add the exercises that an earlier --only left out"},
           kExercisesOption,
           kJsonOption},
          init};
}

}  // namespace hiplab
