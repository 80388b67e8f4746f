#include "backends/runtime/report/failure.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>

#include "backends/cpu/executor/worker.h"
#include "backends/runtime/bits.h"
#include "backends/runtime/format.h"
#include "backends/runtime/report/report.h"
#include "backends/runtime/settings.h"

// The driver defines this in each CUDA source.
extern "C" [[gnu::weak]] const char hipcpu_cuda_dialect;

namespace hipcpu {
namespace {

constexpr const char* kIds[] = {"host-memory-in-kernel",
                                "device-memory-on-host",
                                "wrong-device",
                                "out-of-bounds",
                                "copy-direction",
                                "copy-size",
                                "invalid-free",
                                "uninitialised-device-memory",
                                "uninitialised-shared-memory",
                                "shared-memory-race",
                                "divergent-barrier",
                                "missing-synchronisation",
                                "misaligned-access",
                                "null-pointer",
                                "use-after-free",
                                "missing-launch",
                                "tile-size",
                                "assertion",
                                "trap",
                                "crash"};
static_assert(std::size(kIds) == static_cast<int>(Check::Crash) + 1);
constexpr int kIgnorable = static_cast<int>(Check::NullPointer);

std::string startOfFile(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "re");
  if (!file) return {};
  std::string text(4096, '\0');
  text.resize(std::fread(text.data(), 1, text.size(), file));
  std::fclose(file);
  return text;
}

// gdb, rocgdb or lldb; under another tracer, such as strace, a trap would only lose the status.
bool isBeingDebugged() {
  constexpr std::string_view kField = "TracerPid:";
  const std::string status = startOfFile("/proc/self/status");
  const std::size_t field = status.find(kField);
  if (field == std::string::npos) return false;
  const long tracer = std::strtol(&status[field + kField.size()], nullptr, 10);
  return startOfFile(format("/proc/%ld/comm", tracer)).find("db") != std::string::npos;
}

void onFatalSignal(int signal, siginfo_t* info, void* /*context*/) {
  const char* who = runningWorker ? "the kernel" : "the host code";
  if (signal == SIGFPE) {
    fail({Check::Crash, format("%s divides an integer by zero", who), "check the divisor"});
  }
  if (runningWorker && runningWorker->stacks.holds(info->si_addr)) {
    fail({Check::Crash, "the kernel overflows its stack",
          "shrink the local arrays or the recursion, or raise HIP_CPU_STACK_KB"});
  }
  fail({Check::Crash,
        format("%s crashes at address %p (%s)", who, info->si_addr, strsignal(signal)),
        checksEnabled ? "check this line's pointers and indices, and that vector types are aligned"
                      : "build without --no-checks to find the cause"});
}

}  // namespace

const char* idOf(Check check) { return kIds[static_cast<int>(check)]; }

bool isIgnorable(std::string_view id) { return std::count(kIds, kIds + kIgnorable, id) > 0; }

std::string ignorableChecks() {
  std::string list = kIds[0];
  for (int i = 1; i < kIgnorable; ++i) list += format(",%s", kIds[i]);
  return list;
}

bool isActive(Check check) {
  static const unsigned ignored = [] {
    unsigned bits = 0;
    for (const std::string& id : settings().ignoredChecks) {
      bits |= 1U << (std::find(kIds, kIds + kIgnorable, id) - kIds);
    }
    return bits;
  }();
  return checksEnabled && !hasBit(ignored, static_cast<int>(check));
}

std::string inDialect(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '@') {
      result += &hipcpu_cuda_dialect ? "cuda" : "hip";
    } else {
      result += c;
    }
  }
  return result;
}

void fail(const Failure& failure) {
  static std::atomic<pid_t> reporter{0};
  const auto self = static_cast<pid_t>(syscall(SYS_gettid));  // gettid() needs glibc 2.30.
  if (pid_t first = 0; !reporter.compare_exchange_strong(first, self)) {
    if (first == self) _exit(kFailedCheckStatus);
    for (;;) pause();
  }
  Worker* const worker = std::exchange(runningWorker, nullptr);

  std::vector<Site> sites;
  sites.reserve(failure.notes.size() + 1);
  for (const Note& note : failure.notes) sites.push_back(note.site);
  sites.push_back(failure.site);
  for (const Site frame : callStack()) sites.push_back(frame);
  const std::vector<SourceLine> lines = sourceLines(sites);
  const auto found = std::find_if(lines.begin() + std::ssize(failure.notes), lines.end(),
                                  [](const SourceLine& line) { return line.line != 0; });
  SourceLine place = found == lines.end() ? SourceLine{} : *found;
  const Kernel* kernel = worker ? &worker->launch->kernel : nullptr;
  if (place.line == 0 && kernel) place = {kernel->file, kernel->line};

  const std::string message = inDialect(failure.message);
  std::string text =
      diagnosticPrefix(place) + ": error: " + message + " [" + idOf(failure.check) + "]\n";
  if (worker) {
    const unsigned thread = failure.thread < 0 ? worker->current : failure.thread;
    text += format("  in kernel %s, block (%u,%u,%u), %s\n", kernel->name, blockIdx.x, blockIdx.y,
                   blockIdx.z,
                   threadName(worker->launch->kernel.checked ? thread : linearThread()).c_str());
  }
  for (std::size_t i = 0; i < failure.notes.size(); ++i) {
    text += diagnosticPrefix(lines[i]) + ": note: " + inDialect(failure.notes[i].text) + '\n';
  }
  text += "  fix: " + inDialect(failure.fix) + '\n';
  std::fflush(nullptr);
  std::fputs(text.c_str(), stderr);

  writeReport({idOf(failure.check), message, place, kernel ? kernel->name : ""});
  if (isBeingDebugged()) std::raise(SIGTRAP);
  _exit(kFailedCheckStatus);
}

void prepareThreadForCrashes() {
  struct SignalStack {
    std::unique_ptr<char[]> memory;
    SignalStack() {
      constexpr std::size_t kBytes = 256 << 10;
      stack_t stack{};
      if (sigaltstack(nullptr, &stack) != 0 || (stack.ss_flags & SS_DISABLE) == 0) return;
      memory = std::make_unique_for_overwrite<char[]>(kBytes);
      stack = {.ss_sp = memory.get(), .ss_flags = 0, .ss_size = kBytes};
      sigaltstack(&stack, nullptr);
    }
    ~SignalStack() {
      const stack_t none{.ss_flags = SS_DISABLE};
      if (memory) sigaltstack(&none, nullptr);
    }
  };
  static thread_local const SignalStack stack;
}

void catchCrashes() {
  prepareThreadForCrashes();
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE}) {
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
    action.sa_sigaction = onFatalSignal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigaction(signal, &action, nullptr);
  }
}

void trap() { fail({Check::Trap, "the kernel traps", "look at the condition that leads here"}); }

}  // namespace hipcpu

extern "C" [[noreturn]] void __assert_fail(const char*, const char*, unsigned,
                                           const char*) noexcept;

extern "C" void hipcpu_assert_fail(const char* condition, const char* file, unsigned line,
                                   const char* function) noexcept {
  using namespace hipcpu;
  if (!runningWorker) __assert_fail(condition, file, line, function);
  fail({Check::Assertion, format("assertion `%s' failed", condition),
        "find why this thread breaks the condition"});
}
