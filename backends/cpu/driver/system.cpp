#include "backends/cpu/driver/system.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Signals.h>
#include <llvm/Support/raw_ostream.h>

namespace hipcc_cpu {

namespace fs = llvm::sys::fs;

bool exists(const std::string& path) { return fs::exists(path); }
bool isSameFile(const std::string& a, const std::string& b) { return fs::equivalent(a, b); }

std::string readFile(const std::string& path) {
  const auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer) refuse("cannot read " + path + ": " + buffer.getError().message());
  return (*buffer)->getBuffer().str();
}

void writeFile(const std::string& path, const std::string& text) {
  llvm::Error error = llvm::writeToOutput(path, [&](llvm::raw_ostream& stream) {
    stream << text;
    return llvm::Error::success();
  });
  if (error) refuse("cannot write " + llvm::toString(std::move(error)));
}

std::string installPrefix() {
  static int anchor = 0;
  const std::string program = fs::getMainExecutable("hipcc-cpu", &anchor);
  return llvm::sys::path::parent_path(llvm::sys::path::parent_path(program)).str();
}

Scratch::Scratch() {
  llvm::SmallString<128> path;
  if (const std::error_code error = fs::createUniqueDirectory("hipcc-cpu", path)) {
    refuse("cannot make a temporary folder: " + error.message() + "; set TMPDIR to a writable one");
  }
  folder_ = path.str();
}

Scratch::~Scratch() {
  [[maybe_unused]] const std::error_code ignored = fs::remove_directories(folder_);
}

std::string Scratch::newFile(const std::string& extension) {
  std::string path = folder_ + '/' + std::to_string(++files_) + extension;
  llvm::sys::RemoveFileOnSignal(path);
  return path;
}

Outcome run(const Words& command, Capture capture) {
  const bool wantsBoth = capture == Capture::Both;
  const hiplab::Outcome outcome =
      hiplab::run({.command = command, .limits = {.outputBytes = 0}, .mergeErrors = wantsBoth});
  if (outcome.end != hiplab::Outcome::End::kExited)
    return {false, "hipcc-cpu: error: " + command[0] + ' ' + outcome.describe() + '\n'};
  if (!wantsBoth) llvm::outs() << outcome.out;
  llvm::outs().flush();
  return {outcome.ok(), wantsBoth ? outcome.out : outcome.err};
}

}  // namespace hipcc_cpu
