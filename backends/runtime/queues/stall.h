// Tells a program that can make no progress from one that is only slow.
#pragma once

#include "backends/runtime/queues/worker.h"

namespace hipcpu {

enum class HostState { Waiting, Polling };

enum class Verdict {
  None,
  Suspicious,  ///< Threads still compute, but for long have changed nothing.
  Deadlock,
};

class StallWatch {
 public:
  /// Called again and again while the host waits and the device has nothing new to start.
  /// `progress` counts what has begun or finished. `busy` says that a waiting thread's state still
  /// changes. `boundThreads` is the number of the process's threads that cannot end the wait.
  Verdict judge(std::uint64_t progress, bool busy, HostState host, std::size_t boundThreads);
  void reset() { since_ = 0; }

 private:
  std::uint64_t progress_ = 0;
  std::uint64_t since_ = 0, lastCall_ = 0;
  std::uint64_t memory_ = 0;
  bool hasSeenMemory_ = false, computes_ = false, hasWarned_ = false;
};

/// Names the lines at which threads wait. It returns unless it is a deadlock.
void reportStall(Verdict verdict, const std::vector<Waiter>& waiters, Site host);

}  // namespace hipcpu
