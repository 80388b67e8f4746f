#include "workshop/check/sandbox.h"

#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "workshop/check/build.h"
#include "workshop/check/machine_fault.h"
#include "workshop/check/warden.h"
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

/// A compiler in ~/bin must not bring the whole home folder with it.
bool isTooWide(const std::string& folder) {
  const std::string real = absolutePath(folder);
  return real == "/" || isInside(absolutePath(environmentVariable("HOME")), real);
}

/// Where the vendors' compilers look for their other parts.
Strings vendorFolders(const Backend& backend) {
  if (backend.isCpu()) return {};
  Strings folders{environmentVariable(backend.vendor().homeVariable), backend.vendor().home};
  if (backend.compilesForAmd()) {
    // The driver's packages put libdrm in /opt/amdgpu.
    append(folders, {environmentVariable("HIP_PATH"), "/opt/amdgpu"});
  }
  // Cray's wrappers find their compilers and libraries through the modules' variables.
  if (!environmentVariable("PE_ENV").empty()) {
    append(folders, {"/opt/cray", "/etc/opt/cray", "/etc/cray-pe.d"});
    for (const char* name : {"CRAYPE_DIR", "PKG_CONFIG_PATH", "CRAY_LD_LIBRARY_PATH"}) {
      append(folders, split(environmentVariable(name), ':'));
    }
  }
  std::erase_if(folders, [](const std::string& folder) {
    return !folder.starts_with('/') || !isFolder(folder) || isTooWide(folder);
  });
  return folders;
}

/// The installations of the programs that a check may call.
Strings toolchainFolders(const Backend& backend) {
  Strings programs{"g++",    "clang++", "make",
                   "mpicxx", "mpirun",  environmentVariable("HIPCC_CPU_CXX")};
  if (!backend.isCpu()) programs.push_back(backend.compiler.empty() ? "" : backend.compiler[0]);
  Strings folders = vendorFolders(backend);
  for (const std::string& program : programs) {
    const std::string path = findProgram(program);
    if (path.empty()) continue;
    for (const std::string& spelling : {path, absolutePath(path)}) {
      const std::string prefix = parentPath(parentPath(spelling));
      folders.push_back(isTooWide(prefix) ? parentPath(spelling) : prefix);
    }
  }
  return folders;
}

/// A folder under each of its names: /opt/rocm, /etc/alternatives/rocm and /opt/rocm-6.4.0.
Strings spellingsOf(const std::string& folder) {
  namespace fs = std::filesystem;
  const std::string real = absolutePath(folder);
  Strings spellings{real};
  std::error_code error;
  for (fs::path path = fs::absolute(folder, error); !error;) {
    path = path.lexically_normal();
    if (!path.has_filename()) path = path.parent_path();
    // After a link, ".." leads somewhere else than its spelling says.
    if (contains(spellings, path.native()) || absolutePath(path) != real) break;
    spellings.push_back(path);
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return spellings;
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

/// Our shared files, under the names by which programs look for them.
Strings sharedFolders() {
  Strings folders;
  for (const std::string& name : listFolder(sharePath())) {
    if (name != "solutions" && name != "exercises") folders.push_back(joinPath(sharePath(), name));
  }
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
      for (const std::string& spelling : spellingsOf(folder)) {
        if (!isCovered(spelling, visible)) visible.push_back(spelling);
      }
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
  // From PE_ on, they are those of Cray's compiler wrappers.
  static const Strings kPrefixes =
      split("HIP ROC HSA_ CUDA_ NVCC_ OMPI_MCA_ MPICH_ PE_ CRAY AMD_COMPILER_ GCC_ GNU_", ' ');
  static const Strings kNames = split(
      "LD_LIBRARY_PATH LIBRARY_PATH CPATH CPLUS_INCLUDE_PATH PKG_CONFIG_PATH GPU_DEVICE_ORDINAL "
      "LOADEDMODULES",
      ' ');
  return contains(kNames, name) ||
         std::ranges::any_of(kPrefixes, [&](const auto& start) { return name.starts_with(start); });
}

/// Landlock can only grant, so a folder that holds a secret gives way to its other entries.
void addWithoutSecrets(const std::string& path, const Strings& secrets, Strings& readable) {
  if (isCovered(path, secrets) || isCovered(path, readable)) return;
  if (std::ranges::none_of(secrets, [&](const auto& secret) { return isInside(secret, path); })) {
    readable.push_back(path);
    return;
  }
  for (const std::string& name : listFolder(path)) {
    const std::string entry = joinPath(path, name);
    if (!isLink(entry)) addWithoutSecrets(entry, secrets, readable);
  }
}

FileRights landlockRights(const Sandbox& sandbox, const std::string& root, const Backend& backend,
                          const Strings& alsoWritable) {
  FileRights rights{.readable = {"/proc"},
                    .writable = alsoWritable,
                    .devices = {"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"}};
  for (const std::string& folder : visibleFolders(backend, sandbox.allowed)) {
    addWithoutSecrets(absolutePath(folder), sandbox.hidden, rights.readable);
  }
  append(rights.readable, ownFolders());
  append(rights.readable, sharedFolders());
  for (const std::string& name : writableSubfolders()) {
    rights.writable.push_back(joinPath(root, name));
  }
  if (backend.hasGpu()) append(rights.devices, gpuDevices());
  return rights;
}

Strings bubblewrapPrefix(const Sandbox& sandbox, const std::string& root, const Backend& backend,
                         const Strings& alsoWritable) {
  Strings command = split(
      "--unshare-all --unshare-user --die-with-parent --new-session "
      "--cap-drop ALL --uid 65534 --gid 65534 --hostname localhost "
      "--proc /proc --dev /dev",
      ' ');
  command.insert(command.begin(), findProgram("bwrap"));
  append(command, {"--bind", joinPath(root, "tmp"), "/tmp"});
  append(command, {"--bind", joinPath(root, "shm"), "/dev/shm"});
  const Strings visible = visibleFolders(backend, sandbox.allowed);
  bindAll(command, "--ro-bind-try", visible);
  Strings readOnly = hide(command, sandbox.hidden, visible);
  bindAll(command, "--ro-bind-try", ownFolders());
  bindAll(command, "--ro-bind-try", sharedFolders());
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
    append(command, {"/usr/bin/prlimit", concat("--nproc=", 2 * sandbox.tasks), "--"});
  }
  return command;
}

}  // namespace

Strings writableSubfolders() { return {"work", "out", "tmp", "shm"}; }

Strings Sandbox::prefix(const std::string& root, const Backend& backend,
                        const Strings& alsoWritable) const {
  if (isolation == Isolation::kLandlock) {
    const FileRights rights = landlockRights(*this, root, backend, alsoWritable);
    return wardenPrefix(&rights);
  }
  Strings command = wardenPrefix();
  if (isolation == Isolation::kBubblewrap) {
    append(command, bubblewrapPrefix(*this, root, backend, alsoWritable));
  }
  return command;
}

Outcome Sandbox::run(Process process, const std::string& root) const {
  process.limits.memoryBytes = memoryBytes;
  process.limits.tasks = tasks;
  process.limits.diskBytes = diskBytes;
  process.limits.diskFolder = root;
  process.limits.allowsForLoad = true;
  process.inheritEnvironment = false;
  process.environment.insert(environment.begin(), environment.end());
  const std::string scratch = isolation == Isolation::kBubblewrap ? "/tmp" : joinPath(root, "tmp");
  process.environment.insert({{"HOME", scratch}, {"TMPDIR", scratch}, {"HIP_CPU_THREADS", "2"}});
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view variable = *entry;
    const std::string name(variable.substr(0, variable.find('=')));
    if (isPassedOn(name)) process.environment.emplace(name, environmentVariable(name.c_str()));
  }
  Outcome outcome;
  try {
    outcome = hiplab::run(process);
  } catch (const Error& error) {
    throw MachineFault(error.what());  // No process could be started.
  }
  requireFairRun(outcome, joinPath(root, "work"));
  return outcome;
}

std::string isolationProblem(Isolation isolation) {
  if (isolation == Isolation::kBubblewrap && findProgram("bwrap").empty()) {
    return "bubblewrap: bwrap is not on PATH";
  }
  const TemporaryFolder root;
  for (const std::string& name : writableSubfolders()) makeFolders(root / name);
  Strings command = Sandbox{.isolation = isolation}.prefix(root.path(), cpuBackend());
  command.emplace_back("/bin/true");
  const Outcome outcome = run({.command = command, .limits = {.seconds = 60}, .mergeErrors = true});
  if (outcome.ok()) return "";
  const std::string said = replaceAll(excerpt(outcome.out, 3), kWardenComplaint, "");
  return concat(describe(isolation), ": ", said.empty() ? "it " + outcome.describe() : said);
}

IsolationChoice chooseIsolation() {
  IsolationChoice choice;
  for (const Isolation isolation : {Isolation::kBubblewrap, Isolation::kLandlock}) {
    const std::string problem = isolationProblem(isolation);
    if (problem.empty()) return {isolation, choice.problems};
    choice.problems.push_back(problem);
  }
  return choice;
}

std::string describe(Isolation isolation) {
  if (isolation == Isolation::kNone) return "none";
  return isolation == Isolation::kBubblewrap ? "bubblewrap" : "Landlock with seccomp";
}

}  // namespace hiplab
