#include "backends/runtime/report/failure.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>

#include "backends/runtime/bits.h"
#include "backends/runtime/format.h"
#include "backends/runtime/process.h"
#include "backends/runtime/queues/scheduler.h"
#include "backends/runtime/report/device_output.h"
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
                                "global-memory-race",
                                "divergent-barrier",
                                "missing-synchronisation",
                                "misaligned-access",
                                "host-code-in-kernel",
                                "null-pointer",
                                "use-after-free",
                                "missing-launch",
                                "tile-size",
                                "invalid-texture",
                                "assertion",
                                "trap",
                                "deadlock",
                                "unsupported",
                                "crash"};
static_assert(std::size(kIds) == static_cast<int>(Check::Crash) + 1);
constexpr int kIgnorable = static_cast<int>(Check::NullPointer);

struct Diagnostic {
  SourceLine place;
  std::string text;
};

std::string instructionLine(Site site) {
  const std::string instruction = instructionAt(site);
  return instruction.empty() ? "" : "  at " + instruction + '\n';
}

Diagnostic diagnosticFor(const Failure& failure, const char* severity, const Position& at) {
  std::vector<Site> sites;
  sites.reserve(failure.notes.size() + 1);
  for (const Note& note : failure.notes) sites.push_back(note.site);
  sites.push_back(failure.site);
  const std::vector<Site> deviceFrames =
      at.launch && at.callStack ? at.callStack() : std::vector<Site>();
  sites.insert(sites.end(), deviceFrames.begin(), deviceFrames.end());
  if (runningTask) sites.push_back(runningTask->operation.site);
  for (const Site frame : callStack()) sites.push_back(frame);
  const std::vector<SourceLine> lines = sourceLines(sites);
  const auto found = std::find_if(lines.begin() + std::ssize(failure.notes), lines.end(),
                                  [](const SourceLine& line) { return line.line != 0; });
  SourceLine place = found == lines.end() ? SourceLine{} : *found;
  const KernelLaunch* launch = at.launch ? &at.launch->command : nullptr;
  if (place.line == 0 && launch) place = {launch->kernel->file, launch->kernel->line};

  std::string text = diagnosticPrefix(place) + ": " + severity + ": " + inDialect(failure.message) +
                     " [" + idOf(failure.check) + "]\n";
  if (launch) {
    const unsigned thread = failure.thread < 0 && at.thread ? at.thread() : failure.thread;
    text += format("  in kernel %s, block %s, thread %s\n", launch->kernel->name,
                   coordinatesOf(at.block, launch->grid).c_str(),
                   coordinatesOf(thread, launch->block).c_str());
  }
  text += instructionLine(failure.site || deviceFrames.empty() ? failure.site : deviceFrames[0]);
  for (std::size_t i = 0; i < failure.notes.size(); ++i) {
    text += diagnosticPrefix(lines[i]) + ": note: " + inDialect(failure.notes[i].text) + '\n';
    if (lines[i].line == 0) text += instructionLine(failure.notes[i].site);
  }
  return {place, text + "  fix: " + inDialect(failure.fix) + '\n'};
}

void print(const Diagnostic& diagnostic) {
  flushDeviceOutput();
  std::fflush(nullptr);
  std::fputs(diagnostic.text.c_str(), stderr);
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
  // Work that the host queued earlier may hold the program's first mistake.
  if (failure.check != Check::Deadlock && failure.check != Check::Crash) scheduler().catchUp();
  static std::atomic<pid_t> reporter{0};
  const auto self = static_cast<pid_t>(syscall(SYS_gettid));  // gettid() needs glibc 2.30.
  if (pid_t first = 0; !reporter.compare_exchange_strong(first, self)) {
    if (first == self) _exit(kFailedCheckStatus);
    for (;;) pause();
  }
  const Diagnostic diagnostic = diagnosticFor(failure, "error", position);
  print(diagnostic);
  writeReport({idOf(failure.check), inDialect(failure.message), diagnostic.place,
               position.launch ? position.launch->command.kernel->name : ""});
  // Under another tracer than a debugger, a trap would only lose the status.
  if (isBeingDebugged()) std::raise(SIGTRAP);
  _exit(kFailedCheckStatus);
}

void warn(const Failure& failure) { print(diagnosticFor(failure, "warning", position)); }

std::string threadName(unsigned thread) {
  return "thread " + coordinatesOf(thread, position.launch->command.block);
}

std::string blockName(std::uint64_t block) {
  return "block " + coordinatesOf(block, position.launch->command.grid);
}

}  // namespace hipcpu
