// What the runtime needs from an executor: its kernels, and a way to run one block of them.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "backends/runtime/report/source_lines.h"

namespace hipcpu {

struct Counts;
struct Launch;

enum class BlockState {
  Finished,
  Busy,      ///< Some thread has used up a time slice.
  Spinning,  ///< No thread can go on until memory changes.
  AtGridBarrier,
};

struct WaitingThread {
  unsigned thread = 0;
  Site site = nullptr;
  const char* where = "";  ///< "in this loop", "at this barrier".
};

/// A block stays on one host thread, on which several may be resident. It is used again for others.
class Block {
 public:
  virtual ~Block() = default;
  virtual void begin(Launch& launch, std::uint64_t index) = 0;
  /// Runs the block as far as it gets. Unless it has finished, it is called again later.
  virtual BlockState run() = 0;
  [[nodiscard]] virtual std::vector<WaitingThread> waitingThreads() const = 0;
};

using NamedCounts = std::vector<std::pair<const char*, double>>;

class Executor {
 public:
  virtual ~Executor() = default;
  /// For the calling host thread.
  virtual std::unique_ptr<Block> newBlock() = 0;
  /// Its own counters, for the run report.
  [[nodiscard]] virtual NamedCounts nameCounts(const Counts& /*counts*/) const { return {}; }
};

using Bytes = std::vector<char>;

struct Arguments {
  Bytes packed;               ///< As the executor wants them.
  std::vector<Bytes> values;  ///< One for each parameter. Only graphs and records need them.
};

/// Lives as long as the process.
class Kernel {
 public:
  explicit Kernel(Executor& executor) : executor(executor) {}
  virtual ~Kernel() = default;
  /// Copies the arguments that `values` points to, one for each parameter.
  virtual Arguments pack(void** values, Site caller) = 0;
  [[nodiscard]] virtual std::size_t staticSharedBytes() const = 0;

  Executor& executor;
  const char* name = "";
  const char* file = "";
  int line = 0;
  unsigned maxThreads = 0;  ///< From `__launch_bounds__`; 0 without.
  bool checked = false;     ///< Whether its blocks report to an observer.
  bool hasParameters = true;
  // Only an executor of machine code knows these.
  const char* symbol = nullptr;
  int registers = 0;
  unsigned wavefrontsPerUnit = 0;  ///< The most that its registers allow.
  std::size_t privateBytes = 0;

  const void* address = nullptr;   ///< By which the program names it.
  int maxDynamicSharedBytes = -1;  ///< What the program has opted in to.
  int sharedCarveout = -1;
};

void registerKernel(const void* address, Kernel& kernel);
/// Null if no kernel has this address.
Kernel* kernelAt(const void* address);

}  // namespace hipcpu
