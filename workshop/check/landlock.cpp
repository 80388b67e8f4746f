#include "workshop/check/landlock.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "support/files.h"

namespace hiplab {
namespace {

using Access = std::uint64_t;

// The rights of Landlock's second and third versions, which older headers lack.
constexpr Access kMoveBetweenFolders = 1U << 13;
constexpr Access kTruncate = 1U << 14;
constexpr Access kFirstVersion = kMoveBetweenFolders - 1;

constexpr Access kRead =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr Access kWriteFile = LANDLOCK_ACCESS_FS_WRITE_FILE | kTruncate;
constexpr Access kMakeDevices = LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK;
/// The kernel refuses a folder's rights for anything else.
constexpr Access kForFiles = (kRead | kWriteFile) & ~LANDLOCK_ACCESS_FS_READ_DIR;

int require(long result, std::string_view what) {
  if (result < 0) throw Error(what, ": ", std::strerror(errno));
  return static_cast<int>(result);
}

Access knownRights() {
  const int version =
      require(::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION),
              "this kernel does not offer Landlock");
  return kFirstVersion | (version >= 2 ? kMoveBetweenFolders : 0) | (version >= 3 ? kTruncate : 0);
}

void grant(int ruleset, const Strings& paths, Access access) {
  for (const std::string& path : paths) {
    const landlock_path_beneath_attr rule{
        .allowed_access = isFolder(path) ? access : access & kForFiles,
        .parent_fd = ::open(path.c_str(), O_PATH | O_CLOEXEC)};
    if (rule.parent_fd < 0) continue;  // This system has no such file.
    require(::syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0), path);
    ::close(rule.parent_fd);
  }
}

/// The grader may be root, as in a container.
void dropPrivileges() {
  __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  require(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "cannot renounce privileges");
  require(::syscall(SYS_capset, &header, none.data()), "cannot drop capabilities");
}

}  // namespace

void restrictFiles(const FileRights& rights) {
  const Access known = knownRights();
  const landlock_ruleset_attr handled{.handled_access_fs = known};
  const int ruleset = require(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0),
                              "cannot make a Landlock ruleset");
  grant(ruleset, rights.readable, kRead);
  grant(ruleset, rights.devices, known & (kRead | kWriteFile));
  grant(ruleset, rights.writable, known & ~kMakeDevices);
  dropPrivileges();
  require(::syscall(SYS_landlock_restrict_self, ruleset, 0), "cannot apply the Landlock ruleset");
  ::close(ruleset);
}

}  // namespace hiplab
