// Decides which thread of a block runs next, once one of them has had to wait. It knows nothing
// of fibers.
#pragma once

#include <bit>

#include "backends/cpu/executor/block_threads.h"
#include "backends/runtime/bits.h"

namespace hipcpu {

class BlockObserver;

class ThreadScheduler {
 public:
  // What `next` says when no thread can run.
  static constexpr int kFinished = -1, kBusy = -2, kSpinning = -3, kAtGridBarrier = -4;

  /// Why a thread gives way in a loop.
  enum class Yield { Busy, StartsSpinning, StillSpinning };

  explicit ThreadScheduler(BlockThreads& block) : block_(block) {}

  /// The threads before `running` have finished, and those after it have not begun.
  void begin(unsigned running, BlockObserver* observer);
  /// After `begin` with the first thread: it has not begun either, and the last thread is next.
  void turnRound() {
    block_.wavefronts[0].ready |= 1;
    wavefront_ = block_.wavefrontCount - 1;
    direction_ = -1;
    takesLastLane_ = true;
    closeFastPath();
  }

  // The running thread does one of these four before each `next`.
  void finish() { progressed_ = true; }
  [[gnu::always_inline]] void arriveAtBarrier(bool vote, int site, Site caller) {
    Barrier& barrier = block_.barrier;
    if (barrier.votes.all == 0 || site != barrier.site) [[unlikely]]
      meetNewBarrier(site, caller);
    ++barrier.votes.all;
    barrier.votes.yes += vote;
    block_.wavefronts[wavefront_].atBarrier |= runningLane();
  }
  void arriveAtCollective(Lanes mask, std::uint64_t value, int site);
  void yield(Yield reason);

  /// Makes the next thread the running one. After a negative answer other than kFinished, call it
  /// again when the block is to go on.
  [[gnu::always_inline]] int next() {
    recordFastArrivals();
    for (;;) {
      Wavefront& wavefront = block_.wavefronts[wavefront_];
      if (wavefront.ready == 0) [[unlikely]] {
        if (const int halt = findReadyWavefront(); halt < 0) return halt;
        continue;
      }
      const int lane = takesLastLane_ ? 63 - std::countl_zero(wavefront.ready)
                                      : std::countr_zero(wavefront.ready);
      running = fastPathStart_ = wavefront.firstThread + lane;
      fastPathEnd = mayUseFastPath_ ? running + std::countr_one(wavefront.ready >> lane) - 1 : 0;
      wavefront.ready ^= Lanes{1} << lane;
      return static_cast<int>(running);
    }
  }

  void closeFastPath() {
    mayUseFastPath_ = false;
    fastPathEnd = 0;
  }

  unsigned running = 0;
  /// Below this thread, arriving at a barrier may be just `++running`: the next lane is ready.
  unsigned fastPathEnd = 0;

 private:
  [[gnu::always_inline]] void recordFastArrivals() {
    const unsigned count = running - fastPathStart_;
    if (count == 0) return;
    Wavefront& wavefront = block_.wavefronts[wavefront_];
    const Lanes arrived = lanesBelow(count) << (fastPathStart_ - wavefront.firstThread);
    wavefront.atBarrier |= arrived;
    wavefront.ready &= ~(arrived << 1);
    block_.barrier.votes.all += static_cast<int>(count);
    fastPathStart_ = running;
  }
  [[nodiscard]] Lanes runningLane() const { return Lanes{1} << (running & (block_.width - 1)); }
  void meetNewBarrier(int site, Site caller);
  int findReadyWavefront();
  bool resolveCollective(Wavefront& wavefront);
  int endSweep();
  void releaseBarrier();
  void checkAllArrived() const;

  BlockThreads& block_;
  BlockObserver* observer_ = nullptr;
  unsigned fastPathStart_ = 0;
  bool mayUseFastPath_ = false;
  unsigned wavefront_ = 0;
  int direction_ = 1;
  bool takesLastLane_ = false;
  // What has happened in this sweep over the wavefronts.
  bool yielded_ = false, busy_ = false, progressed_ = false;
};

}  // namespace hipcpu
