#include "hipify/project/inputs.h"

#include <fnmatch.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <sys/stat.h>

#include <algorithm>
#include <unordered_set>

#include "hipify/build_files/build_files.h"
#include "hipify/source/failure.h"
#include "hipify/source/source.h"
#include "hipify/source/words.h"

namespace hipify {
namespace {

std::string nameOf(const std::string& path) {
  return llvm::sys::path::filename(llvm::StringRef(path).rtrim('/')).str();
}

std::string below(const std::string& folder, const std::string& name) {
  return concat(folder, folder.empty() || folder.ends_with('/') ? "" : "/", name);
}

// Its owner can always write to a copy.
Ownership ownershipOfCopy(const struct stat& status) {
  return {S_ISDIR(status.st_mode) ? (status.st_mode & 07777) | S_IRWXU
                                  : (status.st_mode & 0777) | S_IWUSR,
          status.st_uid, status.st_gid};
}

class Exclusions {
 public:
  explicit Exclusions(const std::vector<std::string>& patterns) {
    for (const std::string& pattern : patterns) {
      patterns_.push_back(llvm::StringRef(pattern).rtrim('/').str());
      realPaths_.insert(realPath(pattern));
    }
  }

  [[nodiscard]] bool cover(const Input& input) const {
    return realPaths_.contains(input.realPath) ||
           std::ranges::any_of(patterns_, [&](const std::string& pattern) {
             return ::fnmatch(pattern.c_str(), nameOf(input.path).c_str(), 0) == 0 ||
                    ::fnmatch(concat("*/", pattern).c_str(), input.realPath.c_str(), 0) == 0;
           });
  }

 private:
  std::vector<std::string> patterns_;
  std::unordered_set<std::string> realPaths_;
};

class Walker {
 public:
  explicit Walker(const Selection& selection)
      : selection_(selection),
        folders_(selection.excludedFolders),
        files_(selection.excludedFiles),
        outputFolder_(selection.outputFolder.empty() ? "" : realPath(selection.outputFolder)) {}

  void addArgument(const std::string& path) {
    Input input{path, path == "-" ? path : realPath(path)};
    struct stat status{};
    if (::stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode)) {
      if (selection_.paths.size() > 1) input.output = nameOf(input.realPath);
      input.ownership = ownershipOfCopy(status);
      return addFolder(input);
    }
    // A file that is named is translated whatever its name.
    input.kind = kindOf(path) == FileKind::other ? FileKind::source : kindOf(path);
    input.output = nameOf(path) + (input.kind == FileKind::source ? ".hip" : "");
    input.bytes = status.st_size;
    for (std::string folder = path;
         llvm::sys::path::has_parent_path(folder) && !selection_.excludedFolders.empty();) {
      folder = llvm::sys::path::parent_path(folder).str();
      if (folders_.cover({folder, realPath(folder)})) return;
    }
    addFile(std::move(input));
  }

  std::vector<Input> inputs;

 private:
  void addFile(Input input) {
    const bool copiesTree = !outputFolder_.empty();
    if (files_.cover(input)) return;
    input.depth = ancestors_.size();
    if (copiesTree || seen_.insert(input.realPath).second) inputs.push_back(std::move(input));
  }

  void addFolder(Input folder) {
    if (folders_.cover(folder) || std::ranges::count(ancestors_, folder.realPath) != 0) return;
    std::error_code error;
    std::vector<std::string> names;
    for (llvm::sys::fs::directory_iterator entry(folder.path, error, false), end;
         !error && entry != end; entry.increment(error)) {
      names.push_back(nameOf(entry->path()));
    }
    folder.kind = FileKind::folder;
    if (error)
      folder.failure = Failure(folder.path, "cannot read the folder: " + error.message(),
                               "check its permissions, or leave it out with -exclude-dirs")
                           .what();
    if (error || !outputFolder_.empty()) inputs.push_back(folder);
    std::ranges::sort(names);
    ancestors_.push_back(folder.realPath);
    for (const std::string& name : names) {
      if (!isOneOf(name, {".git", ".hg", ".svn"}))
        addEntry({below(folder.path, name), below(folder.realPath, name),
                  below(folder.output, name), kindOf(name)});
    }
    ancestors_.pop_back();
  }

  void addEntry(Input entry) {
    struct stat status{};
    if (::lstat(entry.path.c_str(), &status) == 0 && S_ISLNK(status.st_mode)) {
      if (!selection_.followLinks) return;
      entry.realPath = realPath(entry.path);
      entry.ownership = ownershipOfCopy(status);
      const bool dangles = ::stat(entry.path.c_str(), &status) != 0;
      if (!outputFolder_.empty() &&
          (dangles || std::ranges::count(ancestors_, entry.realPath) != 0))
        entry.kind = FileKind::link;
      // A source that cannot be reached is reported when it is read.
      if (dangles || entry.kind == FileKind::link) return addFile(std::move(entry));
    }
    entry.bytes = status.st_size;
    entry.ownership = ownershipOfCopy(status);
    if (S_ISDIR(status.st_mode) && entry.realPath != outputFolder_) {
      addFolder(std::move(entry));
    } else if (S_ISREG(status.st_mode)) {
      addFile(std::move(entry));
    }
  }

  const Selection& selection_;
  Exclusions folders_;
  Exclusions files_;
  std::string outputFolder_;
  std::vector<std::string> ancestors_;  // A link to one of these is a loop.
  std::unordered_set<std::string> seen_;
};

}  // namespace

FileKind kindOf(const std::string& path) {
  const std::string name = nameOf(path);
  if (isSourcePath(name)) return FileKind::source;
  return isBuildPath(name) ? FileKind::buildFile : FileKind::other;
}

std::vector<Input> findInputs(const Selection& selection) {
  Walker walker(selection);
  for (const std::string& path : selection.paths) walker.addArgument(path);
  return std::move(walker.inputs);
}

}  // namespace hipify
