// What an executor tells about a running block, for the checks and the counters.
#pragma once

#include "backends/runtime/observers/counters.h"
#include "backends/runtime/observers/global_races.h"
#include "backends/runtime/observers/shared_memory.h"
#include "backends/runtime/queues/launch.h"

namespace hipcpu {

/// A thread's accesses lie between `beginTurn` and `endTurn`. Each is told before it happens, and
/// has happened by the next call. A mistake ends the program.
class BlockObserver {
 public:
  void beginBlock(Launch& launch, std::uint64_t block);
  /// Another block may have run on this host thread, or the grid may have passed a barrier.
  void resumeBlock();
  void endBlock();

  void beginTurn(unsigned thread) {
    thread_ = thread;
    global_.beginTurn(thread);
  }
  void endTurn() {
    global_.endTurn();
    shared_.endTurn();
  }
  void passBarrier();
  void passWavefrontOperation(unsigned firstThread, Lanes lanes);
  void countShuffle() {
    if (counter_) ++counter_->counts.work.shuffles;
  }
  /// A thread runs a memory fence, or waits in a loop.
  void noteSignalling() { order_.noteSignalling(); }
  void letLanesRunInStep() { order_.lanesRunInStep = true; }

  /// `allocation` is what `allocationAt` gives for the span.
  [[gnu::always_inline]] void accessGlobal(const Allocation& allocation, Span span, Access access,
                                           Site site) {
    const bool isOrdinary = isPlain(access) && (span.begin | span.bytes) % 4 == 0 &&
                            allocation.device == fastDevice_ && allocation.shadowed.holds(span) &&
                            (writes(access) || !isPoisoned(span.begin));
    if (!isOrdinary ||
        !global_.tryFastCheck(&allocation.shadowAt(span.begin), span.bytes / 4, writes(access)))
      checkGlobal(allocation, span, access, site);
  }
  [[gnu::always_inline]] void accessShared(const SharedVariable& variable, Span span, Access access,
                                           Site site) {
    if (access != Access::Read || counter_ || !shared_.tryFastRead(variable, span, thread_, site))
      checkShared(variable, span, access, site);
  }

  void settleRaces() { global_.settle(); }
  /// Before another failure: an earlier race or unwritten value may be its cause.
  void reportSuspects();

 private:
  void checkGlobal(const Allocation& allocation, Span span, Access access, Site site);
  void checkShared(const SharedVariable& variable, Span span, Access access, Site site);
  void count(Span span, Access access, Site site, bool shared);
  void countGlobal(const Allocation& allocation, Span span, Access access, Site site);

  Launch* launch_ = nullptr;
  std::uint64_t block_ = 0;
  unsigned thread_ = 0;
  int fastDevice_ = -1;  ///< No device's if accesses are counted, or may race with another stream.
  RequestCounter* counter_ = nullptr;
  std::vector<std::uint64_t> accessesOfThreads_;  ///< To global memory, if they are counted.
  GlobalRaceChecks global_{order_, [this] { shared_.reportSuspects(); }};
  SharedMemoryChecks shared_{order_};
  BlockOrder order_;
};

}  // namespace hipcpu
