#include "hipify/project/output_tree.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/xxhash.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "hipify/project/files.h"
#include "hipify/source/failure.h"
#include "hipify/source/words.h"

namespace hipify {
namespace {

// Each line of the record is this version, then two hashes. A later line overrules an earlier one.
constexpr llvm::StringRef kVersion = "1 ";

std::uint64_t hashOf(std::string_view text) { return llvm::xxh3_64bits(llvm::StringRef(text)); }

std::string recordPathOf(const std::string& folder) {
  llvm::SmallString<128> cache;
  if (!llvm::sys::path::cache_directory(cache)) return {};
  return concat(cache.str(), "/hipify-cpp/outputs/", llvm::utohexstr(hashOf(realPath(folder))));
}

}  // namespace

OutputTree::OutputTree(std::string folder)
    : folder_(std::move(folder)), recordPath_(recordPathOf(folder_)) {
  if (!llvm::sys::fs::exists(folder_)) ::unlink(recordPath_.c_str());
  const auto record = llvm::MemoryBuffer::getFile(recordPath_);
  for (llvm::StringRef line : llvm::split(record ? (*record)->getBuffer() : "", '\n')) {
    std::uint64_t path = 0;
    std::uint64_t text = 0;
    if (line.consume_front(kVersion) && !line.consumeInteger(16, path) &&
        !line.trim().getAsInteger(16, text))
      written_[path] = text;
  }
}

void OutputTree::mirror(const Input& input) const {
  namespace fs = std::filesystem;
  const std::string path = concat(folder_, "/", input.output);
  std::error_code error;
  if (fs::exists(fs::symlink_status(path, error))) return;
  if (input.kind == FileKind::link) {
    fs::copy_symlink(input.path, path, error);
  } else if (fs::create_directories(path, error); !error) {
    ::chmod(path.c_str(), input.ownership->mode);
  }
  if (error)
    throw Failure(path, "cannot make it: " + error.message(), "check the path and its permissions");
  // Only root may give a file away.
  std::ignore = ::lchown(path.c_str(), input.ownership->user, input.ownership->group);
}

std::string OutputTree::write(const Input& input, std::string_view text) {
  const std::string path = concat(folder_, "/", input.output);
  const auto file = llvm::MemoryBuffer::getFile(path, false, false);
  const std::string_view present = file ? (*file)->getBuffer() : "";
  const auto last = written_.find(hashOf(input.output));
  std::string note;
  if (file && present != text && last == written_.end()) {
    note = concat(path, ": note: this file was there already, and is kept as ",
                  keepCopy(path, present, ".old"));
  } else if (file && present != text && last->second != hashOf(present)) {
    if (last->second == hashOf(text))
      return concat(path, ": note: this file was edited by hand, and is left as it is");
    writeAtomically(path + ".new", text, input.ownership);
    throw Failure(path, "this file was edited by hand, and its input has changed too",
                  concat("merge ", path, ".new into it, or delete it and run again"));
  }
  writeAtomically(path, text, input.ownership);
  if (last == written_.end() || last->second != hashOf(text)) {
    const std::scoped_lock lock(mutex_);
    newRecords_ += concat(kVersion, llvm::utohexstr(hashOf(input.output)), " ",
                          llvm::utohexstr(hashOf(text)), "\n");
  }
  return note;
}

// By appending, so that the jobs of a parallel build can share one folder.
void OutputTree::finish() const {
  if (newRecords_.empty() ||
      llvm::sys::fs::create_directories(llvm::sys::path::parent_path(recordPath_)))
    return;
  std::error_code error;
  llvm::raw_fd_ostream record(recordPath_, error, llvm::sys::fs::OF_Append);
  if (error) return;
  record.SetUnbuffered();
  record << newRecords_;
  record.clear_error();
}

}  // namespace hipify
