#include "backends/cpu/executor/worker.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "backends/runtime/bits.h"
#include "backends/runtime/format.h"
#include "backends/runtime/report/failure.h"

namespace hipcpu {
namespace {

// Waiting for the next stack would be most of a switch's cost.
[[gnu::always_inline]] inline void prefetchStackAfter(const Context* contexts, unsigned thread) {
  constexpr unsigned kAhead = 4;
  const Address top = addressOf(contexts[(thread + kAhead) % kMaxBlockThreads]);
  if (top == 0) return;
  __builtin_prefetch(pointerTo(top));
  __builtin_prefetch(pointerTo(top + 64));
}

std::uint64_t pathOf(const Thread& thread) { return thread.region ? thread.region->pathHash : 0; }

// Whether `a` is behind `b` in the program. Lanes inside a region are behind those that left it.
bool isBehind(const Thread& a, const Thread& b) {
  if (pathOf(a) == pathOf(b)) return a.site < b.site;
  const auto depth = [](const Region* region) { return region ? region->depth : 0; };
  const Region* x = a.region;
  const Region* y = b.region;
  bool behind = depth(x) > depth(y);
  while (depth(x) > depth(y)) x = x->parent;
  while (depth(y) > depth(x)) y = y->parent;
  for (; x && y; x = x->parent, y = y->parent) {
    if (x->position != y->position) behind = x->position < y->position;
  }
  return behind;
}

template <typename Predicate>
Lanes lanesWhere(Lanes among, const Thread* lanes, Predicate predicate) {
  Lanes found = 0;
  for (; among != 0; among = withoutLowestBit(among)) {
    const int lane = std::countr_zero(among);
    found |= Lanes{predicate(lanes[lane])} << lane;
  }
  return found;
}

// The lanes whose operation happens next, now that no lane of the wavefront can run.
Lanes nextActiveMask(const Wavefront& wavefront, const Thread* lanes) {
  const Lanes live = wavefront.atCollective | wavefront.atBarrier;
  const Lanes converged = lanesWhere(wavefront.atCollective, lanes,
                                     [](const Thread& lane) { return lane.mask == kConverged; });
  Lanes incomplete = 0;
  for (Lanes rest = wavefront.atCollective & ~converged; rest != 0;) {
    const Lanes mask = lanes[std::countr_zero(rest)].mask;
    const Lanes group =
        lanesWhere(rest, lanes, [&](const Thread& lane) { return lane.mask == mask; });
    if ((mask & live & ~group) == 0) return group;
    if (incomplete == 0) incomplete = group;
    rest &= ~group;
  }
  if (converged == 0) return incomplete;

  const Thread* hindmost = &lanes[std::countr_zero(converged)];
  const auto together = [&](const Thread& lane) {
    return lane.site == hindmost->site && pathOf(lane) == pathOf(*hindmost);
  };
  if (lanesWhere(converged, lanes, together) == converged) return converged;
  for (Lanes rest = converged; rest != 0; rest = withoutLowestBit(rest)) {
    if (isBehind(lanes[std::countr_zero(rest)], *hindmost))
      hindmost = &lanes[std::countr_zero(rest)];
  }
  return lanesWhere(converged, lanes, together);
}

constexpr const char* kBarrierFix =
    "every thread of a block must reach the same __syncthreads(): guard the work, not the barrier";

}  // namespace

constinit thread_local Worker* runningWorker = nullptr;

std::string threadName(unsigned thread) {
  return format("thread (%u,%u,%u)", thread % blockDim.x, thread / blockDim.x % blockDim.y,
                thread / blockDim.x / blockDim.y);
}

void Worker::run(Launch& work) {
  launch = &work;
  checked_ = work.kernel.checked;
  gridDim = work.grid;
  blockDim = work.block;
  warpSize = static_cast<int>(profile().wavefront);
  laneBits_ = std::countr_zero(profile().wavefront);
  wavefrontCount_ = (work.threads + warpSize - 1) >> laneBits_;
  block_ = 0;
  chunkEnd_ = 0;
  hasRegions = false;
  counter = work.counts ? std::make_unique<RequestCounter>() : nullptr;
  runningWorker = this;
  switchTo(idleFiber(), host_);
  runningWorker = nullptr;
}

[[gnu::noinline]] Context Worker::idleFiber() {
  if (!idle_.empty()) {
    Context fiber = idle_.back();
    idle_.pop_back();
    return fiber;
  }
  return makeFiber<enterFiber>(stacks.add());
}

void Worker::enterFiber() { runningWorker->runFiber(); }

[[gnu::always_inline]] inline void Worker::goIdle(Context next) {
  switchTo(next, idle_.emplace_back());
}

[[gnu::always_inline]] inline void Worker::enter(unsigned thread) {
  current = thread;
  threadIdx = indices_[thread];
  region = threads[thread].region;
  prefetchStackAfter(contexts_, thread);
}

// Any fiber can do any job: start a block, start a thread, or hand over to a waiting thread.
void Worker::runFiber() {
  for (;;) {
    if (toStart_ != kNoThread) {
      enter(std::exchange(toStart_, kNoThread));
      region = nullptr;
      launch->kernel.runThreads(launch->kernel.arguments);
    } else if (claimBlock()) {
      beginBlock();
      runAsLoop();
    } else {
      goIdle(host_);
      continue;
    }
    if (waiting_) contexts_[current] = nullptr;
    const int next = waiting_ ? nextThread() : kNoThread;
    if (next == kNoThread) {
      if (checked_) shared.endPhase();
      if (counter) counter->flush();
    } else if (contexts_[next]) {
      enter(next);
      goIdle(contexts_[next]);
    } else {
      toStart_ = next;
    }
  }
}

bool Worker::claimBlock() {
  if (++block_ < chunkEnd_) {
    if (++blockIdx.x < gridDim.x) return true;
  } else {
    block_ = launch->nextBlock.fetch_add(launch->blocksPerChunk, std::memory_order_relaxed);
    chunkEnd_ = std::min(block_ + launch->blocksPerChunk, launch->blocks);
    if (block_ >= chunkEnd_) return false;
  }
  blockIdx =
      uint3(block_ % gridDim.x, block_ / gridDim.x % gridDim.y, block_ / gridDim.x / gridDim.y);
  return true;
}

void Worker::beginBlock() {
  waiting_ = false;
  fastPathEnd_ = 0;
  region = nullptr;
  current = 0;
  if (checked_) shared.beginBlock(launch->dynamicSharedBytes);
}

void Worker::runAsLoop() {
  const Kernel& kernel = launch->kernel;
  rowEnd = RowEnd{blockDim.x};
  for (unsigned z = 0; z < blockDim.z; ++z) {
    for (unsigned y = 0; y < blockDim.y; ++y) {
      for (unsigned x = 0; x < (checked_ ? blockDim.x : 1); ++x) {
        threadIdx = {x, y, z};
        kernel.runThreads(kernel.arguments);
        if (waiting_) return;
        if (checked_) shared.beforeSwitch();
        ++current;
      }
    }
  }
}

// The threads before the running one have finished, and those after it have not begun.
[[gnu::noinline]] void Worker::beginWaiting() {
  waiting_ = true;
  rowEnd = RowEnd{0};
  current = linearThread();
  fastPathStart_ = current;
  if (indexedFor_.x != blockDim.x || indexedFor_.y != blockDim.y || indexedFor_.z != blockDim.z) {
    indexedFor_ = blockDim;
    for (unsigned i = 0; i < kMaxBlockThreads; ++i) {
      indices_[i] = {i % blockDim.x, i / blockDim.x % blockDim.y, i / blockDim.x / blockDim.y};
    }
  }
  wavefront_ = current >> laneBits_;
  direction_ = 1;
  for (unsigned i = 0; i < wavefrontCount_; ++i) {
    const Lanes all = lanesBelow(std::min<unsigned>(warpSize, launch->threads - (i << laneBits_)));
    wavefronts_[i] = {.firstThread = i << laneBits_, .ready = i < wavefront_ ? 0 : all};
  }
  wavefronts_[wavefront_].ready &= ~lanesBelow((current & (warpSize - 1)) + 1);
}

// Records that the threads which took the fast path are at the barrier.
[[gnu::always_inline]] inline void Worker::recordFastPathArrivals() {
  const unsigned count = current - fastPathStart_;
  if (count == 0) return;
  Wavefront& wavefront = wavefronts_[wavefront_];
  const Lanes arrived = lanesBelow(count) << (fastPathStart_ - wavefront.firstThread);
  wavefront.atBarrier |= arrived;
  wavefront.ready &= ~(arrived << 1);
  barrier_.votes.all += static_cast<int>(count);
}

[[gnu::always_inline]] inline int Worker::nextThread() {
  if (checked_) shared.beforeSwitch();
  recordFastPathArrivals();
  for (;;) {
    Wavefront& wavefront = wavefronts_[wavefront_];
    if (wavefront.ready != 0) [[likely]] {
      const int lane = std::countr_zero(wavefront.ready);
      fastPathStart_ = wavefront.firstThread + lane;
      const int readyInARow = std::countr_one(wavefront.ready >> lane);
      fastPathEnd_ = checked_ || hasRegions ? 0 : fastPathStart_ + readyInARow - 1;
      wavefront.ready = withoutLowestBit(wavefront.ready);
      return static_cast<int>(fastPathStart_);
    }
    if (wavefront.atCollective != 0) {
      resolveCollective(wavefront);
      continue;
    }
    wavefront_ += direction_;
    if (wavefront_ >= wavefrontCount_ && !releaseBarrier()) return kNoThread;
  }
}

[[gnu::noinline]] void Worker::resolveCollective(Wavefront& wavefront) {
  Thread* const lanes = threads + wavefront.firstThread;
  const Lanes group = nextActiveMask(wavefront, lanes);
  ++collectives;
  collective_.lanes = group;
  collective_.nonZero = 0;
  for (Lanes rest = group; rest != 0; rest = withoutLowestBit(rest)) {
    const int lane = std::countr_zero(rest);
    collective_.values[lane] = lanes[lane].value;
    collective_.nonZero |= Lanes{lanes[lane].value != 0} << lane;
    lanes[lane].lastCollective = collectives;
  }
  wavefront.atCollective &= ~group;
  wavefront.ready = group;
  if (counter) counter->flush();
}

[[gnu::noinline]] bool Worker::releaseBarrier() {
  const auto arrived = static_cast<unsigned>(barrier_.votes.all);
  if (arrived == 0) return false;
  if (checked_ && arrived != launch->threads && isActive(Check::DivergentBarrier)) {
    unsigned absent = 0;
    while (hasBit(wavefronts_[absent / warpSize].atBarrier, absent % warpSize)) ++absent;
    fail({Check::DivergentBarrier,
          format("only %u of the block's %u threads reach this barrier; %s ends without it",
                 arrived, launch->threads, threadName(absent).c_str()),
          kBarrierFix,
          {},
          barrier_.caller,
          static_cast<int>(barrier_.firstThread)});
  }
  if (checked_) shared.endPhase();
  if (counter) {
    counter->flush();
    ++counter->counts.barriers;
  }
  for (unsigned i = 0; i < wavefrontCount_; ++i)
    wavefronts_[i].ready = std::exchange(wavefronts_[i].atBarrier, 0);
  // Turning round starts with the stacks that are still in the cache. Checks keep to one order,
  // so that a report names the lowest thread.
  if (!checked_) direction_ = -direction_;
  wavefront_ = direction_ > 0 ? 0 : wavefrontCount_ - 1;
  releasedVotes_ = std::exchange(barrier_.votes, {});
  return true;
}

[[gnu::always_inline]] inline void Worker::wait() {
  const unsigned self = current;
  const auto next = static_cast<unsigned>(nextThread());
  if (next == self) return;
  threads[self].region = region;
  Context target = contexts_[next];
  if (target) [[likely]] {
    enter(next);
  } else {
    toStart_ = static_cast<int>(next);
    target = idleFiber();
  }
  switchTo(target, contexts_[self]);
}

[[gnu::noinline]] void Worker::failDifferentBarriers() const {
  fail({Check::DivergentBarrier,
        "the threads of a block wait at different barriers",
        kBarrierFix,
        {{barrier_.caller, threadName(barrier_.firstThread) + " waits here"}}});
}

[[gnu::noinline]] Votes Worker::waitAtBarrier(bool vote, int site, Site caller) {
  if (!waiting_) beginWaiting();
  if (barrier_.votes.all == 0) {
    barrier_.site = site;
    barrier_.caller = caller;
    barrier_.firstThread = current;
  } else if (site != barrier_.site && checked_ && isActive(Check::DivergentBarrier)) {
    failDifferentBarriers();
  }
  ++barrier_.votes.all;
  barrier_.votes.yes += vote;
  wavefronts_[wavefront_].atBarrier |= Lanes{1} << (current & (warpSize - 1));
  wait();
  return releasedVotes_;
}

// Unchecked, nearly every arrival at a barrier just switches to the next lane.
void barrier(int site) {
  Worker* const worker = runningWorker;
  if (worker && worker->current < worker->fastPathEnd_) [[likely]] {
    const unsigned self = worker->current;
    if (Context target = worker->contexts_[self + 1]) [[likely]] {
      worker->current = self + 1;
      threadIdx = worker->indices_[self + 1];
      switchTo(target, worker->contexts_[self]);
      return;
    }
  }
  kernelWorker().waitAtBarrier(false, site, __builtin_return_address(0));
}

const CollectiveResult& Worker::waitAtCollective(Lanes mask, std::uint64_t value, int site) {
  if (!waiting_) beginWaiting();
  Thread& thread = threads[current];
  thread.site = site;
  thread.mask = mask;
  thread.value = value;
  thread.region = region;
  wavefronts_[wavefront_].atCollective |= Lanes{1} << (current & (warpSize - 1));
  wait();
  return collective_;
}

}  // namespace hipcpu
