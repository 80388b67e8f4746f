#include "workshop/check/sandbox.h"

#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>

#include "workshop/check/build.h"
#include "workshop/course/installation.h"

namespace hiplab {
namespace {

Strings systemFolders() {
  // Of /etc, only what compilers, loaders and MPI read.
  return {"/usr",
          "/bin",
          "/sbin",
          "/lib",
          "/lib32",
          "/lib64",
          "/sys",
          "/etc/alternatives",
          "/etc/ld.so.cache",
          "/etc/ld.so.conf",
          "/etc/ld.so.conf.d",
          "/etc/passwd",
          "/etc/group",
          "/etc/hosts",
          "/etc/nsswitch.conf",
          "/etc/os-release",
          "/etc/openmpi",
          "/etc/nvcc.profile"};
}

/// The installations of the programs that a check may call.
Strings toolchainFolders(const Backend& backend) {
  Strings programs{"g++",    "clang++", "make",
                   "mpicxx", "mpirun",  environmentVariable("HIPCC_CPU_CXX")};
  if (!backend.isCpu()) programs.push_back(backend.compiler.empty() ? "" : backend.compiler[0]);
  Strings folders;
  for (const std::string& program : programs) {
    const std::string path = findProgram(program);
    if (path.empty()) continue;
    for (const std::string& spelling : {path, absolutePath(path)}) {
      const std::string prefix = parentPath(parentPath(spelling));
      // A compiler in ~/bin must not bring the whole home folder with it.
      const bool tooWide = prefix == "/" || isInside(environmentVariable("HOME"), prefix);
      folders.push_back(tooWide ? parentPath(spelling) : prefix);
    }
  }
  return folders;
}

/// The parts of our own installation that hold no answers.
Strings ownFolders() {
  Strings folders = headerFolders();
  for (const std::string& tool : {executablePath(), findTool("hipcc-cpu")}) {
    if (tool.empty()) continue;
    append(folders, {tool, joinPath(parentPath(parentPath(absolutePath(tool))), "lib/hipcc-cpu")});
  }
  if (const std::string tool = findTool("hipsim"); !tool.empty())
    append(folders, {tool, joinPath(parentPath(parentPath(absolutePath(tool))), "lib/hipsim")});
  return folders;
}

void bindAll(Strings& command, const char* option, const Strings& folders) {
  for (const std::string& folder : folders) append(command, {option, folder, folder});
}

bool isCovered(const std::string& path, const Strings& folders) {
  return std::ranges::any_of(folders, [&](const auto& folder) { return isInside(path, folder); });
}

Strings visibleFolders(const Backend& backend, const Strings& allowed) {
  Strings visible = systemFolders();
  for (const Strings& folders : {toolchainFolders(backend), allowed}) {
    for (const std::string& folder : folders) {
      if (!isCovered(folder, visible)) visible.push_back(folder);
    }
  }
  return visible;
}

/// Mounts something empty wherever a secret shows through; returns the folders so covered.
Strings hide(Strings& command, Strings secrets, const Strings& visible) {
  std::ranges::sort(secrets);  // A folder comes before its contents.
  Strings covered;
  for (const std::string& shown : visible) {
    const std::string real = absolutePath(shown);
    for (const std::string& secret : secrets) {
      if (!isInside(secret, real)) continue;
      const std::string path = concat(shown, secret.substr(real.size()));
      if (isCovered(path, covered)) continue;
      if (isFile(secret)) append(command, {"--ro-bind", "/dev/null", path});
      if (isFolder(secret)) {
        append(command, {"--tmpfs", path});
        covered.push_back(path);
      }
    }
  }
  return covered;
}

Strings gpuDevices() {
  Strings devices;
  for (const std::string& name : listFolder("/dev")) {
    if (name.starts_with("nvidia") || name == "kfd" || name == "dri") {
      devices.push_back(joinPath("/dev", name));
    }
  }
  return devices;
}

/// Since Linux 5.14, RLIMIT_NPROC counts within a user namespace and so spares other sandboxes.
bool countsTasksPerNamespace() {
  utsname system{};
  ::uname(&system);
  char* minor = nullptr;
  const long major = std::strtol(system.release, &minor, 10);
  return major > 5 || (major == 5 && std::strtol(minor + 1, nullptr, 10) >= 14);
}

bool isPassedOn(std::string_view name) {
  static const Strings kPrefixes{"HIP", "ROC", "HSA_", "CUDA_", "NVCC_", "OMPI_MCA_", "MPICH_"};
  return contains({"LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "CPLUS_INCLUDE_PATH"}, name) ||
         std::ranges::any_of(kPrefixes, [&](const auto& start) { return name.starts_with(start); });
}

}  // namespace

Strings writableSubfolders() { return {"work", "out", "tmp", "shm"}; }

Strings Sandbox::prefix(const std::string& root, const Backend& backend,
                        const Strings& alsoWritable) const {
  if (!isolate) return {};
  Strings command = split(
      "--unshare-all --unshare-user --die-with-parent --new-session "
      "--cap-drop ALL --uid 65534 --gid 65534 --hostname localhost "
      "--proc /proc --dev /dev",
      ' ');
  command.insert(command.begin(), findProgram("bwrap"));
  append(command, {"--bind", joinPath(root, "tmp"), "/tmp"});
  append(command, {"--bind", joinPath(root, "shm"), "/dev/shm"});
  const Strings visible = visibleFolders(backend, allowed);
  bindAll(command, "--ro-bind-try", visible);
  Strings readOnly = hide(command, hidden, visible);
  bindAll(command, "--ro-bind-try", ownFolders());
  for (const std::string& name : listFolder(sharePath())) {
    if (name != "solutions" && name != "exercises") {
      append(command, {"--ro-bind-try", sharePath(name), joinPath(sharePath(), name)});
    }
  }
  if (backend.hasGpu()) bindAll(command, "--dev-bind", gpuDevices());
  // The root itself stays out of reach, so that no link can take a subfolder's place.
  bindAll(command, "--bind", {joinPath(root, "work"), joinPath(root, "out")});
  bindAll(command, "--bind", alsoWritable);
  // These live in memory, where no limit would count what is written.
  append(readOnly, {"/dev", "/"});
  for (const std::string& folder : readOnly) append(command, {"--remount-ro", folder});
  append(command, {"--chdir", joinPath(root, "work"), "--"});

  // `run` counts tasks only ten times a second; this bounds them in between.
  if (isFile("/usr/bin/prlimit") && countsTasksPerNamespace()) {
    append(command, {"/usr/bin/prlimit", concat("--nproc=", 2 * tasks), "--"});
  }
  return command;
}

Outcome Sandbox::run(Process process, const std::string& root) const {
  process.limits.memoryBytes = memoryBytes;
  process.limits.tasks = tasks;
  process.limits.diskBytes = diskBytes;
  process.limits.diskFolder = root;
  process.inheritEnvironment = false;
  const std::string scratch = isolate ? "/tmp" : joinPath(root, "tmp");
  process.environment.insert({{"HOME", scratch}, {"TMPDIR", scratch}, {"HIP_CPU_THREADS", "2"}});
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view variable = *entry;
    const std::string name(variable.substr(0, variable.find('=')));
    if (isPassedOn(name)) process.environment.emplace(name, environmentVariable(name.c_str()));
  }
  return hiplab::run(process);
}

std::string sandboxProblem() {
  if (findProgram("bwrap").empty()) return "bwrap is not on PATH; install the package bubblewrap";
  const TemporaryFolder root;
  for (const std::string& name : writableSubfolders()) makeFolders(root / name);
  Strings command = Sandbox().prefix(root.path(), cpuBackend());
  command.emplace_back("/bin/true");
  const Outcome outcome = run({.command = command, .limits = {.seconds = 60}, .mergeErrors = true});
  return outcome.ok() ? "" : concat("bwrap ", outcome.describe(), ": ", excerpt(outcome.out, 3));
}

}  // namespace hiplab
