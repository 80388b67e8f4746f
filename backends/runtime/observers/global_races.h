// Races on global memory: between the threads of a launch, and with other streams' work.
#pragma once

#include <atomic>
#include <optional>

#include "backends/runtime/memory/allocation.h"
#include "backends/runtime/observers/block_order.h"
#include "backends/runtime/observers/history.h"
#include "backends/runtime/observers/race.h"

namespace hipcpu {

class GlobalRaceChecks {
 public:
  /// `reportCauses` comes before a report, and may stop the program for what led to the race.
  GlobalRaceChecks(const BlockOrder& order, std::function<void()> reportCauses)
      : order_(order), reportCauses_(std::move(reportCauses)) {}

  /// At a block's start, and when it runs on. `blocks` is the size of the grid.
  void enterBlock(const Run& run, std::uint64_t block, std::uint64_t blocks);
  void noteClock();
  void beginTurn(unsigned thread) {
    stamp_ = blockStamp_.by(thread);
    running_->store(stamp_, std::memory_order_relaxed);
  }
  void endTurn() {
    running_->store({}, std::memory_order_release);
    settle();
  }
  void settle() {
    if (race_) settleRace(nullptr);
  }

  void check(const Allocation& allocation, Span span, Access access, Site site);
  /// Completes the check of a plain access to whole words, if no other thread of the launch is in
  /// its way. Nothing from another stream may be either.
  [[gnu::always_inline]] bool tryFastCheck(ShadowWord* words, std::size_t count, bool write) {
    const Stamp stamp = stamp_.on(Stamp::kAllBytes);
    const auto isAnothers = [stamp](Stamp other) {
      return other.inEpochOf(stamp) && !other.inThreadOf(stamp);
    };
    if (write && race_) return false;
    // The next threads nearly always go on from here, through more shadow than the cache holds.
    __builtin_prefetch(words + 64, 1);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) {
      if (isAnothers(words[i].write) || (write && isAnothers(words[i].read))) return false;
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) {
      if (write) {
        words[i].write = stamp;
      } else if (!words[i].read.inEpochOf(stamp) || isBehindBarrier(words[i].read)) {
        words[i].read = stamp;
      }
    }
    return true;
  }

 private:
  struct Race {
    const Allocation* allocation;
    Address address;
    Stamp earlier;
    bool earlierWrote;
    Access access;
    Site site;
    std::optional<StoreWatch> store;
  };

  [[nodiscard]] bool isBehindBarrier(Stamp earlier) const {
    return earlier.inBlockOf(stamp_) && earlier.clock() < barrierClock_;
  }
  [[nodiscard]] bool isOrdered(Stamp earlier) const;
  [[nodiscard]] bool isExcused(Stamp earlier, bool earlierWrote, Access access) const;
  void suspect(Race race, Span span);
  void waitForStoreOf(Stamp writer);
  void settleRace(const Span* nextStore);
  [[noreturn]] void failRace(const Race& race, bool isUpdate) const;

  const BlockOrder& order_;
  std::function<void()> reportCauses_;
  const Run* run_ = nullptr;
  std::uint64_t block_ = 0, blocks_ = 0;
  Stamp blockStamp_, stamp_, lastAwaited_;
  std::uint32_t barrierClock_ = 0;
  std::atomic<Stamp>* running_ = nullptr;  ///< Tells other host threads which thread runs here.
  std::optional<Race> race_;
};

}  // namespace hipcpu
