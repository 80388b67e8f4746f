#pragma once

#include <cstdint>
#include <vector>

namespace hiplab {

/// A process and its living descendants, as /proc shows them.
struct ProcessTree {
  explicit ProcessTree(int root);

  void kill() const;

  /// In seconds, added over the threads.
  struct Times {
    double running = 0;
    /// Ready to run, but without a core. Only living threads tell this.
    double waiting = 0;
  };
  [[nodiscard]] Times times() const;

  std::vector<int> processes;
  std::uint64_t residentBytes = 0;
  unsigned tasks = 0;
  /// Whether a signal has stopped one of them.
  bool suspended = false;
};

}  // namespace hiplab
