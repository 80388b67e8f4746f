#include "workshop/commands/session.h"

#include "workshop/support/console.h"

namespace hiplab {
namespace {

Strings extraFolders(const Arguments& arguments, const std::optional<Workspace>& workspace) {
  Strings folders = workspace ? workspace->extraFolders() : Strings();
  append(folders, arguments.values(kExercisesOption.name));
  return folders;
}

}  // namespace

Session::Session(const Arguments& arguments)
    : arguments_(arguments),
      workspace_(Workspace::around(".")),
      course_(extraFolders(arguments, workspace_)) {}

std::vector<const Exercise*> Session::exercises() const {
  std::vector<const Exercise*> chosen;
  for (const Exercise& exercise : course_.exercises()) {
    if (!workspace_ || workspace_->has(exercise)) chosen.push_back(&exercise);
  }
  return chosen;
}

std::vector<const Exercise*> Session::required() const {
  std::vector<const Exercise*> chosen = exercises();
  const Strings named = workspace_ ? workspace_->syllabus().only : Strings();
  std::erase_if(chosen, [&](const Exercise* exercise) {
    return exercise->optional && !contains(named, exercise->name);
  });
  return chosen;
}

const Workspace& Session::workspace() const {
  if (!workspace_) {
    throw Error(absolutePath("."), " is not in a workspace. Change to yours, or make one:\n",
                "  hiplab init hip-workshop && cd hip-workshop");
  }
  return *workspace_;
}

Backend Session::backend() const {
  return chooseBackend(arguments_.value(kBackendOption.name), arguments_.value(kArchOption.name));
}

const Exercise* Session::exerciseAround(const std::string& path) const {
  const std::string absolute = absolutePath(path);
  for (const Exercise& exercise : course_.exercises()) {
    if (workspace_ && isInside(absolute, workspace_->folderOf(exercise))) return &exercise;
  }
  return nullptr;
}

const Exercise* Session::nextUnsolved() const {
  std::map<std::string, Progress> progress = workspace().progress();
  for (const Exercise* exercise : required()) {
    const std::string& status = progress[exercise->name].status;
    if (status != "pass" && status != "skip") return exercise;
  }
  return nullptr;
}

std::string Session::progressBar() const {
  std::map<std::string, Progress> progress = workspace().progress();
  std::size_t solved = 0;
  const std::vector<const Exercise*> all = required();
  for (const Exercise* exercise : all) {
    if (progress[exercise->name].solved()) ++solved;
  }
  return concat(bar(solved, all.size()), " solved");
}

const Exercise& Session::exercise(const std::string& name) const {
  // A file or folder of the workspace names its exercise, as the shell completes it.
  if (name.empty() || isFile(name) || isFolder(name)) {
    if (const Exercise* around = exerciseAround(name)) return *around;
  }
  if (!name.empty()) return course_.find(name);
  if (const Exercise* next = nextUnsolved()) return *next;
  throw Error("no exercise is left unsolved; name the one you mean. See: hiplab list");
}

}  // namespace hiplab
