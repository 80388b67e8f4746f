#include "workshop/course/workspace.h"

#include "workshop/course/includes.h"
#include "workshop/support/documents.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

constexpr int kFormat = 1;

}  // namespace

std::optional<Workspace> Workspace::around(const std::string& folder) {
  for (std::string path = absolutePath(folder);; path = parentPath(path)) {
    if (isFile(joinPath(path, ".hiplab/workspace.json"))) return Workspace(path);
    if (path == "/") return std::nullopt;
  }
}

Workspace Workspace::create(const std::string& folder, const Strings& extraFolders,
                            const Syllabus& syllabus) {
  Workspace workspace(absolutePath(folder));
  Strings folders = workspace.extraFolders();
  for (const std::string& extra : extraFolders) {
    if (!contains(folders, absolutePath(extra))) folders.push_back(absolutePath(extra));
  }
  json::Object settings{{"format", kFormat}, {"exercises", jsonArray(folders)}};
  syllabus.addTo(settings);
  writeJson(workspace.statePath("workspace.json"), std::move(settings));
  writeFile(workspace.statePath(".gitignore"), "/build/\n/lock\n/class.*\n");
  return workspace;
}

JsonObject Workspace::settings() const {
  const std::string path = statePath("workspace.json");
  if (!isFile(path)) return JsonObject::parse("{}", path);
  JsonObject settings = JsonObject::read(path);
  settings.requireFormat(kFormat);
  return settings;
}

Strings Workspace::extraFolders() const { return settings().strings("exercises"); }

Syllabus Workspace::syllabus() const { return Syllabus::in(settings()); }

bool Workspace::has(const Exercise& exercise) const {
  return isFolder(folderOf(exercise)) || syllabus().has(exercise);
}

std::string Workspace::folderOf(const Exercise& exercise) const {
  return joinPath(root_, exercise.name);
}

std::string Workspace::statePath(std::string_view relative) const {
  return concat(joinPath(root_, ".hiplab/"), relative);
}

std::size_t Workspace::handOut(const Exercise& exercise) const {
  Files files = exercise.starterFiles();
  // With these beside it, a source builds with any hipcc and no flag.
  files.merge(harnessHeadersOf(files));
  const std::string folder = folderOf(exercise);
  std::erase_if(files, [&](const auto& file) { return isFile(joinPath(folder, file.first)); });
  writeFiles(folder, files);
  return files.size();
}

std::map<std::string, Progress> Workspace::progress() const {
  const std::string path = statePath("progress.json");
  std::map<std::string, Progress> progress;
  if (!isFile(path)) return progress;
  try {
    const JsonObject file = JsonObject::read(path);
    file.requireFormat(kFormat);
    const JsonObject exercises = file.object("exercises");
    for (const std::string& name : exercises.keys()) {
      const JsonObject entry = exercises.object(name);
      progress[name] = {entry.string("status", ""), entry.string("failure", ""),
                        entry.string("digest", ""), static_cast<int>(entry.number("hints", 0))};
    }
  } catch (const Error& error) {
    throw Error(error.what(), "\nYour sources are unharmed. To start the record afresh, delete ",
                "that file and run: hiplab check --all");
  }
  return progress;
}

void Workspace::update(const Exercise& exercise,
                       const std::function<void(Progress&)>& change) const {
  const FileLock lock(statePath("lock"));
  std::map<std::string, Progress> all = progress();
  change(all[exercise.name]);
  json::Object exercises;
  for (const auto& [name, entry] : all) {
    exercises[name] = json::Object{{"status", entry.status},
                                   {"failure", entry.failure},
                                   {"digest", entry.digest},
                                   {"hints", entry.hintsShown}};
  }
  writeJson(statePath("progress.json"),
            json::Object{{"format", kFormat}, {"exercises", std::move(exercises)}});
}

std::string digestOf(const Files& files) {
  std::string all;
  for (const auto& [path, contents] : files) all += concat(path, '\0', digest(contents));
  return digest(all);
}

}  // namespace hiplab
