// env: gives a shell a `hipcc`, and CMake a HIP compiler, where ROCm's cannot serve.
#include "workshop/check/build.h"
#include "workshop/check/stand_ins.h"
#include "workshop/commands/session.h"
#include "workshop/support/console.h"

namespace hiplab {
namespace {

std::string standInFolder(const Backend& backend) {
  const std::string name =
      concat("tools-", backend.kind, backend.isCpu() ? "" : '-' + backend.architecture);
  // A colon, as in gfx90a:xnack-, would split PATH.
  const std::string plain = replaceAll(name, ":", "-");
  if (const std::optional<Workspace> workspace = Workspace::around("."))
    return workspace->statePath(joinPath("build", plain));
  std::string cache = environmentVariable("XDG_CACHE_HOME");
  if (cache.empty()) cache = joinPath(environmentVariable("HOME"), ".cache");
  return absolutePath(concat(cache, "/hiplab/", plain));
}

void printExport(std::string_view name, std::string_view value) {
  printLine("export ", name, '=', shellQuote(value));
}

void printPath(const std::string& first) {
  Strings folders;
  if (!first.empty()) folders.push_back(first);
  for (const std::string& folder : split(environmentVariable("PATH"), ':')) {
    if (!contains(folders, folder)) folders.push_back(folder);
  }
  printExport("PATH", join(folders, ":"));
}

void useRealCompiler(const std::string& hipcc, const Backend& backend) {
  printPath(findProgram("hipcc").empty() ? parentPath(hipcc) : "");
  report("note", concat("hipcc is ", hipcc));
  if (backend.kind == "amd") return;
  report("note", concat("no AMD GPU is here to run its programs. For a hipcc whose programs run "
                        "here:\n  export HIPLAB_BACKEND=",
                        backend.kind, "\nand then repeat this command."));
}

void useStandIns(const Backend& backend) {
  if (backend.compiler.empty())
    throw Error("the compiler of the ", backend.kind, " back end is missing. Run: hiplab doctor");
  const std::string folder = standInFolder(backend);
  if (contains(folder, ":"))
    throw Error(folder, " has a colon, so it cannot be on PATH; rename it");
  writeStandIns(folder, backend, generalStandIn(backend));
  printPath(folder);
  if (environmentVariable("CMAKE_TOOLCHAIN_FILE").empty()) {
    printExport("CMAKE_TOOLCHAIN_FILE", toolchainFileIn(folder));
  } else {
    report("note", concat("CMAKE_TOOLCHAIN_FILE is yours, and stays. For HIP, it should include ",
                          toolchainFileIn(folder)));
  }
  if (backend.isCpu() && backend.architecture != cpuBackend().architecture)
    printExport("HIP_CPU_DEVICE", backend.architecture);
  report("note", concat("hipcc now builds for ", backend.describe(), " (", backend.reason, ')',
                        backend.isSimulator() ? ". Start its programs with hipsim." : ""));
}

int env(const Arguments& arguments) {
  const std::string flag = arguments.value(kBackendOption.name);
  const Backend backend = chooseBackend(flag, arguments.value(kArchOption.name));
  const std::string asked = flag.empty() ? environmentVariable("HIPLAB_BACKEND") : flag;
  const std::string hipcc = findGpuCompiler("amd");
  if (!hipcc.empty() && contains({"", "auto", "amd"}, asked)) {
    useRealCompiler(hipcc, backend);
  } else {
    useStandIns(backend);
  }
  return kExitPassed;
}

}  // namespace

Command envCommand() {
  return {"env",
          "",
          "Print the settings that give a shell a hipcc: eval \"$(hiplab env)\"",
          {kBackendOption, kArchOption},
          env};
}

}  // namespace hiplab
