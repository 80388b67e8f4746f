#include "workshop/check/backend.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "support/files.h"
#include "support/process.h"
#include "workshop/course/installation.h"

namespace hiplab {
namespace {

/// The words of a variable.
Strings commandFrom(const char* variable) {
  Strings words = split(environmentVariable(variable), ' ');
  std::erase(words, "");
  return words;
}

/// What a tool prints, or nothing if it is missing or fails.
Strings outputOf(const Strings& command) {
  if (findProgram(command[0]).empty()) return {};
  const Outcome outcome = run({.command = command, .limits = {.seconds = 20}});
  return outcome.ok() ? lines(printable(outcome.out)) : Strings();
}

/// A scheduler hides every GPU from a job without one by setting such a variable to nothing.
bool hidesAll(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && contains({"", "-1", "NoDevFiles"}, value);
}

std::string findVendorTool(const std::string& kind, const std::string& name) {
  const bool amd = kind == "amd";
  std::string found = findProgram(name);
  for (const std::string& home : {environmentVariable(amd ? "ROCM_PATH" : "CUDA_HOME"),
                                  std::string(amd ? "/opt/rocm" : "/usr/local/cuda")}) {
    if (found.empty() && !home.empty()) found = findProgram(concat(home, "/bin/", name));
  }
  return found;
}

Strings launcher() {
  const Strings chosen = commandFrom("HIPLAB_LAUNCHER");
  return chosen.empty() ? Strings{"mpirun", "-n", "{ranks}"} : chosen;
}

Backend gpuBackend(const std::string& kind, const std::string& architecture, const Strings& gpus) {
  Backend backend{kind, architecture, commandFrom("HIPLAB_COMPILER"), launcher()};
  if (backend.architecture.empty() && !gpus.empty()) backend.architecture = gpus[0];
  if (backend.compiler.empty() && !findGpuCompiler(kind).empty()) {
    backend.compiler = {findGpuCompiler(kind)};
  }
  return backend;
}

Backend detectBackend(const std::string& architecture) {
  std::string reason = "no GPU was found";
  for (const std::string kind : {"amd", "nvidia"}) {
    const Strings gpus = kind == "amd" ? amdGpus() : nvidiaGpus();
    if (gpus.empty()) continue;
    Backend backend = gpuBackend(kind, architecture, gpus);
    backend.reason = concat(counted(gpus.size(), "GPU"), " found");
    if (!backend.compiler.empty()) return backend;
    reason = concat("a GPU is here, but ", kind == "amd" ? "hipcc" : "nvcc", " is not on PATH");
  }
  Backend backend = cpuBackend(architecture);
  backend.reason = reason;
  return backend;
}

}  // namespace

std::string Backend::describe() const {
  return concat(kind, isCpu() ? ", as " : ", ", architecture);
}

Strings amdGpus() {
  if (hidesAll("ROCR_VISIBLE_DEVICES") || hidesAll("HIP_VISIBLE_DEVICES")) return {};
  Strings gpus;
  for (const std::string& line : outputOf({"rocminfo"})) {
    if (!trim(line).starts_with("Name:")) continue;
    const std::string_view name = trim(trim(line).substr(5));
    if (name.starts_with("gfx")) gpus.emplace_back(name);
  }
  for (const char* tool : {"amdgpu-arch", "rocm_agent_enumerator"}) {
    if (!gpus.empty() || ::access("/dev/kfd", R_OK | W_OK) != 0) break;
    gpus = outputOf({tool});
    std::erase_if(gpus, [](const auto& gpu) { return !gpu.starts_with("gfx") || gpu == "gfx000"; });
  }
  return gpus;
}

Strings nvidiaGpus() {
  if (hidesAll("CUDA_VISIBLE_DEVICES")) return {};
  Strings gpus;
  for (const std::string& line :
       outputOf({"nvidia-smi", "--query-gpu=compute_cap", "--format=csv,noheader"})) {
    if (parseNumber(trim(line))) gpus.push_back(replaceAll(concat("sm_", trim(line)), ".", ""));
  }
  return gpus;
}

std::string findGpuCompiler(const std::string& kind) {
  return findVendorTool(kind, kind == "amd" ? "hipcc" : "nvcc");
}

std::string findDebugger(const Backend& backend) {
  if (backend.isCpu()) return findProgram("gdb");
  return findVendorTool(backend.kind, backend.kind == "amd" ? "rocgdb" : "cuda-gdb");
}

Backend cpuBackend(const std::string& device) {
  static const std::map<std::string, std::string> kProfiles{
      {"", "mi250x"},     {"mi250x", "mi250x"}, {"gfx90a", "mi250x"}, {"mi50", "mi50"},
      {"gfx906", "mi50"}, {"a100", "a100"},     {"sm_80", "a100"}};
  const std::string wanted = device.empty() ? environmentVariable("HIP_CPU_DEVICE") : device;
  if (!kProfiles.contains(wanted)) {
    throw Error("the CPU back end has no device '", wanted, "'; choose mi50, mi250x or a100");
  }
  Backend backend{.kind = "cpu", .architecture = kProfiles.at(wanted), .launcher = launcher()};
  if (const std::string path = findTool("hipcc-cpu"); !path.empty()) backend.compiler = {path};
  return backend;
}

Backend chooseBackend(std::string kind, std::string architecture) {
  const char* origin = kind.empty() ? "HIPLAB_BACKEND" : "--backend";
  if (kind.empty()) kind = environmentVariable("HIPLAB_BACKEND");
  // The variable goes with its own back end: `--backend cpu` must work whatever it says.
  if (architecture.empty() &&
      (kind.empty() || kind == environmentVariable("HIPLAB_BACKEND") || kind != "cpu")) {
    architecture = environmentVariable("HIPLAB_ARCH");
  }
  if (kind.empty() || kind == "auto") return detectBackend(architecture);
  if (!contains({"cpu", "amd", "nvidia"}, kind)) {
    throw Error(origin, " is '", kind, "', but must be auto, cpu, amd or nvidia");
  }
  Backend backend = kind == "cpu" ? cpuBackend(architecture)
                    : !architecture.empty()
                        ? gpuBackend(kind, architecture, {})
                        : gpuBackend(kind, "", kind == "amd" ? amdGpus() : nvidiaGpus());
  if (backend.architecture.empty()) {
    throw Error("no ", kind == "amd" ? "AMD" : "NVIDIA", " GPU is visible here. Get a GPU node ",
                "first, or use --backend cpu. To compile only, add --arch ",
                kind == "amd" ? "gfx90a" : "sm_80", ".");
  }
  backend.reason = concat("set by ", origin);
  return backend;
}

Environment runEnvironment(const Backend& backend) {
  // Open MPI refuses more ranks than cores, and to run as root, as it does in a container.
  Environment environment{{"PATH", pathWithTools()},
                          {"OMPI_MCA_rmaps_base_oversubscribe", "1"},
                          {"PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe"},
                          {"OMPI_ALLOW_RUN_AS_ROOT", "1"},
                          {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"}};
  if (!backend.isCpu()) return environment;
  environment["HIP_CPU_DEVICE"] = backend.architecture;
  if (environmentVariable("HIPLAB_LAUNCHER").empty()) {
    // Looking for fast networks and GPUs, and spinning on shared cores, would take most of a check.
    environment.insert({{"OMPI_MCA_pml", "ob1"},
                        {"OMPI_MCA_btl", "self,vader,tcp"},
                        {"OMPI_MCA_mpi_yield_when_idle", "1"},
                        {"HWLOC_COMPONENTS", "-gl,-opencl,-pci,-linuxio"},
                        {"HWLOC_PLUGINS_PATH", "/dev/null"}});
  }
  return environment;
}

}  // namespace hiplab
