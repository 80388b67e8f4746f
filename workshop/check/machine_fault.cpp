#include "workshop/check/machine_fault.h"

#include <sys/statvfs.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "support/files.h"
#include "workshop/check/warden.h"

namespace hiplab {
namespace {

constexpr std::uint64_t kLeastRoom = 4 * kMegabyte;
constexpr std::uint64_t kLeastFreeFiles = 16;
/// A shorter pause trips no watchdog inside a program.
constexpr double kHarmlessPauseSeconds = 2;

/// What the C library, compilers, linkers, make and sandboxes print when the machine fails them.
constexpr auto kComplaints =
    std::to_array<std::string_view>({"No space left on device",
                                     "Disk quota exceeded",
                                     "Input/output error",
                                     "Stale file handle",
                                     "Too many open files in system",
                                     "signal terminated program",
                                     "terminated with signal",
                                     "internal compiler error",
                                     "unable to execute command",
                                     "failed due to signal",
                                     "died due to signal",
                                     "virtual memory exhausted",
                                     "out of memory allocating",
                                     "LLVM ERROR: out of memory",
                                     "fork: Cannot allocate memory",
                                     "vfork: Resource temporarily unavailable",
                                     "posix_spawn: Resource temporarily unavailable",
                                     "hipcc-cpu: error: cannot start",
                                     "was ended by signal 9",
                                     "was ended by signal 15",
                                     "Killed\n",
                                     "Terminated\n",
                                     "bwrap: ",
                                     "FATAL:   ",
                                     kWardenComplaint});

/// Nothing that a program does wrong raises these.
bool wasKilled(const Outcome& outcome) {
  // Shells and sandboxes pass a signal on as 128 plus its number.
  const int signal = outcome.end == Outcome::End::kSignalled ? outcome.code : outcome.code - 128;
  return signal == SIGKILL || signal == SIGTERM || signal == SIGHUP || signal == SIGINT;
}

/// Whether the attempt has these words itself, as in an #error line or a message of its own.
bool isQuoted(std::string_view complaint, const std::string& sources) {
  return std::ranges::any_of(listFiles(sources), [&](const std::string& name) {
    try {
      const std::string path = joinPath(sources, name);
      if (isLink(path)) return false;
      const std::string text = readFile(path, kMegabyte);
      return text.find('\0') == std::string::npos && contains(text, trim(complaint));
    } catch (const Error&) {
      return false;  // It is too large to be a source.
    }
  });
}

}  // namespace

void requireRoom(const std::string& folder) {
  struct statvfs disk{};
  if (::statvfs(folder.c_str(), &disk) != 0) return;
  // Some file systems have no such limits, and give zero for them.
  const bool noBlocks = disk.f_blocks != 0 && disk.f_bavail * disk.f_frsize < kLeastRoom;
  const bool noFiles = disk.f_files != 0 && disk.f_favail < kLeastFreeFiles;
  if (noBlocks || noFiles) {
    throw MachineFault("the disk for temporary files is full. Make room, or set TMPDIR.");
  }
}

void requireNoComplaint(const std::string& output, const std::string& sources) {
  for (const std::string_view complaint : kComplaints) {
    const std::size_t at = output.find(complaint);
    if (at == std::string::npos || isQuoted(complaint, sources)) continue;
    const std::string line = lines(output.substr(output.rfind('\n', at) + 1))[0];
    throw MachineFault(concat("a tool failed: ", printable(excerpt(line, 1))));
  }
}

void requireFairRun(const Outcome& outcome, const std::string& sources) {
  if (outcome.hitLimit() && outcome.end != Outcome::End::kTime) return;
  requireRoom(sources);
  if (outcome.ok()) return;
  if (outcome.pausedSeconds > kHarmlessPauseSeconds) {
    throw MachineFault(
        concat("the job was paused for ", formatNumber(outcome.pausedSeconds, 0), " s."));
  }
  if (outcome.heldUp) {
    throw MachineFault("its time ran out while it was suspended, or waiting for a core.");
  }
  if (wasKilled(outcome)) {
    throw MachineFault(
        "something killed its build or its program. If the machine ran out of memory, lower "
        "--jobs or --memory.");
  }
  requireNoComplaint(outcome.out + outcome.err, sources);
}

}  // namespace hiplab
