#include "support/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <filesystem>

namespace hiplab {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kBlockBytes = 4096;

/// Visits what lies below `folder`, which may be changing meanwhile.
template <typename Visit>
void walk(const std::string& folder, const Visit& visit) {
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                              error);
       !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    visit(*entry);
  }
}

bool writeAll(int descriptor, std::string_view contents) {
  while (!contents.empty()) {
    const ssize_t written = ::write(descriptor, contents.data(), contents.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) contents.remove_prefix(written);
  }
  return true;
}

}  // namespace

std::string joinPath(std::string_view folder, std::string_view name) {
  if (folder.empty() || name.starts_with('/')) return std::string(name);
  return concat(folder, folder.ends_with('/') ? "" : "/", name);
}

std::string parentPath(std::string_view path) { return fs::path(path).parent_path(); }

std::string fileName(std::string_view path) { return fs::path(path).filename(); }

std::string extension(std::string_view path) {
  return lowerCase(fs::path(path).extension().native());
}

std::string absolutePath(const std::string& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path.empty() ? "." : path, error);
  std::string result = error ? fs::path() : fs::weakly_canonical(absolute, error);
  if (error) throw Error(path, ": ", error.message());
  if (result.size() > 1 && result.ends_with('/')) result.pop_back();
  return result;
}

std::string displayPath(const std::string& path) {
  std::error_code error;
  const std::string relative = fs::relative(path, error);
  return error || relative.empty() || relative.size() > path.size() ? path : relative;
}

bool isInside(std::string_view path, std::string_view folder) {
  return path == folder || path.starts_with(joinPath(folder, ""));
}

bool isFile(const std::string& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

bool isFolder(const std::string& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

bool isLink(const std::string& path) {
  std::error_code error;
  return fs::is_symlink(path, error);
}

Strings listFolder(const std::string& folder) {
  Strings names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  std::ranges::sort(names);
  return names;
}

Strings listFiles(const std::string& folder) {
  Strings paths;
  walk(folder, [&](const fs::directory_entry& entry) {
    if (isFile(entry.path())) paths.push_back(entry.path().lexically_relative(folder));
  });
  std::ranges::sort(paths);
  return paths;
}

std::uint64_t folderBytes(const std::string& folder) {
  std::uint64_t bytes = 0;
  walk(folder, [&](const fs::directory_entry& entry) {
    struct stat status{};
    if (::lstat(entry.path().c_str(), &status) == 0) {
      bytes += std::max<std::uint64_t>(status.st_blocks * 512, kBlockBytes);
    }
  });
  return bytes;
}

std::string readFile(const std::string& path, std::uint64_t limit) {
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) throw Error(path, ": cannot read it: ", std::strerror(errno));
  struct stat status{};
  std::string contents;
  std::string problem;
  if (::fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
    problem = S_ISDIR(status.st_mode) ? "it is a folder; name a file" : "it is not a regular file";
  }
  std::array<char, 65536> buffer;
  while (problem.empty()) {
    const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
    if (count == 0) break;
    if (count > 0) contents.append(buffer.data(), count);
    if (count < 0 && errno != EINTR) problem = std::strerror(errno);
    if (std::max<std::uint64_t>(contents.size(), status.st_size) > limit) {
      problem = concat("it is larger than the limit of ", 1.0 * limit / kMegabyte, " MB");
    }
  }
  ::close(descriptor);
  if (!problem.empty()) throw Error(path, ": cannot read it: ", problem);
  return contents;
}

void writeFile(const std::string& path, std::string_view contents, bool executable) {
  static std::atomic<unsigned> serial;
  const std::string folder = parentPath(path);
  makeFolders(folder);
  const std::string draft = joinPath(
      folder, concat(".draft-", std::hash<std::string>()(path), '-', ::getpid(), '-', serial++));
  ::unlink(draft.c_str());
  const int descriptor =
      ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, executable ? 0777 : 0666);
  bool written = descriptor >= 0 && writeAll(descriptor, contents);
  if (descriptor >= 0 && ::close(descriptor) != 0) written = false;
  if (!written || std::rename(draft.c_str(), path.c_str()) != 0) {
    const std::string cause = std::strerror(errno);
    ::unlink(draft.c_str());
    throw Error(path, ": cannot write it: ", cause);
  }
}

void writeFiles(const std::string& folder, const Files& files) {
  makeFolders(folder);
  for (const auto& [path, contents] : files) {
    writeFile(joinPath(folder, path), contents, contents.starts_with("#!"));
  }
}

void makeFolders(const std::string& folder) {
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error) throw Error(folder, ": cannot make this folder: ", error.message());
}

void removeAll(const std::string& path) {
  std::error_code error;
  fs::remove_all(path, error);
  if (!error || isLink(path)) return;
  // A program may have left folders that their owner cannot enter.
  fs::permissions(path, fs::perms::owner_all, error);
  for (const std::string& name : listFolder(path)) removeAll(joinPath(path, name));
  fs::remove(path, error);
}

TemporaryFolder::TemporaryFolder(const std::string& parent) {
  const char* system = std::getenv("TMPDIR");
  const std::string folder = !parent.empty()                         ? parent
                             : system != nullptr && isFolder(system) ? system
                                                                     : "/tmp";
  makeFolders(folder);
  path_ = joinPath(absolutePath(folder), "hiplab-XXXXXX");
  if (::mkdtemp(path_.data()) == nullptr) {
    throw Error(folder, ": cannot make a temporary folder there: ", std::strerror(errno));
  }
}

TemporaryFolder::~TemporaryFolder() { removeAll(path_); }

FileLock::FileLock(const std::string& path)
    : descriptor_(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  if (descriptor_ >= 0) ::flock(descriptor_, LOCK_EX);
}

FileLock::~FileLock() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

}  // namespace hiplab
