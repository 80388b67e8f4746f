#pragma once

#include <string>

#include "support/files.h"
#include "support/process.h"
#include "workshop/check/backend.h"

namespace hiplab {

/// Without isolation, only the limits apply.
enum class Isolation { kNone, kBubblewrap, kLandlock, kContainer };

/// What a submission's build and run may see and use.
struct Sandbox {
  Isolation isolation = Isolation::kBubblewrap;
  std::uint64_t memoryBytes = 2048 * kMegabyte;
  std::uint64_t diskBytes = 512 * kMegabyte;
  unsigned tasks = 256;
  /// Folders that stay out of sight even where they lie under a visible one, such as /usr.
  Strings hidden;
  /// Further folders to show, read-only.
  Strings allowed;
  /// Further variables.
  Environment environment;

  /// The command that confines what follows it: no network, no other process, and of the files
  /// only the system's, the compiler's, and these subfolders of `root`: work, out, tmp and shm.
  [[nodiscard]] Strings prefix(const std::string& root, const Backend& backend,
                               const Strings& alsoWritable = {}) const;
  /// Runs `process` under the limits, in an environment without the instructor's secrets.
  /// Throws a `MachineFault` if the machine, and not the process, may have decided how it ended.
  [[nodiscard]] Outcome run(Process process, const std::string& root) const;
};

/// The subfolders of a root that a confined program may write.
Strings writableSubfolders();

/// Why this kind of isolation does not work on this host; empty if it does.
std::string isolationProblem(Isolation isolation);

struct IsolationChoice {
  /// The first that works here.
  Isolation isolation = Isolation::kNone;
  /// Why those before it do not.
  Strings problems;
};
IsolationChoice chooseIsolation();

/// "bubblewrap", "Landlock with seccomp", "a container of apptainer" or "none".
std::string describe(Isolation isolation);

}  // namespace hiplab
