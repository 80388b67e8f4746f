#include "hipify/compiler/toolchain.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

#include "hipify/project/files.h"

namespace hipify {
namespace {

std::string variable(const char* name) { return llvm::sys::Process::GetEnv(name).value_or(""); }

std::string programPath(const std::string& name) {
  const auto found = llvm::sys::findProgramByName(name);
  return found ? *found : "";
}

// The folder above the bin/ that holds a program.
std::string prefixOf(const std::string& program) {
  return program.empty()
             ? ""
             : llvm::sys::path::parent_path(llvm::sys::path::parent_path(realPath(program))).str();
}

// A folder that the user names is the only one tried.
std::string firstWith(const std::string& file, const std::string& named,
                      const std::vector<std::string>& usual) {
  for (const std::string& folder : named.empty() ? usual : std::vector{named}) {
    if (!folder.empty() && llvm::sys::fs::exists(llvm::Twine(folder) + "/" + file)) return folder;
  }
  return {};
}

std::string findRocm(const Toolchain& toolchain) {
  return firstWith("include/hip/hip_runtime.h", toolchain.rocmPath,
                   {variable("ROCM_PATH"), variable("HIP_PATH"), prefixOf(programPath("hipcc")),
                    "/opt/rocm", "/usr"});
}

std::vector<std::string> rocmFlags(const std::string& rocm) {
  // ROCm 6 reads a macro that Clang 22 no longer defines.
  std::vector<std::string> flags{"--rocm-path=" + rocm, "-D__AMDGCN_WAVEFRONT_SIZE=64"};
  if (rocm != "/usr") flags.insert(flags.end(), {"-isystem", rocm + "/include"});
  return flags;
}

}  // namespace

std::vector<std::string> findHipCompiler(const Toolchain& toolchain) {
  const std::string named =
      toolchain.hipCompiler.empty() ? variable("HIPCXX") : toolchain.hipCompiler;
  if (!named.empty()) {
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(named, words);
    std::vector<std::string> command(words.begin(), words.end());
    if (!command.empty()) command[0] = programPath(command[0]);
    return command.empty() || !llvm::sys::fs::can_execute(command[0]) ? std::vector<std::string>()
                                                                      : command;
  }
  const std::string rocm = findRocm(toolchain);
  if (rocm.empty()) return {};
  if (llvm::sys::fs::can_execute(rocm + "/bin/hipcc")) return {rocm + "/bin/hipcc"};
  for (const std::string& name :
       {rocm + "/bin/amdclang++", "clang++-" + std::to_string(LLVM_VERSION_MAJOR),
        std::string("clang++")}) {
    if (!llvm::sys::fs::can_execute(programPath(name))) continue;
    std::vector<std::string> command = rocmFlags(rocm);
    command.insert(command.begin(), {programPath(name), "-nogpulib"});
    return command;
  }
  return {};
}

}  // namespace hipify
