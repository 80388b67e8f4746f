#include "workshop/check/sandbox.h"

#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>

#include "workshop/check/machine_fault.h"
#include "workshop/check/sandbox_view.h"
#include "workshop/check/warden.h"
#include "workshop/course/installation.h"

namespace hiplab {
namespace {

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

/// Since Linux 5.14, RLIMIT_NPROC counts within a user namespace and so spares other sandboxes.
bool countsTasksPerNamespace() {
  utsname system{};
  ::uname(&system);
  char* minor = nullptr;
  const long major = std::strtol(system.release, &minor, 10);
  return major > 5 || (major == 5 && std::strtol(minor + 1, nullptr, 10) >= 14);
}

void bindAll(Strings& command, const char* option, const Strings& folders) {
  for (const std::string& folder : folders) append(command, {option, folder, folder});
}

Strings bubblewrapPrefix(const SandboxView& view, const std::string& root,
                         const Strings& writable) {
  Strings command = split(
      "--unshare-all --unshare-user --die-with-parent --new-session "
      "--cap-drop ALL --uid 65534 --gid 65534 --hostname localhost "
      "--proc /proc --dev /dev",
      ' ');
  command.insert(command.begin(), findProgram("bwrap"));
  append(command, {"--bind", joinPath(root, "tmp"), "/tmp"});
  append(command, {"--bind", joinPath(root, "shm"), "/dev/shm"});
  for (const std::string& folder : view.folders) {
    // Each mount makes bwrap read the table of all mounts again, while a link costs nothing.
    if (parentPath(folder) == "/" && absolutePath(folder) == "/usr" + folder) {
      append(command, {"--symlink", "usr" + folder, folder});
    } else {
      append(command, {"--ro-bind-try", folder, folder});
    }
  }
  Strings inMemory;
  for (const std::string& path : view.covered) {
    if (isFolder(path)) inMemory.push_back(path);
    append(command,
           isFolder(path) ? Strings{"--tmpfs", path} : Strings{"--ro-bind", "/dev/null", path});
  }
  bindAll(command, "--ro-bind-try", view.own);
  bindAll(command, "--dev-bind", view.devices);
  bindAll(command, "--bind", writable);
  // No limit would count what is written there.
  append(inMemory, {"/dev", "/"});
  for (const std::string& folder : inMemory) append(command, {"--remount-ro", folder});
  append(command, {"--chdir", joinPath(root, "work"), "--"});
  return command;
}

FileRights landlockRights(const SandboxView& view, const Strings& writable) {
  FileRights rights{view.withoutSecrets(), writable, view.devices};
  rights.readable.emplace_back("/proc");
  append(rights.devices, {"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"});
  return rights;
}

std::string containerRuntime() {
  const std::string apptainer = findProgram("apptainer");
  return apptainer.empty() ? findProgram("singularity") : apptainer;
}

/// The container's image is an empty folder, and all that it holds is mounted from this host.
Strings containerPrefix(const SandboxView& view, const std::string& root, const Strings& writable) {
  const std::string own = joinPath(root, "runtime");
  for (const char* name :
       {"home", "image/dev", "image/proc", "image/etc", "image/tmp", "image/var/tmp"})
    makeFolders(joinPath(own, name));
  // The runtime reads settings from its home, which must therefore not be the submission's.
  Strings command{"/usr/bin/env", concat("HOME=", own, "/home"), concat("TMPDIR=", own, "/home"),
                  containerRuntime()};
  append(command, split("--silent exec --contain --pid --ipc --net --network none --no-home "
                        "--no-privs --no-eval --no-mount bind-paths,hostfs,cwd,tmp,sys",
                        ' '));
  const auto mount = [&](const std::string& source, const std::string& place, const char* mode) {
    const auto quoted = [](const std::string& field) {
      return concat('"', replaceAll(field, "\"", "\"\""), '"');
    };
    append(command, {"--mount", concat("type=bind,", quoted("source=" + source), ',',
                                       quoted("destination=" + place), mode)});
  };
  // Nothing can be mounted inside a read-only cover, so the secrets are left out instead.
  for (const std::string& path : view.withoutSecrets()) {
    if (isFile(path) || isFolder(path)) mount(path, path, ",ro");
  }
  for (const std::string& path : view.devices) mount(path, path, "");
  for (const std::string& path : writable) mount(path, path, "");
  append(command, {"--pwd", joinPath(root, "work"), joinPath(own, "image")});
  // The runtime replaces these.
  const std::string scratch = joinPath(root, "tmp");
  append(command,
         {"/usr/bin/env", "HOME=" + scratch, "TMPDIR=" + scratch, "PATH=" + pathWithTools(),
          "LD_LIBRARY_PATH=" + environmentVariable("LD_LIBRARY_PATH")});
  return command;
}

}  // namespace

Strings writableSubfolders() { return {"work", "out", "tmp", "shm"}; }

Strings Sandbox::prefix(const std::string& root, const Backend& backend,
                        const Strings& alsoWritable) const {
  if (isolation == Isolation::kNone) return wardenPrefix();
  const SandboxView view(backend, allowed, hidden);
  // The root itself stays out of reach, so that no link can take a subfolder's place.
  Strings writable{joinPath(root, "work"), joinPath(root, "out")};
  append(writable, alsoWritable);
  if (isolation != Isolation::kBubblewrap) writable.push_back(joinPath(root, "tmp"));
  if (isolation == Isolation::kLandlock) {
    const FileRights rights = landlockRights(view, writable);
    return wardenPrefix(&rights);
  }
  Strings command = wardenPrefix();
  if (isolation == Isolation::kContainer) {
    append(command, containerPrefix(view, root, writable));
    return command;
  }
  append(command, bubblewrapPrefix(view, root, writable));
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
  if (isolation == Isolation::kContainer && containerRuntime().empty()) {
    return "a container: neither apptainer nor singularity is on PATH";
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
  for (const Isolation isolation :
       {Isolation::kBubblewrap, Isolation::kLandlock, Isolation::kContainer}) {
    const std::string problem = isolationProblem(isolation);
    if (problem.empty()) return {isolation, choice.problems};
    choice.problems.push_back(problem);
  }
  return choice;
}

std::string describe(Isolation isolation) {
  if (isolation == Isolation::kNone) return "none";
  if (isolation == Isolation::kContainer)
    return concat("a container of ", fileName(containerRuntime()));
  return isolation == Isolation::kBubblewrap ? "bubblewrap" : "Landlock with seccomp";
}

}  // namespace hiplab
