#include "hipify/compiler/verify.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <array>
#include <set>

#include "hipify/project/files.h"
#include "hipify/source/failure.h"
#include "support/files.h"
#include "support/process.h"

namespace hipify {
namespace {

constexpr unsigned kTimeLimitSeconds = 1800;
// With these Clang, like nvcc, checks no unused template, and no kernel in the host's pass.
constexpr std::array<llvm::StringRef, 2> kLenientFlags{"-fdelayed-template-parsing",
                                                       "-fgpu-defer-diag"};

// The compiler reads the translations under the originals' names, so includes resolve as before.
std::string writeOverlay(const Overlay& overlay, const std::string& folder) {
  llvm::vfs::YAMLVFSWriter writer;
  writer.setUseExternalNames(false);
  int number = 0;
  for (const auto& [path, translation] : overlay) {
    const std::string copy = concat(folder, "/", std::to_string(number++));
    writeAtomically(copy, translation.text);
    writer.addFileMapping(path, copy);
  }
  std::string text;
  llvm::raw_string_ostream stream(text);
  writer.write(stream);
  writeAtomically(folder + "/overlay.yaml", text);
  return folder + "/overlay.yaml";
}

// hipcc hands its arguments to a shell, so they travel in a file.
std::string writeArguments(const std::vector<std::string>& arguments, const std::string& folder) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  for (const std::string& argument : arguments) {
    llvm::sys::printArg(stream, argument, true);
    stream << '\n';
  }
  writeAtomically(folder + "/arguments", text);
  return concat("@", folder, "/arguments");
}

class ErrorReader {
 public:
  ErrorReader(const std::string& main, const Overlay& overlay) : main_(main), overlay_(overlay) {}

  // An error inside a ROCm header is placed at its first note in the program's own files.
  void read(llvm::StringRef line) {
    const std::size_t error = std::min(line.find("error: "), line.size());
    const std::size_t mark = std::min(error, line.find("note: "));
    if (mark == line.size()) return;
    if (mark == error) {
      flush();
      if (line.contains("too many errors") || line.contains("failed to execute")) return;
      pending_ = line.substr(error + 7).rtrim().str();
    }
    llvm::StringRef where = line.take_front(mark);
    where.consume_back("fatal ");
    const auto [rest, columnText] = where.rtrim(": ").rsplit(':');
    const auto [path, lineText] = rest.rsplit(':');
    Position position;
    if (pending_.empty() || lineText.getAsInteger(10, position.line) ||
        columnText.getAsInteger(10, position.column))
      return;
    const auto file = overlay_.find(realPath(path.str()));
    if (file == overlay_.end()) return;
    const Lines lines(file->second.text);
    add(file->first, inputOffset(file->second.edits,
                                 lines.start(std::clamp(position.line, 1U, lines.count() + 1)) +
                                     position.column - 1));
  }

  void flush() {
    if (!pending_.empty()) add(main_, 0);
  }

  std::vector<CompileError> errors;

 private:
  // The host's pass and each target's repeat the same errors.
  void add(const std::string& path, std::uint32_t offset) {
    if (seen_.insert(concat(path, ":", std::to_string(offset), pending_)).second) {
      errors.push_back({path,
                        {"verify", Severity::error, offset, 1,
                         "the translation does not compile: " + pending_}});
    }
    pending_.clear();
  }

  const std::string& main_;
  const Overlay& overlay_;
  std::string pending_;
  std::set<std::string> seen_;
};

}  // namespace

std::vector<CompileError> verify(const std::string& realPath, const Overlay& overlay,
                                 std::vector<std::string> command, std::vector<std::string> flags,
                                 const std::vector<std::string>& targets) try {
  const hiplab::TemporaryFolder scratch;
  flags.insert(flags.end(),
               {"-ivfsoverlay", writeOverlay(overlay, scratch.path()), "-w",
                "-fno-color-diagnostics", "-fno-caret-diagnostics", "-x", "hip", realPath});
  for (const std::string& target : targets) command.push_back("--offload-arch=" + target);
  command.insert(command.end(), {"-O1", "-c", "-o", scratch.path() + "/object.o",
                                 writeArguments(flags, scratch.path())});
  const auto compile = [&] {
    return hiplab::run(
        {.command = command, .limits = {.seconds = kTimeLimitSeconds}, .mergeErrors = true});
  };

  const hiplab::Outcome outcome = compile();
  if (outcome.ok()) return {};

  ErrorReader reader(realPath, overlay);
  const llvm::StringRef text = outcome.out;
  for (const llvm::StringRef line : llvm::split(text, '\n')) reader.read(line);
  reader.flush();
  if (reader.errors.empty()) {
    throw Failure(realPath,
                  concat(command[0], " ", outcome.describe(),
                         " with no error of the source's: ", text.trim().take_back(400).str()),
                  "name a working HIP compiler with --hip-compiler");
  }
  for (const llvm::StringRef flag : kLenientFlags) command.push_back(flag.str());
  if (compile().ok()) {
    for (CompileError& error : reader.errors) {
      error.finding.help =
          concat("nvcc overlooks this in code that is never run; correct it, or add ",
                 llvm::join(kLenientFlags, " "), " to hipcc's flags");
    }
  }
  return std::move(reader.errors);
} catch (const hiplab::Error& error) {
  throw Failure("--verify", error.what(), "check TMPDIR, and your limit on processes");
}

}  // namespace hipify
