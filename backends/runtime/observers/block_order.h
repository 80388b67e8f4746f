// What orders the accesses of one block's threads, as far as the race checks can tell.
#pragma once

#include <atomic>
#include <cstdint>

#include "backends/runtime/bits.h"
#include "backends/runtime/observers/access.h"
#include "backends/runtime/settings.h"

namespace hipcpu {

/// Barriers and wavefront operations give an exact order. Locks and flags do not: a thread that
/// has taken a lock or read a flag may be ordered after anything, so its races are excused.
class BlockOrder {
 public:
  /// `signalling` is shared by the launch's blocks: whether any has run a fence or waited in a
  /// loop.
  void begin(unsigned wavefrontWidth, std::atomic<bool>& signalling);
  void passBarrier();
  void passWavefrontOperation(unsigned firstThread, Lanes lanes);
  void noteSignalling() {
    if (!isSignalling()) *signalling_ = true;
  }
  /// For each access that is not plain, before it is checked.
  void noteAccess(unsigned thread, Access access);

  /// Advances at each barrier and wavefront operation, and never goes back.
  [[nodiscard]] std::uint64_t clock() const { return clock_; }
  [[nodiscard]] std::uint64_t blockStart() const { return blockStart_; }
  [[nodiscard]] std::uint64_t lastBarrier() const { return lastBarrier_; }

  /// Whether an access by `earlier` at `clock` comes before what `thread` does now.
  [[nodiscard]] bool orders(unsigned earlier, std::uint64_t clock, unsigned thread) const {
    if (clock < lastBarrier_ || earlier == thread) return true;
    return inOneWavefront(earlier, thread) &&
           (lanesRunInStep || (lastOperation_[earlier] > clock && lastOperation_[thread] > clock));
  }
  /// Whether a lock or a flag may order `thread` after another thread of its block.
  [[nodiscard]] bool mayFollow(unsigned earlier, unsigned thread) const {
    const unsigned acquired = thatCount(acquired_[thread]);
    return (acquired & ~kByVolatile) != 0 || (acquired != 0 && volatileMaySignal(earlier, thread));
  }
  /// The same for the threads of other blocks and launches.
  [[nodiscard]] bool mayFollowOtherBlocks(unsigned thread) const {
    return thatCount(acquired_[thread] | acquiredBeforeBarrier_) != 0;
  }
  /// Between lanes, `volatile` alone is old code's way to rely on their running in step.
  [[nodiscard]] bool volatileMaySignal(unsigned earlier, unsigned thread) const {
    return !inOneWavefront(earlier, thread) || isSignalling();
  }

  /// For an executor whose lanes run in step, so that they cannot race with each other.
  bool lanesRunInStep = false;

 private:
  static constexpr std::uint8_t kByAtomic = 1, kByVolatile = 2, kByUpdate = 4;

  /// A counter or a set of bits is a lock only if the launch uses fences, or waits for something.
  [[nodiscard]] unsigned thatCount(unsigned acquired) const {
    return isSignalling() ? acquired : acquired & ~kByUpdate;
  }
  [[nodiscard]] bool inOneWavefront(unsigned a, unsigned b) const { return (a ^ b) < width_; }
  [[nodiscard]] bool isSignalling() const { return signalling_->load(std::memory_order_relaxed); }

  std::atomic<bool>* signalling_ = nullptr;
  unsigned width_ = 0;
  std::uint64_t clock_ = 0, blockStart_ = 0, lastBarrier_ = 0;
  std::uint8_t acquiredByAny_ = 0, acquiredBeforeBarrier_ = 0;
  std::uint8_t acquired_[kMaxBlockThreads] = {};  ///< Since the last barrier.
  std::uint64_t lastOperation_[kMaxBlockThreads] = {};
};

}  // namespace hipcpu
