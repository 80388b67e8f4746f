#include "workshop/check/backend.h"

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

const devices::Vendor& vendorOf(const std::string& kind) {
  return kind == "nvidia" ? devices::kNvidia : devices::kAmd;
}

constexpr const char* kFindGpusScript =
#include "support/find_gpus.inc"
    ;

Strings visibleGpus(const std::string& kind) {
  const Outcome outcome = run({.command = {"/bin/sh", "-c", kFindGpusScript, "find-gpus", kind},
                               .limits = {.seconds = 60}});
  return lines(printable(outcome.out));
}

std::string findVendorTool(const devices::Vendor& vendor, const std::string& name) {
  std::string found = findProgram(name);
  for (const std::string& home :
       {environmentVariable(vendor.homeVariable), std::string(vendor.home)}) {
    if (found.empty() && !home.empty()) found = findProgram(concat(home, "/bin/", name));
  }
  return found;
}

/// The device of the CPU back end with this name or architecture.
const devices::Device& simulatedDevice(const std::string& name) {
  for (const devices::Device& device : devices::kDevices) {
    if (device.isSimulated() && (name == device.id || name == device.architecture)) return device;
  }
  throw Error("the CPU back end has no device '", name, "'; choose ", devices::simulatedIds());
}

Strings launcher() {
  const Strings chosen = commandFrom("HIPLAB_LAUNCHER");
  return chosen.empty() ? Strings{"mpirun", "-n", "{ranks}"} : chosen;
}

Backend gpuBackend(const std::string& kind, const std::string& architecture) {
  Backend backend{kind, architecture, commandFrom("HIPLAB_COMPILER"), launcher()};
  if (backend.compiler.empty() && !findGpuCompiler(kind).empty()) {
    backend.compiler = {findGpuCompiler(kind)};
  }
  return backend;
}

Backend simulatorBackend(const std::string& name) {
  const std::string wanted = name.empty() ? devices::kDefaultDevice : name;
  for (const devices::Device& device : devices::kDevices) {
    if (device.isSimulated() && !device.isNvidia() &&
        (wanted == device.id || wanted == device.architecture))
      return gpuBackend("sim", device.architecture);
  }
  throw Error("the simulator has no GPU '", name, "'; choose gfx906 or gfx90a");
}

Backend detectBackend(const std::string& architecture) {
  std::string reason = "no GPU was found";
  for (const std::string kind : {"amd", "nvidia"}) {
    const Strings gpus = visibleGpus(kind);
    if (gpus.empty()) continue;
    Backend backend = gpuBackend(kind, architecture.empty() ? gpus[0] : architecture);
    backend.reason = concat(counted(gpus.size(), "GPU"), " found");
    if (!backend.compiler.empty()) return backend;
    reason = concat("a GPU is here, but ", vendorOf(kind).compiler, " is not on PATH");
  }
  Backend backend = cpuBackend(architecture);
  backend.reason = reason;
  return backend;
}

}  // namespace

const devices::Vendor& Backend::vendor() const { return vendorOf(kind); }

std::string Backend::describe() const {
  return concat(kind, isCpu() ? ", as " : isSimulator() ? ", simulated " : ", ", architecture);
}

Strings Backend::running(const Strings& command) const {
  Strings words;
  if (isSimulator()) words = {findTool("hipsim"), "--device", architecture, "--"};
  append(words, command);
  return words;
}

Strings amdGpus() { return visibleGpus("amd"); }
Strings nvidiaGpus() { return visibleGpus("nvidia"); }

std::string findGpuCompiler(const std::string& kind) {
  return findVendorTool(vendorOf(kind), vendorOf(kind).compiler);
}

std::string findDebugger(const Backend& backend) {
  if (backend.isSimulator()) return "";
  if (backend.isCpu()) return findProgram("gdb");
  return findVendorTool(backend.vendor(), backend.vendor().debugger);
}

Backend cpuBackend(const std::string& device) {
  std::string wanted = device.empty() ? environmentVariable("HIP_CPU_DEVICE") : device;
  if (wanted.empty()) wanted = devices::kDefaultDevice;
  Backend backend{
      .kind = "cpu", .architecture = simulatedDevice(wanted).id, .launcher = launcher()};
  if (const std::string path = findTool("hipcc-cpu"); !path.empty()) backend.compiler = {path};
  return backend;
}

Backend chooseBackend(std::string kind, std::string architecture) {
  const char* origin = kind.empty() ? "HIPLAB_BACKEND" : "--backend";
  if (kind.empty()) kind = environmentVariable("HIPLAB_BACKEND");
  // The variable goes with its own back end: `--backend cpu` must work whatever it says.
  if (architecture.empty() &&
      (kind == environmentVariable("HIPLAB_BACKEND") || (kind != "cpu" && kind != "sim"))) {
    architecture = environmentVariable("HIPLAB_ARCH");
  }
  if (kind.empty() || kind == "auto") return detectBackend(architecture);
  if (!contains({"cpu", "sim", "amd", "nvidia"}, kind)) {
    throw Error(origin, " is '", kind, "', but must be auto, cpu, sim, amd or nvidia");
  }
  Backend backend = kind == "cpu"   ? cpuBackend(architecture)
                    : kind == "sim" ? simulatorBackend(architecture)
                                    : gpuBackend(kind, architecture);
  if (backend.architecture.empty()) {
    const Strings gpus = visibleGpus(kind);
    if (gpus.empty()) {
      throw Error(
          "no ", backend.vendor().title, " GPU is visible here. Get a GPU node first, or use ",
          "--backend cpu. To compile only, add --arch ", backend.vendor().exampleArchitecture, ".");
    }
    backend.architecture = gpus[0];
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
  if (backend.hasGpu()) return environment;
  if (backend.isCpu()) environment["HIP_CPU_DEVICE"] = backend.architecture;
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
