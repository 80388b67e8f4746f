// Runs one block on a host thread. Its threads run as a plain loop until one has to wait; from
// then on each waiting thread keeps a fiber.
#pragma once

#include <optional>

#include "backends/cpu/executor/fiber.h"
#include "backends/cpu/executor/fiber_kernel.h"
#include "backends/cpu/executor/loop_watch.h"
#include "backends/cpu/executor/shared_storage.h"
#include "backends/cpu/executor/stacks.h"
#include "backends/runtime/observers/block_observer.h"

namespace hipcpu {

class FiberBlock final : public Block {
 public:
  FiberBlock();
  void begin(Launch& work, std::uint64_t index) override;
  BlockState run() override;
  [[nodiscard]] std::vector<WaitingThread> waitingThreads() const override;

  // The running thread calls these.
  Votes waitAtBarrier(bool vote, int site, Site caller);
  void waitAtGridBarrier(int site, Site caller);
  const CollectiveResult& waitAtCollective(Lanes mask, std::uint64_t value, int site, Site caller);
  /// It has been in loops for a while. `frame` is below all of its state, registers included.
  void sampleLoop(Address frame, Site caller);
  void countShuffle() {
    if (checked) observer.countShuffle();
  }
  void enterRegion(Region* inner) {
    region = inner;
    hasRegions_ = true;
    scheduler_.closeFastPath();
  }

  Launch* launch = nullptr;
  Region* region = nullptr;  ///< The running thread's innermost one.
  bool checked = false;
  // Where memory is that needs no checks, and where the kernel's code is.
  Span stackRegion, closure, threadLocals, image;
  SharedStorage& shared;
  Span sharedRegion;
  BlockObserver observer;

 private:
  friend void barrier(int site);

  static constexpr int kNoThread = -1, kWholeBlock = -2;

  static void enterFiber();
  [[noreturn]] void runFiber();
  void setBuiltins() const;
  BlockState runThreads();
  void runAsLoop();
  int beginFromLastThread();
  void beginWaiting();
  int nextThread();
  void enter(unsigned thread);
  void wait();
  void goIdle(Context next);
  Context idleFiber();

  const FiberKernel* kernel_ = nullptr;
  std::uint64_t index_ = 0;
  bool isFirstOfItsThread_;
  const bool reverses_ = settings().reverses;
  const int rounding_ = settings().rounding;
  bool waiting_ = false;  ///< Whether a thread of this block has had to wait.
  bool hasRegions_ = false;
  int toStart_ = kNoThread;
  int halt_ = 0;  ///< Why the scheduler last had no thread.
  dim3 indexedFor_{0, 0, 0};
  ThreadScheduler scheduler_{threads_};
  // Apart from `threads_`, to keep what a barrier touches in the first-level cache.
  Context contexts_[kMaxBlockThreads] = {};  ///< Null but from a first wait to the end.
  uint3 indices_[kMaxBlockThreads] = {};
  Context host_ = nullptr;
  std::vector<Context> idle_;
  std::optional<Stacks> stacks_;
  Bytes savedShared_;
  std::vector<std::optional<LoopWatch>> loops_;
  BlockThreads threads_;
};

/// The block whose kernel the calling host thread is running, if any.
extern constinit thread_local FiberBlock* runningBlock;

[[noreturn]] void failOnHost();

/// For device functions, which the host must not call.
inline FiberBlock& kernelBlock() {
  if (!runningBlock) failOnHost();
  return *runningBlock;
}

inline unsigned linearThread() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

}  // namespace hipcpu
