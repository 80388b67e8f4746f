// A model of a GPU's memory counters.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "backends/runtime/memory/span.h"
#include "backends/runtime/report/source_lines.h"

namespace hipcpu {

inline constexpr unsigned kSectorBytes = 32;

class SectorSet {
 public:
  void add(Address sector);
  void add(const SectorSet& other);
  [[nodiscard]] std::uint64_t size() const;

 private:
  static constexpr std::size_t kPageSectors = 4096;
  std::unordered_map<Address, std::bitset<kPageSectors>> pages_;
};

struct Traffic {
  std::uint64_t bytes = 0;
  std::uint64_t requests = 0;
  std::uint64_t cost = 0;  ///< Sectors for global memory, and bank conflicts for shared memory.
};

/// How a launch's accesses to global memory are shared out. A launch lasts as long as its busiest
/// thread, so `accesses / busiestThread` is the number of threads that work side by side.
struct Work {
  std::uint64_t accesses = 0;
  std::uint64_t busiestThread = 0;
  std::uint64_t busiestBlock = 0;
  std::uint64_t busiestLanes = 0;  ///< The sum, over the wavefronts, of the busiest lane's.
  std::uint64_t shuffles = 0;      ///< One for each lane that takes part.

  void addBlock(const std::vector<std::uint64_t>& accessesOfThreads, unsigned wavefrontWidth);
  void add(const Work& other);
};

struct Counts {
  Traffic globalLoads, globalStores, sharedLoads, sharedStores;
  std::uint64_t atomics = 0;
  std::uint64_t globalAtomics = 0;
  std::uint64_t barriers = 0;
  SectorSet sectorsRead, sectorsWritten;
  SectorSet pinnedRead, pinnedWritten;  ///< In the host's memory, so they cross the bus.
  Work work;
  std::vector<std::uint64_t> ofExecutor;  ///< Whatever else it counts.

  void add(const Counts& other);
};

/// Lanes run one after another here. A request is rebuilt from them: the n-th time that each lane
/// of a wavefront executes one instruction.
class RequestCounter {
 public:
  explicit RequestCounter(unsigned wavefrontWidth) : width_(wavefrontWidth) {}

  void record(Site site, unsigned thread, Span access, bool write, bool shared);
  /// Closes the open requests: the wavefront has reconverged, or another one's turn has come.
  void flush();

  Counts counts;

 private:
  struct Instruction {
    std::size_t bytes = 0;
    bool write = false;
    bool shared = false;
    std::uint64_t lanes = 0;
    std::array<std::vector<Address>, 64> addresses;
  };
  void count(const Instruction& instruction, std::size_t turn, std::size_t offset,
             std::size_t bytes);

  std::unordered_map<std::uint64_t, Instruction> instructions_;
  std::vector<Instruction*> open_;
  unsigned width_;
  unsigned wavefront_ = 0;
};

/// The counters of one launch. Each host thread that works on it has its own.
class LaunchCounters {
 public:
  RequestCounter& ofThisThread();
  [[nodiscard]] Counts total() const;

 private:
  std::mutex mutex_;
  std::unordered_map<const void*, RequestCounter> counters_;
};

}  // namespace hipcpu
