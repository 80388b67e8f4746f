// Tells a thread that spins in a loop from one that computes. A thread whose registers and stack
// come back to an earlier state can leave the loop only if memory changes.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "backends/cpu/executor/thread_scheduler.h"

namespace hipcpu {

class LoopWatch {
 public:
  /// Takes a fingerprint of the thread's state, and says whether the thread should give way.
  std::optional<ThreadScheduler::Yield> sample(std::uint64_t fingerprint) {
    using enum ThreadScheduler::Yield;
    if (std::ranges::count(recent_, fingerprint) != 0)
      return std::exchange(spinning_, true) ? StillSpinning : StartsSpinning;
    spinning_ = false;
    recent_[samples_++ % std::size(recent_)] = fingerprint;
    return samples_ % kSamplesInSlice == 0 ? std::optional(Busy) : std::nullopt;
  }

  static constexpr unsigned kSamplesInSlice = 256;

 private:
  std::uint64_t recent_[8] = {};  ///< Nested loops pass through several states.
  unsigned samples_ = 0;
  bool spinning_ = false;
};

}  // namespace hipcpu
