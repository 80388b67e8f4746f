#include <fcntl.h>
#include <llvm/Support/Path.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "hipify/source/failure.h"
#include "hipify/source/source.h"
#include "hipify/source/words.h"

namespace hipify {
namespace {

[[noreturn]] void refuseSize(const std::string& path) {
  throw Failure(
      path, concat("the file is larger than ", std::to_string(kMaxSourceBytes / 1000000), " MB"),
      "split it, or leave it out with -exclude-files");
}

[[noreturn]] void refuseUnreadable(const std::string& path) {
  const int error = errno;
  throw Failure(path, concat("cannot read the file: ", std::strerror(error)),
                error == EACCES  ? "give yourself read permission"
                : error == ELOOP ? "remove the symbolic link that leads back to itself"
                                 : "check the path");
}

void refuseUnlessText(const std::string& path, std::string_view text) {
  const std::size_t nul = text.find('\0');
  const bool marked = text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
  if (marked || (nul < 2 && text.size() > 3 && text[nul + 2] == '\0' && text[nul + 1] != '\0')) {
    throw Failure(path + ":1:1",
                  "the file is UTF-16 or UTF-32, which compilers for HIP do not read",
                  "save it as UTF-8, for example with `iconv -f UTF-16 -t UTF-8`");
  }
  if (nul != std::string_view::npos) {
    throw Failure(place(path, Lines(text).position(nul)), "a NUL byte: this is not a text file",
                  "name a source file, or leave this one out with -exclude-files");
  }
}

std::string extensionOf(std::string_view path) { return llvm::sys::path::extension(path).lower(); }

// Closes a file descriptor.
struct Closer {
  int descriptor;
  ~Closer() { ::close(descriptor); }
};

}  // namespace

std::string readSourceText(const std::string& path) {
  const Closer file{path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
  struct stat status{};
  if (file.descriptor < 0 || ::fstat(file.descriptor, &status) != 0) refuseUnreadable(path);
  if (static_cast<std::size_t>(status.st_size) > kMaxSourceBytes) refuseSize(path);

  // A pipe has no size, so read until the end.
  std::string text(status.st_size + 1, '\0');
  std::size_t filled = 0;
  for (;;) {
    if (filled > kMaxSourceBytes) refuseSize(path);
    if (filled == text.size()) text.resize(std::min(2 * filled + 4096, kMaxSourceBytes + 1));
    const ssize_t count = ::read(file.descriptor, text.data() + filled, text.size() - filled);
    if (count < 0 && errno != EINTR) refuseUnreadable(path);
    filled += std::max<ssize_t>(count, 0);
    if (count == 0 || (S_ISREG(status.st_mode) && filled == text.size() - 1)) break;
  }
  text.resize(filled);
  refuseUnlessText(path, text);
  return text;
}

bool isCudaPath(std::string_view path) {
  return isOneOf(extensionOf(path), {".cu", ".cuh", ".cuinl"});
}

bool isCompiledPath(std::string_view path) {
  return isOneOf(extensionOf(path), {".cu", ".hip", ".c", ".cc", ".cpp", ".cxx", ".c++"});
}

bool isSourcePath(std::string_view path) {
  return isCudaPath(path) ||
         isOneOf(extensionOf(path), {".c", ".cc", ".cpp", ".cxx", ".c++", ".h", ".hh", ".hpp",
                                     ".hxx", ".inl", ".inc", ".ipp", ".tpp", ".tcc", ".hip"});
}

}  // namespace hipify
