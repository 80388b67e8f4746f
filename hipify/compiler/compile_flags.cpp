#include "hipify/compiler/compile_flags.h"

#include <clang/Tooling/JSONCompilationDatabase.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/StringSaver.h>

#include "hipify/project/files.h"
#include "hipify/source/failure.h"
#include "hipify/source/lines.h"
#include "hipify/source/words.h"
#include "support/nvcc_flags.h"

namespace hipify {
namespace {

std::string inFolder(const std::string& folder, llvm::StringRef path) {
  return realPath(path.starts_with("/") ? path.str() : concat(folder, "/", path.str()));
}

std::vector<std::string> wordsOfFile(const std::string& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path);
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  if (buffer) llvm::cl::TokenizeGNUCommandLine((*buffer)->getBuffer(), saver, words);
  return {words.begin(), words.end()};
}

void addMeaningful(const std::vector<std::string>& words, const std::string& folder,
                   std::vector<std::string>& flags, bool nested = false) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    llvm::StringRef word = words[i];
    const auto value = [&]() -> llvm::StringRef {
      word.consume_front("=");
      return word.empty() && i + 1 < words.size() ? llvm::StringRef(words[++i]) : word;
    };
    std::string usualSpelling;
    if (const hiplab::NvccFlag* flag = hiplab::findNvccFlag(word.split('=').first);
        flag && flag->role == hiplab::NvccFlag::Role::preprocessor) {
      usualSpelling = flag->hipWith(word.split('=').second);
      word = usualSpelling;
    }
    if (word.consume_front("-I") || word.consume_front("-isystem") ||
        word.consume_front("-iquote")) {
      // The toolkit's headers are not the program's own.
      const std::string path = inFolder(folder, value());
      if (!llvm::sys::fs::exists(path + "/cuda_runtime.h")) flags.push_back("-I" + path);
    } else if (word.consume_front("-D")) {
      flags.push_back("-D" + value().str());
    } else if (word.consume_front("-U")) {
      flags.push_back("-U" + value().str());
    } else if (word.consume_front("-std") || word.consume_front("--std")) {
      if (const llvm::StringRef standard = value();
          standard.contains("++") && !standard.starts_with("lib"))
        flags.push_back("-std=" + standard.str());
    } else if (word.consume_front("-include")) {
      flags.push_back("--include=" + inFolder(folder, value()));
    } else if (!nested && word.consume_front("@")) {
      addMeaningful(wordsOfFile(inFolder(folder, value())), folder, flags, true);
    }
  }
}

}  // namespace

CompileFlags::CompileFlags(const Toolchain& toolchain) {
  addMeaningful(toolchain.flags, ".", common_);
  if (toolchain.buildFolder.empty()) return;
  const std::string path =
      toolchain.buildFolder +
      (llvm::sys::fs::is_directory(toolchain.buildFolder) ? "/compile_commands.json" : "");
  const auto buffer = llvm::MemoryBuffer::getFile(path);
  std::string error = buffer ? "" : buffer.getError().message();
  llvm::StringRef text = buffer ? (*buffer)->getBuffer() : "";
  text.consume_front(kByteOrderMark);
  const auto database = buffer ? clang::tooling::JSONCompilationDatabase::loadFromBuffer(
                                     text, error, clang::tooling::JSONCommandLineSyntax::Gnu)
                               : nullptr;
  if (!database)
    throw Failure(path, "cannot read the compilation database: " + error,
                  "write one with cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, or with bear");
  for (const clang::tooling::CompileCommand& command : database->getAllCompileCommands()) {
    const auto [entry, isNew] = files_.try_emplace(inFolder(command.Directory, command.Filename));
    if (isNew) addMeaningful(command.CommandLine, command.Directory, entry->second);
  }
}

std::vector<std::string> CompileFlags::of(const std::string& realPath) const {
  std::vector<std::string> flags{"-std=c++17"};
  if (!files_.empty()) {
    auto nearest = files_.lower_bound(realPath);
    const auto shared = [&](const std::string& other) {
      return std::ranges::mismatch(realPath, other).in1;
    };
    if (nearest == files_.end() ||
        (nearest != files_.begin() && shared(std::prev(nearest)->first) > shared(nearest->first)))
      --nearest;
    flags.insert(flags.end(), nearest->second.begin(), nearest->second.end());
  }
  flags.insert(flags.end(), common_.begin(), common_.end());
  return flags;
}

std::vector<std::string> CompileFlags::forParse(const std::string& realPath) const {
  std::vector<std::string> flags = of(realPath);
  std::erase_if(flags, [](const std::string& flag) {
    return flag.starts_with("-I") || flag.starts_with("--include=");
  });
  return flags;
}

std::vector<std::string> CompileFlags::includeFolders() const {
  std::vector<std::string> folders;
  const auto add = [&](const std::vector<std::string>& flags) {
    for (const std::string& flag : flags) {
      if (flag.starts_with("-I") && !llvm::is_contained(folders, flag.substr(2)))
        folders.push_back(flag.substr(2));
    }
  };
  add(common_);
  for (const auto& [path, flags] : files_) add(flags);
  return folders;
}

}  // namespace hipify
