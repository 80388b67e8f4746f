#include "workshop/check/sandbox_view.h"

#include <algorithm>
#include <filesystem>

#include "support/files.h"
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
  Strings programs{
      "g++", "clang++", "make", "cmake", "mpicxx", "mpirun", environmentVariable("HIPCC_CPU_CXX")};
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

Strings gpuDevices() {
  Strings devices;
  for (const std::string& name : listFolder("/dev")) {
    if (name.starts_with("nvidia") || name == "kfd" || name == "dri") {
      devices.push_back(joinPath("/dev", name));
    }
  }
  return devices;
}

/// A folder that holds a secret gives way to its other entries.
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

}  // namespace

SandboxView::SandboxView(const Backend& backend, const Strings& allowed, Strings secrets)
    : folders(visibleFolders(backend, allowed)), own(ownFolders()) {
  append(own, sharedFolders());
  if (backend.hasGpu()) devices = gpuDevices();
  std::ranges::sort(secrets);  // A folder comes before its contents.
  for (const std::string& shown : folders) {
    const std::string real = absolutePath(shown);
    for (const std::string& secret : secrets) {
      if (!isInside(secret, real)) continue;
      const std::string path = concat(shown, secret.substr(real.size()));
      if (!isCovered(path, covered) && (isFile(path) || isFolder(path))) covered.push_back(path);
    }
  }
}

Strings SandboxView::withoutSecrets() const {
  Strings readable;
  for (const std::string& folder : folders) addWithoutSecrets(folder, covered, readable);
  append(readable, own);
  return readable;
}

}  // namespace hiplab
