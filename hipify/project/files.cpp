#include "hipify/project/files.h"

#include <fcntl.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "hipify/source/failure.h"
#include "hipify/source/words.h"

namespace hipify {
namespace {

[[noreturn]] void refuseWrite(const std::string& path, int error) {
  const bool isFull = error == ENOSPC || error == EDQUOT || error == EFBIG;
  throw Failure(path, concat("cannot write the file: ", std::strerror(error)),
                isFull ? "free some space and run again" : "check the path and its permissions");
}

// Writes and closes. Returns 0 or an error number.
int fill(int descriptor, std::string_view text, bool durable) {
  int error = 0;
  while (!text.empty() && error == 0) {
    const ssize_t count = ::write(descriptor, text.data(), text.size());
    if (count < 0 && errno != EINTR) error = errno;
    text.remove_prefix(std::max<ssize_t>(count, 0));
  }
  if (error == 0 && durable && ::fsync(descriptor) != 0) error = errno;
  return ::close(descriptor) != 0 && error == 0 ? errno : error;
}

// A complete file beside its destination, which goes away unless it is published.
class Draft {
 public:
  Draft(const std::string& destination, std::string_view text, std::optional<Ownership> ownership,
        bool durable = false)
      : destination_(destination) {
    static std::atomic<unsigned> drafts = 0;
    static const std::string process = std::to_string(::getpid());
    const std::string folder = destination.substr(0, destination.rfind('/') + 1);
    int descriptor = -1;
    for (int attempt = 0; descriptor < 0; ++attempt) {
      path_ = concat(folder, ".hipify-", process, "-", std::to_string(drafts++), ".tmp");
      descriptor =
          ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, ownership ? 0600 : 0666);
      if (descriptor >= 0 || errno == EEXIST) continue;
      if (errno != ENOENT || attempt > 0) refuseWrite(destination, errno);
      if (const std::error_code error = llvm::sys::fs::create_directories(
              llvm::StringRef(folder).rtrim('/'), true, llvm::sys::fs::all_all)) {
        refuseWrite(destination, error.value());
      }
    }
    if (ownership) {
      // Only root may give a file away, but its group can often be kept.
      if (::fchown(descriptor, ownership->user, ownership->group) != 0)
        std::ignore = ::fchown(descriptor, -1, ownership->group);
      ::fchmod(descriptor, ownership->mode);
    }
    if (const int error = fill(descriptor, text, durable)) {
      ::unlink(path_.c_str());
      refuseWrite(destination, error);
    }
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    if (!path_.empty()) ::unlink(path_.c_str());
  }

  void publish() {
    if (::rename(path_.c_str(), destination_.c_str()) != 0) refuseWrite(destination_, errno);
    path_.clear();
  }

 private:
  std::string destination_;
  std::string path_;
};

bool holds(const std::string& path, std::string_view text) {
  const auto buffer = llvm::MemoryBuffer::getFile(path);
  return buffer && std::string_view((*buffer)->getBuffer()) == text;
}

void append(const std::string& path, std::string_view text) {
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (const int error = descriptor < 0 ? errno : fill(descriptor, text, false))
    refuseWrite(path, error);
}

Ownership ownershipOf(const std::string& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) refuseWrite(path, errno);
  return {status.st_mode & 07777, status.st_uid, status.st_gid};
}

}  // namespace

void writeAtomically(const std::string& path, std::string_view text,
                     std::optional<Ownership> ownership) {
  struct stat status{};
  if (::lstat(path.c_str(), &status) != 0) return Draft(path, text, ownership).publish();
  const bool isLink = S_ISLNK(status.st_mode);
  if (isLink && ::stat(path.c_str(), &status) != 0) refuseWrite(path, errno);
  // A device or a pipe cannot be replaced.
  if (!S_ISREG(status.st_mode) || path.starts_with("/dev/")) return append(path, text);
  Draft(isLink ? realPath(path) : path, text, ownershipOf(path)).publish();
}

std::string keepCopy(const std::string& path, std::string_view text, std::string_view suffix) {
  for (int number = 0;; ++number) {
    std::string copy = concat(path, suffix, number == 0 ? "" : concat(".", std::to_string(number)));
    // A link needs no space, and cannot replace a file.
    if (::link(realPath(path).c_str(), copy.c_str()) == 0 || holds(copy, text)) return copy;
    if (struct stat status{}; ::lstat(copy.c_str(), &status) != 0) {
      Draft(copy, text, ownershipOf(path), true).publish();
      return copy;
    }
  }
}

void replaceInPlace(const std::string& path, std::string_view original, std::string_view text,
                    bool backup) {
  const std::string real = realPath(path);
  if (::access(real.c_str(), W_OK) != 0) refuseWrite(path, errno);
  Draft draft(real, text, ownershipOf(real), !backup);
  if (backup) keepCopy(real, original, ".prehip");
  draft.publish();
}

std::string realPath(const std::string& path) {
  std::error_code error;
  const std::filesystem::path absolute = std::filesystem::absolute(path, error);
  const std::filesystem::path real = std::filesystem::weakly_canonical(absolute, error);
  std::string text = (error ? absolute.lexically_normal() : real).string();
  if (text.size() > 1 && text.ends_with('/')) text.pop_back();
  return text;
}

}  // namespace hipify
