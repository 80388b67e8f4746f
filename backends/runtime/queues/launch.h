// A kernel's launch while it runs: what its blocks share.
#pragma once

#include <atomic>

#include "backends/runtime/observers/counters.h"
#include "backends/runtime/observers/kernel_values.h"
#include "backends/runtime/queues/task.h"

namespace hipcpu {

struct Launch {
  explicit Launch(TaskRef started);

  [[nodiscard]] bool hasUnclaimedBlocks() const { return nextBlock < blocks; }
  /// Counts a block at the grid barrier. The last one opens it.
  void arriveAtGridBarrier();

  const TaskRef task;
  const CommandRef owner;
  const KernelLaunch& command;
  const int device;
  const std::uint64_t blocks;
  const unsigned threads;              ///< In a block.
  const std::uint64_t residentBlocks;  ///< How many the device holds at once.
  Run run;
  const KernelValues values;
  std::unique_ptr<LaunchCounters> counters;
  std::atomic<bool> signalling{false};  ///< See `BlockOrder`.

  // The workers' own.
  unsigned workers = 0;
  alignas(64) std::atomic<std::uint64_t> nextBlock{0};
  std::atomic<std::uint64_t> blocksPerChunk{1};
  std::atomic<std::uint64_t> finishedBlocks{0};
  std::atomic<unsigned> unhinderedWorkers{0};  ///< Those that run blocks and have parked none.
  std::atomic<std::uint64_t> atGridBarrier{0}, gridBarriersPassed{0};
};

/// Where the calling host thread is, for a report.
struct Position {
  const Launch* launch = nullptr;  ///< Null outside a kernel.
  std::uint64_t block = 0;
  unsigned (*thread)() = nullptr;              ///< Set by the executor.
  std::vector<Site> (*callStack)() = nullptr;  ///< Set by one whose calls are not the host's.
};
extern constinit thread_local Position position;

/// "(3,0,0)"
std::string coordinatesOf(std::uint64_t index, dim3 extent);

/// How many blocks a compute unit holds at once.
int blocksPerUnit(const Kernel& kernel, unsigned threads, std::size_t dynamicSharedBytes);

}  // namespace hipcpu
