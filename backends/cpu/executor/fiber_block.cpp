#include "backends/cpu/executor/fiber_block.h"

#include <algorithm>
#include <cfenv>
#include <utility>

namespace hipcpu {
namespace {

// How many turns of loops lie between two looks at a thread, and after one that found it spinning.
constexpr unsigned kTurnsBetweenSamples = 1024;
constexpr unsigned kTurnsWhileSpinning = 128;

// Waiting for the next stack would be most of a switch's cost.
[[gnu::always_inline]] inline void prefetchStackAfter(const Context* contexts, unsigned thread) {
  constexpr unsigned kAhead = 4;
  const Address top = addressOf(contexts[(thread + kAhead) % kMaxBlockThreads]);
  if (top == 0) return;
  __builtin_prefetch(pointerTo(top));
  __builtin_prefetch(pointerTo(top + 64));
}

uint3 coordinates(std::uint64_t index, dim3 extent) {
  if (index < extent.x) return {static_cast<unsigned>(index), 0, 0};
  return uint3(index % extent.x, index / extent.x % extent.y, index / extent.x / extent.y);
}

constinit thread_local bool hasBlock = false;

}  // namespace

constinit thread_local FiberBlock* runningBlock = nullptr;

FiberBlock::FiberBlock()
    : shared(SharedStorage::ofThisThread()),
      sharedRegion(shared.region()),
      isFirstOfItsThread_(!std::exchange(hasBlock, true)) {
  threads_.width = profile().wavefront;
  warpSize = static_cast<int>(threads_.width);
  position.thread = linearThread;
}

void FiberBlock::begin(Launch& work, std::uint64_t index) {
  launch = &work;
  index_ = index;
  kernel_ = static_cast<const FiberKernel*>(work.command.kernel);
  checked = kernel_->checked;
  image = kernel_->image;
  closure = {addressOf(work.command.arguments.packed.data()), work.command.arguments.packed.size()};
  threads_.count = work.threads;
  waiting_ = hasRegions_ = false;
  scheduler_.closeFastPath();
  region = nullptr;
  toStart_ = kWholeBlock;
  loops_.clear();
  if (stacks_ && stacks_->suit(work.threads)) return;
  idle_.clear();
  const Stacks::Layout usual = checksEnabled ? Stacks::Layout::Guarded : Stacks::Layout::Fast;
  stacks_.emplace(isFirstOfItsThread_ ? kMaxBlockThreads : work.threads,
                  isFirstOfItsThread_ ? usual : Stacks::Layout::Lean);
  stackRegion = stacks_->region();
}

void FiberBlock::setBuiltins() const {
  gridDim = launch->command.grid;
  blockDim = launch->command.block;
  blockIdx = coordinates(index_, gridDim);
  rowEnd = RowEnd{waiting_ ? 0 : blockDim.x};
  turnsLeft = Turns{waiting_ ? kTurnsWhileSpinning : kTurnsBetweenSamples};
}

[[gnu::noinline]] Context FiberBlock::idleFiber() {
  if (!idle_.empty()) {
    Context fiber = idle_.back();
    idle_.pop_back();
    return fiber;
  }
  return makeFiber<enterFiber>(stacks_->add());
}

void FiberBlock::enterFiber() { runningBlock->runFiber(); }

[[gnu::always_inline]] inline void FiberBlock::goIdle(Context next) {
  switchTo(next, idle_.emplace_back());
}

[[gnu::always_inline]] inline void FiberBlock::enter(unsigned thread) {
  threadIdx = indices_[thread];
  region = threads_.threads[thread].region;
  if (checked) observer.beginTurn(thread);
  prefetchStackAfter(contexts_, thread);
}

BlockState FiberBlock::run() {
  if (rounding_ == 0) return runThreads();
  const int usual = std::fegetround();
  std::fesetround(rounding_ > 0 ? FE_UPWARD : FE_DOWNWARD);
  const BlockState state = runThreads();
  std::fesetround(usual);
  return state;
}

BlockState FiberBlock::runThreads() {
  setBuiltins();
  runningBlock = this;
  const std::size_t dynamicBytes = launch->command.dynamicSharedBytes;
  if (toStart_ == kWholeBlock) {
    shared.beginBlock(dynamicBytes, checked);
    if (checked) observer.beginBlock(*launch, index_);
    switchTo(idleFiber(), host_);
  } else {
    shared.resumeBlock(dynamicBytes, checked, savedShared_);
    if (checked) observer.resumeBlock();
    const unsigned thread = scheduler_.next();
    enter(thread);
    switchTo(contexts_[thread], host_);
  }
  if (checked && halt_ == ThreadScheduler::kFinished) observer.endBlock();
  runningBlock = nullptr;
  if (halt_ == ThreadScheduler::kFinished) return BlockState::Finished;
  shared.parkBlock(savedShared_);
  if (halt_ == ThreadScheduler::kAtGridBarrier) return BlockState::AtGridBarrier;
  return halt_ == ThreadScheduler::kBusy ? BlockState::Busy : BlockState::Spinning;
}

[[gnu::always_inline]] inline int FiberBlock::nextThread() {
  if (checked) observer.endTurn();
  return halt_ = scheduler_.next();
}

// Any fiber can do any job: start the block, start a thread, or hand over to a waiting thread.
void FiberBlock::runFiber() {
  for (;;) {
    int job = std::exchange(toStart_, kNoThread);
    if (job == kWholeBlock && reverses_) job = beginFromLastThread();
    if (job == kWholeBlock) {
      runAsLoop();
    } else {
      threads_.threads[job].region = nullptr;
      enter(job);
      kernel_->runThreads(pointerTo(closure.begin));
    }
    if (!waiting_) {
      halt_ = ThreadScheduler::kFinished;
      goIdle(host_);
      continue;
    }
    contexts_[scheduler_.running] = nullptr;
    scheduler_.finish();
    const int next = nextThread();
    if (next < 0) {
      goIdle(host_);
    } else if (contexts_[next]) {
      enter(next);
      goIdle(contexts_[next]);
    } else {
      toStart_ = next;
    }
  }
}

void FiberBlock::runAsLoop() {
  unsigned thread = 0;
  for (unsigned z = 0; z < blockDim.z; ++z) {
    for (unsigned y = 0; y < blockDim.y; ++y) {
      for (unsigned x = 0; x < (checked ? blockDim.x : 1); ++x) {
        threadIdx = {x, y, z};
        if (checked) observer.beginTurn(thread++);
        kernel_->runThreads(pointerTo(closure.begin));
        if (waiting_) return;
        if (checked) observer.endTurn();
      }
    }
  }
}

[[gnu::noinline]] void FiberBlock::beginWaiting() {
  waiting_ = true;
  rowEnd = RowEnd{0};
  if (indexedFor_.x != blockDim.x || indexedFor_.y != blockDim.y || indexedFor_.z != blockDim.z) {
    indexedFor_ = blockDim;
    for (unsigned i = 0; i < threads_.count; ++i) indices_[i] = coordinates(i, blockDim);
  }
  scheduler_.begin(linearThread(), checked ? &observer : nullptr);
  if (hasRegions_) scheduler_.closeFastPath();
}

int FiberBlock::beginFromLastThread() {
  threadIdx = {0, 0, 0};
  beginWaiting();
  scheduler_.turnRound();
  return scheduler_.next();
}

[[gnu::always_inline]] inline void FiberBlock::wait() {
  const unsigned self = scheduler_.running;
  threads_.threads[self].region = region;
  const int next = nextThread();
  Context target = host_;
  if (next >= 0 && (contexts_[next] || next == static_cast<int>(self))) [[likely]] {
    enter(next);
    if (next == static_cast<int>(self)) return;
    target = contexts_[next];
  } else if (next >= 0) {
    toStart_ = next;
    target = idleFiber();
  }
  switchTo(target, contexts_[self]);
}

[[gnu::noinline]] Votes FiberBlock::waitAtBarrier(bool vote, int site, Site caller) {
  if (!waiting_) beginWaiting();
  scheduler_.arriveAtBarrier(vote, site, caller);
  wait();
  return threads_.releasedVotes;
}

// Unchecked, nearly every arrival at a barrier just switches to the next lane.
void barrier(int site) {
  FiberBlock* const block = runningBlock;
  if (block && block->scheduler_.running < block->scheduler_.fastPathEnd) [[likely]] {
    const unsigned self = block->scheduler_.running;
    if (Context target = block->contexts_[self + 1]) [[likely]] {
      block->scheduler_.running = self + 1;
      threadIdx = block->indices_[self + 1];
      switchTo(target, block->contexts_[self]);
      return;
    }
  }
  kernelBlock().waitAtBarrier(false, site, __builtin_return_address(0));
}

void FiberBlock::waitAtGridBarrier(int site, Site caller) {
  if (!launch->command.cooperative) {
    fail({Check::MissingLaunch,
          "the kernel waits for its whole grid, but its launch was not cooperative",
          "launch it with @LaunchCooperativeKernel"});
  }
  threads_.barrier.spansGrid = true;
  waitAtBarrier(false, site, caller);
}

const CollectiveResult& FiberBlock::waitAtCollective(Lanes mask, std::uint64_t value, int site,
                                                     Site caller) {
  if (!waiting_) beginWaiting();
  threads_.threads[scheduler_.running].caller = caller;
  scheduler_.arriveAtCollective(mask, value, site);
  wait();
  return threads_.collective;
}

[[gnu::noinline]] void FiberBlock::sampleLoop(Address frame, Site caller) {
  turnsLeft = Turns{kTurnsBetweenSamples};
  loops_.resize(threads_.count);
  std::optional<LoopWatch>& watch = loops_[linearThread()];
  // Most threads end before a second look.
  if (!watch) {
    watch.emplace();
    return;
  }
  const Span state = stacks_->above(frame);
  const auto reason = watch->sample(fingerprintOf(state));
  // Other threads would get smaller stacks than this one, which may need its size.
  const bool isLarge = !waiting_ && state.bytes > wantedStackBytes() / 4;
  if (!reason || (reason == ThreadScheduler::Yield::Busy && isLarge)) {
    turnsLeft = Turns{std::max<unsigned>(kTurnsBetweenSamples, state.bytes)};
    return;
  }
  if (checked && reason != ThreadScheduler::Yield::Busy) observer.noteSignalling();
  if (!waiting_) beginWaiting();
  threads_.threads[scheduler_.running].caller = caller;
  scheduler_.yield(*reason);
  wait();
  if (reason != ThreadScheduler::Yield::Busy) turnsLeft = Turns{kTurnsWhileSpinning};
}

std::vector<WaitingThread> FiberBlock::waitingThreads() const {
  std::vector<WaitingThread> found;
  for (unsigned thread = 0; thread < threads_.count; ++thread) {
    if (!contexts_[thread]) continue;
    const Wavefront& wavefront = threads_.wavefronts[thread / threads_.width];
    const unsigned lane = thread % threads_.width;
    const Site caller = threads_.threads[thread].caller;
    if (halt_ == ThreadScheduler::kAtGridBarrier) {
      found.push_back({thread, threads_.barrier.caller, "for the whole grid here"});
    } else if (hasBit(wavefront.atBarrier, lane)) {
      found.push_back({thread, threads_.barrier.caller, "at this barrier"});
    } else {
      const bool forLanes = hasBit(wavefront.atCollective, lane);
      found.push_back({thread, caller, forLanes ? "for other lanes here" : "in this loop"});
    }
  }
  return found;
}

}  // namespace hipcpu
