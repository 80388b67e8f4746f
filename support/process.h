#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "support/text.h"

namespace hiplab {

using Environment = std::map<std::string, std::string>;

/// Limits on a process together with its descendants. Zero means none.
struct Limits {
  double seconds = 0;
  std::uint64_t outputBytes = 16U << 20;
  std::uint64_t memoryBytes = 0;
  /// Processes and threads.
  unsigned tasks = 0;
  /// What `diskFolder` may grow to.
  std::uint64_t diskBytes = 0;
  std::string diskFolder;
  /// Whether `seconds` stretches, up to tenfold, by the time spent waiting for a core.
  bool allowsForLoad = false;
};

struct Process {
  Strings command;
  /// Empty for the current folder.
  std::string folder;
  /// Added to ours, if that is inherited.
  Environment environment;
  Limits limits;
  /// Whether standard error goes to `Outcome::out` too, in order.
  bool mergeErrors = false;
  bool inheritEnvironment = true;
};

struct Outcome {
  enum class End { kExited, kSignalled, kTime, kOutput, kMemory, kTasks, kDisk };

  End end = End::kExited;
  /// The exit status (127 if it could not start), or the signal.
  int code = 0;
  std::string out;
  std::string err;
  /// Without `pausedSeconds`.
  double seconds = 0;
  /// How long we ourselves stood still, as in a suspended job.
  double pausedSeconds = 0;
  /// Whether its time ran out while it was suspended, or still short of a core.
  bool heldUp = false;

  [[nodiscard]] bool ok() const { return end == End::kExited && code == 0; }
  [[nodiscard]] bool hitLimit() const { return end != End::kExited && end != End::kSignalled; }
  /// Completes "It ...": "exited with status 2".
  [[nodiscard]] std::string describe() const;
};

/// Runs without a shell or input, and captures the output. At a limit, or if we die, it is killed.
Outcome run(const Process& process);
/// Runs on our terminal without limits; returns the exit status, or 128 plus the signal.
int runAttached(const Process& process);

/// After this call, Ctrl-C and SIGTERM make `run` and `sleepSeconds` throw `Interrupted`, so that
/// children are killed, scratch folders removed and the terminal restored.
void unwindOnInterrupt();
struct Interrupted {};

/// The path of an executable on PATH, or an empty string.
std::string findProgram(const std::string& name);
/// A variable's value, or an empty string.
std::string environmentVariable(const char* name);
/// The cores that this process may use.
unsigned availableCores();
double monotonicSeconds();
void sleepSeconds(double seconds);
/// The time now in UTC, through `strftime`.
std::string timestamp(const char* format = "%Y-%m-%dT%H:%M:%SZ");

}  // namespace hiplab
