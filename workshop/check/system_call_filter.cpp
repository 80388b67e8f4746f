#include "workshop/check/system_call_filter.h"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <linux/sockios.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstring>
#include <memory>

#include "support/files.h"
#include "support/process_tree.h"

namespace hiplab {
namespace {

constexpr std::string_view kRefused =
    // The network, and every service that listens on this machine. A socketpair still works.
    "socket connect bind "
    // Other processes, and what the user's processes share.
    "ptrace process_vm_readv process_vm_writev process_madvise pidfd_getfd ioprio_set "
    "shmget shmat shmctl semget semop semtimedop semctl msgget msgsnd msgrcv msgctl "
    "mq_open mq_unlink keyctl add_key request_key "
    // Changes to a file that need no right to write it.
    "chown fchown lchown fchownat truncate utime utimes futimesat "
    "setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr "
    "unshare setns bpf perf_event_open userfaultfd";
/// These would get round the rules. Programs do without them, as on an older kernel.
constexpr std::string_view kAbsent = "io_uring_setup openat2 pidfd_send_signal";
/// So do the calls that came after Linux 6.1, which have the same numbers on all processors.
constexpr int kFirstNewCall = 451;
constexpr int kLastNewCall = 511;

/// The first argument of these names a process or a thread, or is 0 for the caller's own.
constexpr std::string_view kAimed =
    "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo prlimit64 sched_setaffinity "
    "sched_setscheduler sched_setparam sched_setattr migrate_pages move_pages";

/// The kernel ignores the upper half of an `int`, so a rule must too.
scmp_arg_cmp isEqual(unsigned argument, std::uint32_t value, std::uint32_t mask = UINT32_MAX) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

scmp_arg_cmp isNotZero(unsigned argument) { return {argument, SCMP_CMP_NE, 0, 0}; }

class Filter {
 public:
  void add(std::uint32_t action, int call, const std::vector<scmp_arg_cmp>& conditions = {}) {
    require(
        seccomp_rule_add_array(context_.get(), action, call, conditions.size(), conditions.data()));
  }

  void add(std::uint32_t action, std::string_view names,
           const std::vector<scmp_arg_cmp>& conditions = {}) {
    for (const std::string& name : split(names, ' ')) {
      add(action, seccomp_syscall_resolve_name(name.c_str()), conditions);
    }
  }

  int load() {
    require(seccomp_load(context_.get()));
    return require(seccomp_notify_fd(context_.get()));
  }

 private:
  static int require(int result) {
    if (result < 0) throw Error("cannot filter system calls: ", std::strerror(-result));
    return result;
  }

  std::unique_ptr<void, decltype(&seccomp_release)> context_{seccomp_init(SCMP_ACT_ALLOW),
                                                             seccomp_release};
};

/// A negative target is a process group, which is confined if the process that leads it is.
bool isConfined(int target) {
  if (target == 0) return true;
  if (target == -1 || target == INT_MIN) return false;
  const ProcessTree tree(::getpid());
  return std::any_of(tree.processes.begin() + 1, tree.processes.end(), [&](int process) {
    return isFolder(concat("/proc/", process, "/task/", std::abs(target)));
  });
}

std::string stringAt(unsigned process, std::uint64_t address) {
  std::array<char, PATH_MAX + 1> text{};
  const int memory = ::open(concat("/proc/", process, "/mem").c_str(), O_RDONLY | O_CLOEXEC);
  const ssize_t count = ::pread(memory, text.data(), PATH_MAX, static_cast<off_t>(address));
  ::close(memory);
  return count > 0 ? text.data() : "";
}

/// Linkers make their output executable, so the warden does it for them. Returns an `errno`.
int changeMode(const seccomp_notif& request, const FileRights& rights) {
  const auto& arguments = request.data.args;
  const auto opened = [&](std::uint64_t descriptor) {
    const int number = static_cast<int>(descriptor);
    return concat("/proc/", request.pid, number == AT_FDCWD ? "/cwd" : concat("/fd/", number));
  };
  std::string path = opened(arguments[0]);
  std::uint64_t mode = arguments[1];
  if (request.data.nr == SCMP_SYS(chmod)) {
    path = joinPath(opened(AT_FDCWD), stringAt(request.pid, arguments[0]));
  } else if (request.data.nr == SCMP_SYS(fchmodat)) {
    path = joinPath(path, stringAt(request.pid, arguments[1]));
    mode = arguments[2];
  }
  // The file is held open, so that the one that is judged is the one that is changed.
  const int file = ::open(path.c_str(), O_PATH | O_CLOEXEC);
  if (file < 0) return errno;
  const std::string held = concat("/proc/self/fd/", file);
  std::array<char, PATH_MAX + 1> real{};
  const bool own = ::readlink(held.c_str(), real.data(), PATH_MAX) > 0 &&
                   std::ranges::any_of(rights.writable, [&](const std::string& folder) {
                     return isInside(real.data(), folder);
                   });
  const bool changed = own && ::chmod(held.c_str(), mode & ACCESSPERMS) == 0;
  ::close(file);
  return changed ? 0 : EPERM;
}

}  // namespace

int filterSystemCalls() {
  constexpr std::uint32_t kRefuse = SCMP_ACT_ERRNO(EPERM);
  Filter filter;
  filter.add(kRefuse, kRefused);
  filter.add(SCMP_ACT_ERRNO(ENOSYS), kAbsent);
  for (int call = kFirstNewCall; call <= kLastNewCall; ++call) {
    filter.add(SCMP_ACT_ERRNO(ENOSYS), call);
  }
  // A pair of datagram sockets could send to any other.
  filter.add(kRefuse, "socketpair", {isEqual(1, SOCK_DGRAM, SOCK_DGRAM)});
  filter.add(kRefuse, "utimensat", {isNotZero(1)});
  filter.add(kRefuse, "setpriority", {isNotZero(0)});
  filter.add(kRefuse, "setpriority", {isNotZero(1)});
  // Before its third version, Landlock lets a file be emptied by opening it for reading.
  for (const auto& [call, flags] : {std::pair("open", 1U), std::pair("openat", 2U)}) {
    filter.add(kRefuse, call, {isEqual(flags, O_RDONLY | O_TRUNC, O_ACCMODE | O_TRUNC)});
    filter.add(kRefuse, call, {isEqual(flags, O_ACCMODE, O_ACCMODE)});
  }
  // A descriptor's owner, who may be any process, gets signals from it.
  for (const int command : {F_SETOWN, F_SETOWN_EX}) {
    filter.add(kRefuse, "fcntl", {isEqual(1, command)});
  }
  for (const int command : {FIOSETOWN, SIOCSPGRP}) {
    filter.add(kRefuse, "ioctl", {isEqual(1, command)});
  }
  filter.add(SCMP_ACT_NOTIFY, kAimed, {isNotZero(0)});
  filter.add(SCMP_ACT_NOTIFY, "chmod fchmod fchmodat");
  return filter.load();
}

bool answerRequest(int requests, const FileRights& rights) {
  seccomp_notif request{};
  // ENOENT: the caller has died meanwhile.
  if (::ioctl(requests, SECCOMP_IOCTL_NOTIF_RECV, &request) != 0) {
    return errno == ENOENT || errno == EINTR;
  }
  seccomp_notif_resp response{.id = request.id};
  const int call = request.data.nr;
  if (call == SCMP_SYS(chmod) || call == SCMP_SYS(fchmod) || call == SCMP_SYS(fchmodat)) {
    response.error = -changeMode(request, rights);
  } else if (isConfined(static_cast<int>(request.data.args[0]))) {
    response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  } else {
    response.error = -ESRCH;
  }
  ::ioctl(requests, SECCOMP_IOCTL_NOTIF_SEND, &response);
  return true;
}

}  // namespace hiplab
