// A worker is a host thread that runs whole blocks. Their threads run as a plain loop until one
// reaches a barrier or a wavefront operation; from then on each waiting thread keeps a fiber.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "backends/cpu/executor/fiber.h"
#include "backends/cpu/executor/stacks.h"
#include "backends/cpu/include/hipcpu/collectives.h"
#include "backends/cpu/include/hipcpu/launch.h"
#include "backends/runtime/observers/counters.h"
#include "backends/runtime/observers/shared_memory.h"
#include "backends/runtime/queues/ordering.h"
#include "backends/runtime/settings.h"

namespace hipcpu {

inline Lanes lanesBelow(unsigned count) {
  return count >= 64 ? ~Lanes{0} : (Lanes{1} << count) - 1;
}

struct Launch {
  Kernel kernel;
  dim3 grid, block;
  std::size_t dynamicSharedBytes = 0;
  std::uint64_t blocks = 0;
  unsigned threads = 0;  ///< In a block.
  int device = 0;
  Operation operation;
  std::unique_ptr<Counts> counts;
  bool needsSlowPath = false;  ///< Accesses are counted, or may race with another stream's.
  std::uint64_t blocksPerChunk = 1;
  alignas(64) std::atomic<std::uint64_t> nextBlock{0};

  [[nodiscard]] Span arguments() const {
    return {addressOf(kernel.arguments), kernel.argumentBytes};
  }
};

struct Thread {
  Region* region = nullptr;
  std::uint32_t lastCollective = 0;
  // What it brings to a wavefront operation.
  int site = 0;
  Lanes mask = 0;
  std::uint64_t value = 0;
};

struct Wavefront {
  unsigned firstThread = 0;
  Lanes ready = 0;
  Lanes atCollective = 0;  ///< Waiting in a shuffle, vote or other wavefront operation.
  Lanes atBarrier = 0;
};

/// The latest wavefront operation. Its lanes all run on before the next one is resolved.
struct CollectiveResult {
  Lanes lanes = 0;
  Lanes nonZero = 0;
  std::uint64_t values[64] = {};
};

struct Worker {
  /// Runs blocks of the launch until none is left.
  void run(Launch& work);

  Votes waitAtBarrier(bool vote, int site, Site caller);
  const CollectiveResult& waitAtCollective(Lanes mask, std::uint64_t value, int site);

  void enterRegion(Region* inner) {
    region = inner;
    hasRegions = true;
    fastPathEnd_ = 0;
  }

  /// An access to shared memory by the running thread.
  [[nodiscard]] SharedMemory::AccessRecord accessRecord(Site site, bool atomic = false) const {
    return {shared.phase(), collectives, static_cast<std::uint16_t>(current), atomic, site};
  }

  Launch* launch = nullptr;
  unsigned current = 0;  ///< Without checks, right only once a thread has had to wait.
  std::uint32_t collectives = 0;
  Region* region = nullptr;  ///< The running thread's innermost one.
  bool hasRegions = false;   ///< Whether the launch has entered one.
  Stacks stacks;
  SharedMemory shared{*this};
  std::unique_ptr<RequestCounter> counter;
  Span threadLocals;
  Thread threads[kMaxBlockThreads];

 private:
  friend void barrier(int site);

  static constexpr int kNoThread = -1;
  struct Barrier {
    int site = 0;
    Site caller = nullptr;
    unsigned firstThread = 0;
    Votes votes{};
  };

  static void enterFiber();
  [[noreturn]] void runFiber();
  [[noreturn]] void failDifferentBarriers() const;
  void beginBlock();
  bool claimBlock();
  void runAsLoop();
  void beginWaiting();
  void recordFastPathArrivals();
  int nextThread();
  void resolveCollective(Wavefront& wavefront);
  bool releaseBarrier();
  void enter(unsigned thread);
  void wait();
  void goIdle(Context next);
  Context idleFiber();

  // The barrier's fast path covers consecutive ready lanes, each of which switches to the next
  // without any bookkeeping. It is empty if anything needs checking.
  unsigned fastPathStart_ = 0;
  unsigned fastPathEnd_ = 0;  ///< Its last thread.
  bool checked_ = false;
  bool waiting_ = false;  ///< Whether a thread of this block has had to wait.
  int toStart_ = kNoThread;
  unsigned laneBits_ = 0;
  unsigned wavefront_ = 0;
  int direction_ = 1;
  unsigned wavefrontCount_ = 0;
  std::uint64_t block_ = 0;
  std::uint64_t chunkEnd_ = 0;
  dim3 indexedFor_{0, 0, 0};
  Barrier barrier_;
  Votes releasedVotes_{};
  Wavefront wavefronts_[kMaxBlockThreads / 32];
  CollectiveResult collective_;
  // Apart from `threads`, to keep what a barrier touches in the first-level cache.
  Context contexts_[kMaxBlockThreads] = {};  ///< Null but from a first wait to the end.
  uint3 indices_[kMaxBlockThreads] = {};
  Context host_ = nullptr;
  std::vector<Context> idle_;
};

/// The worker whose kernel the calling host thread is running, if any.
extern constinit thread_local Worker* runningWorker;

[[noreturn]] void failOnHost();

/// For device functions, which the host must not call.
inline Worker& kernelWorker() {
  if (!runningWorker) failOnHost();
  return *runningWorker;
}

inline unsigned linearThread() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}
/// "thread (3,0,0)"
std::string threadName(unsigned thread);

/// Shares a launch among the workers, and returns when it has finished.
void runOnWorkers(Launch& launch);

}  // namespace hipcpu
