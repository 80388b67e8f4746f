#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "support/text.h"

// Paths are plain strings. Each function that can fail throws an `Error` that names the path.
namespace hiplab {

/// Contents by relative path.
using Files = std::map<std::string, std::string>;

std::string joinPath(std::string_view folder, std::string_view name);
std::string parentPath(std::string_view path);
std::string fileName(std::string_view path);
/// From the last dot of the file name on, in lower case.
std::string extension(std::string_view path);
/// Absolute, with symbolic links resolved as far as the path exists.
std::string absolutePath(const std::string& path);
/// Relative to the current folder where that is shorter.
std::string displayPath(const std::string& path);
/// Whether `path` is `folder` or lies in it; both must be absolute.
bool isInside(std::string_view path, std::string_view folder);

bool isFile(const std::string& path);
bool isFolder(const std::string& path);
bool isLink(const std::string& path);
/// The sorted names in a folder; none if it does not exist.
Strings listFolder(const std::string& folder);
/// The sorted relative paths of the regular files below a folder. Links to folders are left out.
Strings listFiles(const std::string& folder);
/// The space that a folder's contents take, with a block for each entry.
std::uint64_t folderBytes(const std::string& folder);

inline constexpr std::uint64_t kMegabyte = 1U << 20;
/// Refuses anything but a regular file within the limit.
std::string readFile(const std::string& path, std::uint64_t limit = 64 * kMegabyte);
/// Writes atomically, and makes the folders on the way.
void writeFile(const std::string& path, std::string_view contents, bool executable = false);
/// Files that start with `#!` become executable.
void writeFiles(const std::string& folder, const Files& files);
void makeFolders(const std::string& folder);
void removeAll(const std::string& path);

/// A private folder that is removed with its contents.
class TemporaryFolder {
 public:
  /// In `parent`, or else in the system's folder for temporary files.
  explicit TemporaryFolder(const std::string& parent = "");
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string operator/(std::string_view name) const { return joinPath(path_, name); }

 private:
  std::string path_;
};

/// Waits for other holders of the same lock. A file system without locks gives no protection.
class FileLock {
 public:
  explicit FileLock(const std::string& path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  int descriptor_;
};

}  // namespace hiplab
