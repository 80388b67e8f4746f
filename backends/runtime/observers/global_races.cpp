#include "backends/runtime/observers/global_races.h"

#include <sched.h>

#include <utility>

#include "backends/runtime/format.h"
#include "backends/runtime/timer.h"

namespace hipcpu {
namespace {

struct alignas(64) RunningThread {
  std::atomic<Stamp> stamp;
  RunningThread* next = nullptr;
};

// One for each host thread that has run a block.
std::atomic<RunningThread*> runningThreads{nullptr};

RunningThread& ownRunningThread() {
  static thread_local RunningThread* own = nullptr;
  if (!own) {
    own = new RunningThread{Stamp{}, runningThreads};
    while (!runningThreads.compare_exchange_weak(own->next, own)) {
    }
  }
  return *own;
}

Stamp::Kind kindOf(Access access) {
  if (isPlain(access)) return Stamp::Kind::Plain;
  if (!isAtomic(access)) return Stamp::Kind::Volatile;
  return access == Access::AtomicSum ? Stamp::Kind::Sum : Stamp::Kind::Atomic;
}

}  // namespace

void GlobalRaceChecks::enterBlock(const Run& run, std::uint64_t block, std::uint64_t blocks) {
  run_ = &run;
  block_ = block;
  blocks_ = blocks;
  running_ = &ownRunningThread().stamp;
  noteClock();
}

void GlobalRaceChecks::noteClock() {
  const auto sinceStart = [&](std::uint64_t clock) {
    return std::min<std::uint64_t>(clock - order_.blockStart(), Stamp::kLastClock);
  };
  blockStamp_ = Stamp(run_->epoch(), block_, sinceStart(order_.clock()));
  stamp_ = blockStamp_.by(stamp_.thread());
  barrierClock_ = sinceStart(order_.lastBarrier());
}

bool GlobalRaceChecks::isOrdered(Stamp earlier) const {
  if (!earlier.inEpochOf(stamp_)) return run_->follows(earlier.epoch());
  if (!earlier.inBlockOf(stamp_)) return false;
  return earlier.clock() == Stamp::kLastClock ||
         order_.orders(earlier.thread(), order_.blockStart() + earlier.clock(), stamp_.thread());
}

bool GlobalRaceChecks::isExcused(Stamp earlier, bool earlierWrote, Access access) const {
  const unsigned thread = stamp_.thread();
  const bool inLaunch = earlier.inEpochOf(stamp_);
  const bool inBlock = earlier.inBlockOf(stamp_) && blocks_ <= Stamp::kBlocks;
  if (inLaunch && !isActive(Check::GlobalMemoryRace)) return true;
  if (inBlock ? order_.mayFollow(earlier.thread(), thread) : order_.mayFollowOtherBlocks(thread))
    return true;
  if (earlier.isSignal() && (!isPlain(access) || !earlierWrote)) {
    return earlier.isAtomic() || isAtomic(access) || !inBlock ||
           order_.volatileMaySignal(earlier.thread(), thread);
  }
  // A thread may peek at a minimum, a maximum or a flag before its own atomic, but not at a sum.
  if (!earlierWrote) return inLaunch && isAtomic(access) && access != Access::AtomicSum;
  return !writes(access) && (earlier.kind() == Stamp::Kind::Agreed ||
                             (inLaunch && earlier.kind() == Stamp::Kind::Atomic));
}

// The earlier writer may be between its check and its store, on another host thread.
void GlobalRaceChecks::waitForStoreOf(Stamp writer) {
  constexpr std::uint64_t kLongestWait = 250'000'000;
  if (writer.inBlockOf(stamp_) || writer.inThreadOf(std::exchange(lastAwaited_, writer))) return;
  for (const RunningThread* other = runningThreads; other; other = other->next) {
    if (!other->stamp.load().inThreadOf(writer)) continue;
    running_->store({});
    const std::uint64_t end = now() + kLongestWait;
    while (other->stamp.load().inThreadOf(writer) && now() < end) sched_yield();
    running_->store(stamp_);
  }
}

void GlobalRaceChecks::suspect(Race race, Span span) {
  if (race_) return;
  if (isAtomic(race.access) || race.earlier.isAtomic()) failRace(race, false);
  if (writes(race.access)) {
    if (race.earlierWrote) waitForStoreOf(race.earlier);
    race.store.emplace(span);
  }
  race_ = race;
}

void GlobalRaceChecks::settleRace(const Span* nextStore) {
  if (!race_->store) failRace(*race_, nextStore && nextStore->holds(race_->address));
  if (race_->store->sawChange()) failRace(*race_, false);
  race_.reset();
}

void GlobalRaceChecks::failRace(const Race& race, bool isUpdate) const {
  reportCauses_();
  const auto thread = static_cast<int>(stamp_.thread());
  if (!race.earlier.inEpochOf(stamp_)) {
    Failure failure = unorderedStreams(run_->operation(), writes(race.access),
                                       operationOf(race.earlier.epoch()), race.earlierWrote);
    failure.site = race.site;
    failure.thread = thread;
    fail(failure);
  }
  const bool inBlock = race.earlier.inBlockOf(stamp_);
  std::string other = threadName(race.earlier.thread());
  if (blocks_ <= Stamp::kBlocks)
    other += inBlock ? " of this block" : " of " + blockName(race.earlier.block());
  const char* fix =
      inBlock
          ? "put __syncthreads() between the two accesses, or write the results to another array"
          : "blocks run in no fixed order: write the results to another array, or split the "
            "work into two kernels";
  if (race.earlierWrote && writes(race.access))
    fix = "give each thread its own element: check the index, or use an atomic";
  if (isAtomic(race.access) || race.earlier.isAtomic())
    fix = "set the value before the launch, and read the total after it";
  // The same thread of two blocks meets at the element that its threadIdx alone would choose.
  const std::size_t offset = race.address - race.allocation->begin;
  const bool mayLackBlockIndex = !inBlock && race.earlier.thread() == stamp_.thread() &&
                                 race.allocation->bytes > 16 && offset <= 16 * stamp_.thread();
  std::string advice = isUpdate ? kLostUpdateFix : fix;
  if (mayLackBlockIndex) {
    advice =
        "if each block is meant to have its own elements, add blockIdx.x * blockDim.x to the "
        "index; otherwise, " +
        advice;
  }
  fail({Check::GlobalMemoryRace,
        format("a race on offset %zu of %s: this thread %s an element that %s %s", offset,
               race.allocation->description().c_str(), verbOf(race.access), other.c_str(),
               race.earlierWrote ? "writes" : "reads"),
        advice,
        {},
        race.site,
        thread});
}

void GlobalRaceChecks::check(const Allocation& allocation, Span span, Access access, Site site) {
  if (race_ && writes(access)) settleRace(&span);
  const Stamp stamp = stamp_.as(kindOf(access));
  const auto isOwn = [&](Stamp earlier) {
    return earlier.inThreadOf(stamp) && earlier.clock() == stamp.clock();
  };
  allocation.forEachWord(span, [&](ShadowWord& word, unsigned bytes) {
    const auto racesWith = [&](Stamp earlier, bool earlierWrote) {
      if ((earlier.bytes() & bytes) == 0 || isOrdered(earlier) ||
          isExcused(earlier, earlierWrote, access))
        return false;
      suspect({&allocation, span.begin, earlier, earlierWrote, access, site}, span);
      return true;
    };
    // A thread's own earlier access to other bytes of the word still counts.
    const auto stampAfter = [&](Stamp earlier) {
      return stamp.on(isOwn(earlier) ? bytes | earlier.bytes() : bytes);
    };
    const Stamp write = word.write;
    const Stamp read = word.read;
    const bool afterWrite = racesWith(write, true);
    if (!writes(access)) {
      // A read that is not ordered before this one is the likelier to race with a later write.
      const bool isObsolete = read.inEpochOf(stamp)
                                  ? isBehindBarrier(read) || read.inThreadOf(stamp)
                                  : run_->follows(read.epoch());
      if (isObsolete) word.read = stampAfter(read);
    } else if (afterWrite) {
      // The program goes on only if this store leaves the value as it is.
      if (write.kind() != Stamp::Kind::Agreed) word.write = write.as(Stamp::Kind::Agreed);
    } else if (isAtomic(access) && write.kind() == Stamp::Kind::Plain && isOwn(write)) {
      // The plain store stays on record, as it would race with other threads' atomics.
      racesWith(read, false);
    } else {
      word.write =
          racesWith(read, false) ? stampAfter(write).as(Stamp::Kind::Agreed) : stampAfter(write);
    }
  });
}

}  // namespace hipcpu
