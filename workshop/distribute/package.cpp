#include "workshop/distribute/package.h"

#include <algorithm>
#include <filesystem>
#include <mutex>

#include "workshop/check/build.h"
#include "workshop/check/solution_record.h"
#include "workshop/course/installation.h"
#include "workshop/distribute/leaks.h"
#include "workshop/support/console.h"
#include "workshop/support/parallel.h"

namespace hiplab {
namespace {

namespace fs = std::filesystem;

constexpr const char* kShare = "share/hiplab";
constexpr const char* kDocuments = "share/doc/hipify-cpp";

std::string installed(std::string_view path) {
  return joinPath(parentPath(parentPath(executablePath())), path);
}

/// Keeps permissions, and the links within a folder.
void copyTree(const std::string& from, const std::string& to) {
  if (!isFile(from) && !isFolder(from)) return;
  makeFolders(parentPath(to));
  std::error_code error;
  fs::copy(absolutePath(from), to, fs::copy_options::recursive | fs::copy_options::copy_symlinks,
           error);
  if (error) throw Error(from, ": cannot copy it: ", error.message());
}

/// By name, since the prefix may be /usr. The slides and the handout are left out unread.
void copyInstallation(const std::string& folder) {
  for (const char* path :
       {"bin/hiplab", "bin/hiplab-check", "bin/hipcc-cpu", "bin/hipsim", "bin/hipify-cpp",
        "lib/hipcc-cpu", "lib/hipsim", "lib/hiplab", "lib/cmake/hipify-cpp",
        "share/bash-completion/completions/hiplab", "share/hiplab/solutions/harness"}) {
    copyTree(installed(path), joinPath(folder, path));
  }
  for (const char* name : {"LICENSE", "README.md", "third-party", "docs"}) {
    const std::string path = joinPath(kDocuments, name);
    copyTree(installed(path), joinPath(folder, path));
  }
  for (const std::string& name : listFolder(sharePath())) {
    if (!contains({"exercises", "solutions", "new-exercise"}, name))
      copyTree(sharePath(name), concat(folder, '/', kShare, '/', name));
  }
}

/// For hiplab doctor: the example of hiplab new, solved.
Files probeFiles() {
  const Exercise example = Exercise::load(sharePath("new-exercise"));
  json::Object manifest = JsonObject::read(joinPath(example.folder, "exercise.json")).raw();
  for (const char* key : {"goals", "hints", "partial_credit"}) manifest.erase(key);
  Files files = example.solutionFiles();
  files.merge(example.checkFiles());
  files["exercise.json"] = formatJson(std::move(manifest));
  return files;
}

/// The files that the manifest takes from elsewhere become the folder's own.
Files withoutSolution(const Exercise& exercise, std::size_t hints) {
  json::Object manifest = JsonObject::read(joinPath(exercise.folder, "exercise.json")).raw();
  for (const char* key : {"given", "solution"}) manifest.erase(key);
  Strings kept = exercise.hints;
  kept.resize(std::min(hints, kept.size()));
  manifest["hints"] = jsonArray(kept);
  Files files = exercise.starterFiles();
  files.merge(exercise.checkFiles());
  files["exercise.json"] = formatJson(std::move(manifest));
  return files;
}

bool needsSolution(const Exercise& exercise) {
  return exercise.checker == "output" || exercise.speed ||
         std::ranges::any_of(exercise.goals, &Goal::isRelative);
}

/// Adds the record to `files`, or else returns a warning.
std::string addRecord(const Exercise& exercise, CheckSettings settings, Files& files) try {
  if (!exercise.buildsProgram() || (!exercise.hasDefaultGoals && !needsSolution(exercise)))
    return "";
  settings.backend = judgingBackend(exercise, settings.backend);
  const std::string missing = missingRequirement(exercise, settings.backend);
  if (!missing.empty()) throw Error(missing);
  files[SolutionRecord::kPath] = SolutionRecord::make(exercise, settings);
  return "";
} catch (const Error& error) {
  const std::string cause = concat(exercise.name, ": its solution cannot be run here");
  if (needsSolution(exercise)) {
    throw Error(cause, ", and its check compares with it:\n", indent(error.what(), 2),
                "Mend that, or leave it out: --except ", exercise.name);
  }
  return concat(cause, ", so the default goals cannot give way to it: ", excerpt(error.what(), 1));
}

Files textFilesIn(const std::string& folder) {
  Files files;
  for (const std::string& path : listFiles(folder)) {
    std::string text = readFile(joinPath(folder, path), 1024 * kMegabyte);
    if (text.find('\0') == std::string::npos) files[path] = std::move(text);
  }
  return files;
}

/// A shared header may hold the heart of a tuned kernel, so only those stay that something uses.
void dropUnusedHeaders(const PackagePlan& plan, const std::string& share) {
  Files unused = textFilesIn(joinPath(share, "solutions/harness"));
  Strings users{"harness.h"};
  for (const auto& [path, text] : textFilesIn(share)) {
    if (!unused.contains(fileName(path))) users.push_back(text);
  }
  for (const Exercise* exercise : plan.exercises) {
    if (!exercise->hasSolution()) continue;
    for (const auto& [path, text] : exercise->solutionFiles()) users.push_back(text);
  }
  while (!users.empty()) {
    const std::string user = std::move(users.back());
    users.pop_back();
    std::erase_if(unused, [&](const auto& header) {
      if (contains(user, header.first)) users.push_back(header.second);
      return contains(user, header.first);
    });
  }
  for (const auto& [name, text] : unused) {
    for (const char* place : {"/solutions/harness/", "/include/"})
      removeAll(concat(share, place, name));
  }
}

/// Removes the documents that show a solution, and names the other files that do.
Strings findLeaks(const PackagePlan& plan, const std::string& folder) {
  std::map<std::string, std::set<std::string>> files;
  for (const auto& [path, text] : textFilesIn(joinPath(folder, "share")))
    files[joinPath("share", path)] = tellingLines(text);
  Strings warnings;
  for (const Exercise* exercise : plan.exercises) {
    const Lesson lesson(*exercise);
    Strings shownBy;
    for (const auto& [path, lines] : files) {
      if (!lesson.isShownBy(lines)) continue;
      if (isInside(path, kDocuments)) {
        removeAll(joinPath(folder, path));
      } else {
        shownBy.push_back(replaceAll(replaceAll(path, "share/hiplab/", ""), "exercises/", ""));
      }
    }
    if (shownBy.empty()) continue;
    warnings.push_back(
        concat(exercise->name, ": most of the lines that solve it are in ", join(shownBy, ", ")));
  }
  return warnings;
}

}  // namespace

Strings writePackage(const PackagePlan& plan, const std::string& folder) {
  const std::string share = joinPath(folder, kShare);
  Strings warnings(plan.exercises.size());
  ProgressBar progress(plan.exercises.size());
  std::mutex progressMutex;
  inParallel(plan.exercises.size(), plan.jobs, [&](std::size_t index) {
    const Exercise& exercise = *plan.exercises[index];
    Files files = withoutSolution(exercise, plan.hints);
    warnings[index] = addRecord(exercise, plan.settings, files);
    writeFiles(concat(share, "/exercises/", exercise.name), files);
    const std::scoped_lock lock(progressMutex);
    progress.advance();
  });
  std::erase(warnings, "");
  copyInstallation(folder);
  writeFiles(joinPath(share, "probe"), probeFiles());
  writeJson(joinPath(share, kWithheldMark), json::Object{{"format", 1}});
  dropUnusedHeaders(plan, share);
  append(warnings, findLeaks(plan, folder));
  return warnings;
}

}  // namespace hiplab
