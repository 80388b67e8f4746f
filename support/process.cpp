#include "support/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <ctime>

#include "support/files.h"
#include "support/process_tree.h"

namespace hiplab {
namespace {

constexpr int kCannotStart = 127;
constexpr double kGraceSeconds = 1;
constexpr double kSecondsBetweenInspections = 0.1;
/// A turn of the watching loop takes milliseconds. The rest of a longer one is a pause.
constexpr double kLongestTurnSeconds = 1;
constexpr double kMostStretch = 10;

std::atomic<bool> interrupted;

std::vector<char*> pointersTo(Strings& strings) {
  std::vector<char*> pointers;
  for (std::string& string : strings) pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

Strings environmentOf(const Process& process) {
  const Environment& added = process.environment;
  Strings variables;
  for (char** entry = environ; process.inheritEnvironment && *entry != nullptr; ++entry) {
    if (!added.contains(std::string(*entry, std::strcspn(*entry, "=")))) {
      variables.emplace_back(*entry);
    }
  }
  for (const auto& [name, value] : added) variables.push_back(concat(name, '=', value));
  return variables;
}

/// With descriptors for its output, the child gets a process group of its own.
pid_t start(const Process& process, int out = -1, int err = -1) {
  // Other threads may hold locks at the fork, so everything is allocated before it.
  Strings words = process.command;
  Strings variables = environmentOf(process);
  const std::vector<char*> argv = pointersTo(words);
  const std::vector<char*> envp = pointersTo(variables);
  const std::string complaint =
      concat("cannot run ", words.at(0), ": is it installed and on PATH?\n");
  const pid_t parent = ::getpid();
  const pid_t child = ::fork();
  if (child < 0) throw Error("cannot start ", words[0], ": ", std::strerror(errno));
  if (child > 0) return child;

  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (::getppid() != parent) ::_exit(kCannotStart);
  if (out >= 0) {
    ::setpgid(0, 0);
    ::dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    ::dup2(out, STDOUT_FILENO);
    ::dup2(err, STDERR_FILENO);
    const rlimit none{0, 0};
    ::setrlimit(RLIMIT_CORE, &none);
  }
  if (process.limits.diskBytes != 0) {
    const rlimit size{process.limits.diskBytes, process.limits.diskBytes};
    ::setrlimit(RLIMIT_FSIZE, &size);
  }
  if (process.folder.empty() || ::chdir(process.folder.c_str()) == 0) {
    ::execvpe(argv[0], argv.data(), envp.data());
  }
  [[maybe_unused]] const ssize_t ignored =
      ::write(STDERR_FILENO, complaint.data(), complaint.size());
  ::_exit(kCannotStart);
}

class Pipe {
 public:
  Pipe() {
    if (::pipe2(ends_.data(), O_CLOEXEC) != 0) throw Error("cannot make a pipe: ", strerror(errno));
    ::fcntl(ends_[0], F_SETFL, O_NONBLOCK);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    close(ends_[0]);
    close(ends_[1]);
  }

  [[nodiscard]] int reader() const { return ends_[0]; }
  [[nodiscard]] int writer() const { return ends_[1]; }
  void closeWriter() { close(ends_[1]); }

  /// Appends what has arrived; returns whether there was anything.
  bool readInto(std::string& text) {
    std::array<char, 65536> buffer;
    const ssize_t count = ends_[0] < 0 ? 0 : ::read(ends_[0], buffer.data(), buffer.size());
    if (count > 0) text.append(buffer.data(), count);
    if (count == 0) close(ends_[0]);
    return count > 0;
  }

 private:
  static void close(int& descriptor) {
    if (descriptor >= 0) ::close(descriptor);
    descriptor = -1;
  }

  std::array<int, 2> ends_{};
};

/// Leaves the child unreaped, so that its id cannot pass to another process yet.
bool hasEnded(pid_t child) {
  siginfo_t info{};
  return ::waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

int waitFor(pid_t child) {
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

/// A launcher such as mpirun or srun needs a moment to stop its ranks.
void stop(pid_t child) {
  const ProcessTree tree(child);
  ::kill(-child, SIGTERM);
  const double deadline = monotonicSeconds() + kGraceSeconds;
  while (!hasEnded(child) && monotonicSeconds() < deadline) ::poll(nullptr, 0, 5);
  ProcessTree(child).kill();
  tree.kill();
}

/// Once `limits.seconds` have passed: whether that was the child's own doing, or is too long
/// anyway.
bool isOutOfTime(pid_t child, const Limits& limits, Outcome& outcome) {
  if (!limits.allowsForLoad) return true;
  const ProcessTree tree(child);
  const ProcessTree::Times times = tree.times();
  const double own = std::max(times.running, outcome.seconds - times.waiting);
  const bool excused = own < limits.seconds;
  if (excused && outcome.seconds < kMostStretch * limits.seconds) return false;
  outcome.heldUp = excused || tree.suspended;
  return true;
}

Outcome::End inspect(pid_t child, const Limits& limits, Outcome& outcome) {
  if (limits.seconds != 0 && outcome.seconds > limits.seconds &&
      isOutOfTime(child, limits, outcome)) {
    return Outcome::End::kTime;
  }
  if (limits.memoryBytes != 0 || limits.tasks != 0) {
    const ProcessTree tree(child);
    if (limits.tasks != 0 && tree.tasks > limits.tasks) return Outcome::End::kTasks;
    if (limits.memoryBytes != 0 && tree.residentBytes > limits.memoryBytes) {
      return Outcome::End::kMemory;
    }
  }
  if (limits.diskBytes != 0 && folderBytes(limits.diskFolder) >= limits.diskBytes) {
    return Outcome::End::kDisk;
  }
  return Outcome::End::kExited;
}

}  // namespace

std::string Outcome::describe() const {
  switch (end) {
    case End::kExited:
      return concat("exited with status ", code);
    case End::kSignalled:
      return concat("was ended by signal ", code, " (", ::strsignal(code), ")");
    case End::kTime:
      return concat("was stopped after ", formatNumber(seconds, 0), " s");
    case End::kOutput:
      return "was stopped for printing too much";
    case End::kMemory:
      return "was stopped for using too much memory";
    case End::kTasks:
      return "was stopped for starting too many processes or threads";
    case End::kDisk:
      return "was stopped for writing too much to files";
  }
  return "";
}

Outcome run(const Process& process) {
  const Limits& limits = process.limits;
  Pipe out;
  Pipe err;
  double turnBegan = monotonicSeconds();
  const pid_t child = start(process, out.writer(), (process.mergeErrors ? out : err).writer());
  out.closeWriter();
  err.closeWriter();

  Outcome outcome;
  double inspectedAt = 0;
  while (!outcome.hitLimit() && !interrupted) {
    const bool ended = hasEnded(child);
    const bool gotOut = out.readInto(outcome.out);
    const bool gotErr = err.readInto(outcome.err);
    const double turn = monotonicSeconds() - turnBegan;
    turnBegan += turn;
    outcome.seconds += std::min(turn, kLongestTurnSeconds);
    outcome.pausedSeconds += std::max(0.0, turn - kLongestTurnSeconds);
    if (limits.outputBytes != 0 && outcome.out.size() + outcome.err.size() > limits.outputBytes) {
      outcome.end = Outcome::End::kOutput;
    } else if (ended && !gotOut && !gotErr) {
      break;
    } else if (outcome.seconds - inspectedAt > kSecondsBetweenInspections) {
      outcome.end = inspect(child, limits, outcome);
      inspectedAt = outcome.seconds + std::min(monotonicSeconds() - turnBegan, kLongestTurnSeconds);
    } else if (!gotOut && !gotErr) {
      std::array<pollfd, 2> pipes{{{out.reader(), POLLIN}, {err.reader(), POLLIN}}};
      ::poll(pipes.data(), pipes.size(), out.reader() < 0 && err.reader() < 0 ? 2 : 50);
    }
  }
  if (outcome.hitLimit() || interrupted) stop(child);
  ::kill(-child, SIGKILL);
  const int status = waitFor(child);
  if (interrupted) throw Interrupted();
  if (!outcome.hitLimit()) {
    if (WIFSIGNALED(status)) outcome.end = Outcome::End::kSignalled;
    outcome.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  }
  return outcome;
}

int runAttached(const Process& process) {
  std::fflush(stdout);
  const pid_t child = start(process);
  // Ctrl-C is the child's to handle: a debugger uses it to pause.
  const auto previous = std::signal(SIGINT, SIG_IGN);
  const int status = waitFor(child);
  std::signal(SIGINT, previous);
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

void unwindOnInterrupt() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = true; });
}

std::string findProgram(const std::string& name) {
  const Strings folders =
      contains(name, "/") ? Strings{""} : split(environmentVariable("PATH"), ':');
  for (const std::string& folder : folders) {
    const std::string path = joinPath(folder, name);
    if (isFile(path) && ::access(path.c_str(), X_OK) == 0) return joinPath(absolutePath("."), path);
  }
  return "";
}

std::string environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

unsigned availableCores() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::max(1, CPU_COUNT(&cores)) : 1;
}

double monotonicSeconds() {
  timespec now{};
  ::clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + 1e-9 * now.tv_nsec;
}

void sleepSeconds(double seconds) {
  ::poll(nullptr, 0, static_cast<int>(seconds * 1000));
  if (interrupted) throw Interrupted();
}

std::string timestamp(const char* format) {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 128> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, ::gmtime_r(&now, &parts))};
}

}  // namespace hiplab
