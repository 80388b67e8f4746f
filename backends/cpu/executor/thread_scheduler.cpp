#include "backends/cpu/executor/thread_scheduler.h"

#include <algorithm>
#include <utility>

#include "backends/runtime/format.h"
#include "backends/runtime/observers/block_observer.h"

namespace hipcpu {
namespace {

constexpr const char* kBarrierFix =
    "every thread of a block must reach the same __syncthreads(): guard the work, not the barrier";

}  // namespace

void ThreadScheduler::begin(unsigned first, BlockObserver* observer) {
  observer_ = observer;
  mayUseFastPath_ = !observer;
  running = fastPathStart_ = first;
  fastPathEnd = 0;
  wavefront_ = first / block_.width;
  direction_ = 1;
  yielded_ = busy_ = progressed_ = false;
  block_.wavefrontCount = (block_.count + block_.width - 1) / block_.width;
  for (unsigned i = 0; i < block_.wavefrontCount; ++i) {
    const Lanes all = lanesBelow(std::min(block_.width, block_.count - i * block_.width));
    block_.wavefronts[i] = {.firstThread = i * block_.width, .ready = i < wavefront_ ? 0 : all};
  }
  block_.wavefronts[wavefront_].ready &= ~lanesBelow(first % block_.width + 1);
}

void ThreadScheduler::meetNewBarrier(int site, Site caller) {
  Barrier& barrier = block_.barrier;
  if (barrier.votes.all == 0) {
    barrier.site = site;
    barrier.caller = caller;
    barrier.firstThread = running;
  } else if (observer_ && isActive(Check::DivergentBarrier)) {
    fail({Check::DivergentBarrier,
          "the threads of a block wait at different barriers",
          kBarrierFix,
          {{barrier.caller, threadName(barrier.firstThread) + " waits here"}}});
  }
}

void ThreadScheduler::arriveAtCollective(Lanes mask, std::uint64_t value, int site) {
  Thread& thread = block_.threads[running];
  thread.site = site;
  thread.mask = mask;
  thread.value = value;
  block_.wavefronts[wavefront_].atCollective |= runningLane();
}

void ThreadScheduler::yield(Yield reason) {
  block_.wavefronts[wavefront_].inLoop |= runningLane();
  yielded_ = true;
  busy_ |= reason == Yield::Busy;
  progressed_ |= reason == Yield::StartsSpinning;
}

int ThreadScheduler::findReadyWavefront() {
  for (;;) {
    Wavefront& wavefront = block_.wavefronts[wavefront_];
    if (wavefront.ready != 0 || (wavefront.atCollective != 0 && resolveCollective(wavefront)))
      return 0;
    wavefront_ += direction_;
    if (wavefront_ < block_.wavefrontCount) continue;
    if (const int halt = endSweep(); halt < 0) return halt;
  }
}

bool ThreadScheduler::resolveCollective(Wavefront& wavefront) {
  const Thread* const lanes = block_.threads + wavefront.firstThread;
  const Lanes group = nextActiveMask(wavefront, lanes);
  if (group == 0) return false;
  CollectiveResult& result = block_.collective;
  result.lanes = group;
  result.nonZero = 0;
  for (Lanes rest = group; rest != 0; rest = withoutLowestBit(rest)) {
    const int lane = std::countr_zero(rest);
    result.values[lane] = lanes[lane].value;
    result.nonZero |= Lanes{lanes[lane].value != 0} << lane;
  }
  wavefront.atCollective &= ~group;
  wavefront.ready = group;
  if (observer_) observer_->passWavefrontOperation(wavefront.firstThread, group);
  return true;
}

// Every thread now waits or has finished. Negative unless the block can go on at once.
int ThreadScheduler::endSweep() {
  if (std::exchange(yielded_, false)) {
    for (unsigned i = 0; i < block_.wavefrontCount; ++i) {
      Wavefront& wavefront = block_.wavefronts[i];
      wavefront.ready = std::exchange(wavefront.inLoop, 0);
    }
    wavefront_ = 0;
    direction_ = 1;
    const bool progressed = std::exchange(progressed_, false);
    if (std::exchange(busy_, false)) return kBusy;
    return progressed ? 0 : kSpinning;
  }
  if (block_.barrier.votes.all == 0) return kFinished;
  releaseBarrier();
  return std::exchange(block_.barrier.spansGrid, false) ? kAtGridBarrier : 0;
}

void ThreadScheduler::checkAllArrived() const {
  const Barrier& barrier = block_.barrier;
  const auto arrived = static_cast<unsigned>(barrier.votes.all);
  if (arrived == block_.count || !isActive(Check::DivergentBarrier)) return;
  unsigned absent = 0;
  while (hasBit(block_.wavefronts[absent / block_.width].atBarrier, absent % block_.width))
    ++absent;
  fail({Check::DivergentBarrier,
        format("only %u of the block's %u threads reach this barrier; %s ends without it", arrived,
               block_.count, threadName(absent).c_str()),
        kBarrierFix,
        {},
        barrier.caller,
        static_cast<int>(barrier.firstThread)});
}

void ThreadScheduler::releaseBarrier() {
  if (observer_) {
    checkAllArrived();
    observer_->passBarrier();
  }
  for (unsigned i = 0; i < block_.wavefrontCount; ++i)
    block_.wavefronts[i].ready = std::exchange(block_.wavefronts[i].atBarrier, 0);
  // Turning round starts with the stacks that are still in the cache. Checks keep to one order,
  // so that a report names the lowest thread.
  if (!observer_) direction_ = -direction_;
  wavefront_ = direction_ > 0 ? 0 : block_.wavefrontCount - 1;
  block_.releasedVotes = std::exchange(block_.barrier.votes, {});
}

}  // namespace hipcpu
