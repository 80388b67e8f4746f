#include <cstdio>

#include "workshop/commands/session.h"
#include "workshop/course/includes.h"
#include "workshop/support/console.h"
#include "workshop/support/documents.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

/// Moves the exercise's whole folder contents aside, so that nothing is lost.
std::string backUp(const Workspace& workspace, const Exercise& exercise) {
  const std::string stem = workspace.statePath(concat("backups/", exercise.name, '-'));
  int number = 1;
  while (isFolder(concat(stem, number))) ++number;
  std::string backup = concat(stem, number);
  makeFolders(backup);
  // The folder itself stays, since a shell or an editor may be in it.
  const std::string folder = workspace.folderOf(exercise);
  for (const std::string& name : listFolder(folder)) {
    if (std::rename(joinPath(folder, name).c_str(), joinPath(backup, name).c_str()) != 0) {
      throw Error(joinPath(folder, name), ": cannot move it to ", backup, "; check permissions");
    }
  }
  return backup;
}

int reset(const Arguments& arguments) {
  const Session session(arguments);
  const Exercise& exercise = session.exercise(arguments.operand());
  const Workspace& workspace = session.workspace();
  Files starter = exercise.starterFiles();
  starter.merge(harnessHeadersOf(starter));
  const std::string backup = backUp(workspace, exercise);
  writeFiles(workspace.folderOf(exercise), starter);
  workspace.update(exercise, [](Progress& progress) { progress = {}; });
  if (arguments.has("json")) {
    printJson(json::Object{{"format", 1}, {"exercise", exercise.name}, {"backup", toUtf8(backup)}});
  } else {
    printLine(exercise.name, " is as it was handed out. Your version is in ", displayPath(backup));
  }
  return kExitPassed;
}

}  // namespace

Command resetCommand() {
  return {"reset", "[NAME]", "Start an exercise afresh, keeping a backup", {kJsonOption}, reset};
}

}  // namespace hiplab
