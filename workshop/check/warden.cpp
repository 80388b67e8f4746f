#include "workshop/check/warden.h"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <optional>

#include "support/process_tree.h"
#include "workshop/check/landlock.h"
#include "workshop/check/system_call_filter.h"
#include "workshop/course/installation.h"

namespace hiplab {
namespace {

constexpr int kCannotStart = 127;

struct Orders {
  std::optional<FileRights> rights;
  Strings command;
};

Orders parseOrders(const Strings& words) {
  Orders orders;
  std::size_t i = 0;
  for (; i + 1 < words.size() && words[i] != "--"; i += 2) {
    FileRights& rights = orders.rights ? *orders.rights : orders.rights.emplace();
    Strings& paths = words[i] == "--write"    ? rights.writable
                     : words[i] == "--device" ? rights.devices
                                              : rights.readable;
    paths.push_back(words[i + 1]);
  }
  if (i + 1 >= words.size()) throw Error(kWardenFlag, " is only for hiplab grade's own use");
  orders.command.assign(words.begin() + i + 1, words.end());
  return orders;
}

[[noreturn]] void becomeCommand(Orders orders, int requests) {
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  // A session of its own leaves it no terminal, and no process group in common with the warden.
  ::setsid();
  try {
    if (orders.rights) {
      restrictFiles(*orders.rights);
      ::dup3(filterSystemCalls(), requests, O_CLOEXEC);
    }
  } catch (const Error& error) {
    std::fputs(concat(kWardenComplaint, error.what(), '\n').c_str(), stderr);
    ::_exit(kCannotStart);
  }
  std::vector<char*> argv;
  for (std::string& word : orders.command) argv.push_back(word.data());
  argv.push_back(nullptr);
  ::execvp(argv[0], argv.data());
  std::fprintf(stderr, "cannot run %s: %s\n", argv[0], std::strerror(errno));
  ::_exit(kCannotStart);
}

/// Like vfork, and until its exec the child shares our descriptors. So what it puts in the place
/// of `requests` is ours.
pid_t startCommand(const Orders& orders, int requests) {
  const long child = ::syscall(SYS_clone, CLONE_FILES | CLONE_VFORK | SIGCHLD, 0, 0, 0, 0);
  if (child < 0) throw Error(kWardenComplaint, "cannot start a process: ", std::strerror(errno));
  if (child == 0) becomeCommand(orders, requests);
  return static_cast<pid_t>(child);
}

/// Returns the command's wait status, or the number of the signal that told us to stop.
int watch(pid_t command, const Orders& orders, int signals, int requests) {
  std::array<pollfd, 2> sources{{{signals, POLLIN}, {orders.rights ? requests : -1, POLLIN}}};
  while (true) {
    if (::poll(sources.data(), sources.size(), -1) < 0) continue;
    const bool asked = (sources[1].revents & POLLIN) != 0;
    const bool answered = asked && orders.rights && answerRequest(requests, *orders.rights);
    if (sources[1].revents != 0 && !answered) sources[1].fd = -1;
    signalfd_siginfo signal{};
    if (::read(signals, &signal, sizeof signal) != sizeof signal) continue;
    if (signal.ssi_signo != SIGCHLD) return static_cast<int>(signal.ssi_signo);
    int status = 0;
    for (pid_t ended = 0; (ended = ::waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == command) return status;
    }
  }
}

/// Orphans become our children, so none is left once we have no child.
void endDescendants() {
  for (pid_t ended = 0; (ended = ::waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (ended != 0) continue;
    ProcessTree tree(::getpid());
    tree.processes.erase(tree.processes.begin());
    tree.kill();
    ::poll(nullptr, 0, 1);
  }
}

}  // namespace

Strings wardenPrefix(const FileRights* rights) {
  Strings words{executablePath(), std::string(kWardenFlag)};
  if (rights != nullptr) {
    for (const std::string& path : rights->readable) append(words, {"--read", path});
    for (const std::string& path : rights->writable) append(words, {"--write", path});
    for (const std::string& path : rights->devices) append(words, {"--device", path});
  }
  words.emplace_back("--");
  return words;
}

int runWarden(const Strings& words) {
  const Orders orders = parseOrders(words);
  sigset_t watched;
  ::sigemptyset(&watched);
  for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) ::sigaddset(&watched, signal);
  ::sigprocmask(SIG_BLOCK, &watched, nullptr);
  // The grader's death would have killed us up to here; from now on it leaves us time to clear up.
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  ::prctl(PR_SET_NAME, "warden");  // So that it survives `killall hiplab`.
  const int signals = ::signalfd(-1, &watched, SFD_CLOEXEC | SFD_NONBLOCK);
  const int requests = ::open("/dev/null", O_RDONLY | O_CLOEXEC);
  if (signals < 0 || requests < 0) throw Error(kWardenComplaint, std::strerror(errno));

  const int status = watch(startCommand(orders, requests), orders, signals, requests);
  endDescendants();
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  ::sigprocmask(SIG_UNBLOCK, &watched, nullptr);
  std::raise(WTERMSIG(status));
  return 128 + WTERMSIG(status);
}

}  // namespace hiplab
