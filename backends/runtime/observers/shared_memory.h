// One worker's shared memory, and the checks on it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "backends/cpu/include/hipcpu/launch.h"
#include "backends/runtime/memory/memory.h"

namespace hipcpu {

struct Worker;

enum class Access { Read, Write, AtomicRead, AtomicWrite, AtomicUpdate };
constexpr bool isAtomic(Access access) { return access >= Access::AtomicRead; }
constexpr bool writes(Access access) {
  return access != Access::Read && access != Access::AtomicRead;
}
constexpr bool reads(Access access) {
  return access != Access::Write && access != Access::AtomicWrite;
}

/// Their numbers then differ only in the bits of the lane.
inline bool inOneWavefront(int thread, int other) { return (thread ^ other) < warpSize; }

class SharedMemory {
 public:
  struct AccessRecord {
    std::uint32_t phase = 0;        ///< Phases lie between barriers.
    std::uint32_t collectives = 0;  ///< The wavefront operations until then.
    std::uint16_t thread = 0;
    bool atomic = false;
    Site site = nullptr;
  };

  explicit SharedMemory(Worker& worker);
  ~SharedMemory();
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;

  void* allocate(std::size_t bytes, const char* name);
  [[nodiscard]] void* dynamic() const { return pointerTo(variables_.front().begin); }
  [[nodiscard]] bool holds(Address address) const { return region_.holds(address); }

  // The rest serves kernels that were built with checks.
  void beginBlock(std::size_t dynamicBytes);
  /// The block has passed a barrier, or has ended.
  void endPhase();
  /// The running thread is about to give way to another.
  void beforeSwitch() {
    if (pendingRace_) resolvePendingRace();
  }
  [[nodiscard]] std::uint32_t phase() const { return phase_; }
  void check(Span span, Access access, Site site);
  /// The fast path, for a read of whole words that this block wrote before its last barrier.
  [[gnu::always_inline]] bool tryFastRead(Span span, const AccessRecord& record) {
    Variable& variable = variableAt(span.begin);
    if (variable.usedIn != blockPhase_ || variable.cellShift == 0 ||
        (span.begin | span.bytes) % 4 != 0 || !variable.holds(span))
      return false;
    ShadowCell* const cells = &variable.cells[(span.begin - variable.begin) / 4];
    for (std::size_t i = 0; i < span.bytes / 4; ++i) {
      if (cells[i].write.phase < blockPhase_ || cells[i].write.phase == phase_) return false;
      noteRead(cells[i], record);
    }
    return true;
  }
  /// Stops the program if it has read a value that nothing wrote, which may explain a later fault.
  void reportUnwrittenRead() const;

 private:
  static constexpr std::size_t kGranule = 4096;

  struct ShadowCell {
    AccessRecord write, read, otherRead;
  };
  struct Variable : Span {
    const char* name = nullptr;
    std::uint32_t usedIn = 0;
    unsigned cellShift = 2;  ///< Cells are words, until the kernel touches less than a word.
    std::vector<ShadowCell> cells;
  };
  /// A racing write. It is harmless if it leaves the value as it was, which shows only afterwards.
  struct PendingRace {
    const Variable* variable;
    Span span;
    AccessRecord write, earlier;
    bool earlierWrote;
    char before[16];
  };
  struct UnwrittenRead {
    const Variable* variable;
    Address address;
    AccessRecord read;
  };

  Variable& variableAt(Address address) {
    return *owners_[std::min((address - region_.begin) / kGranule, owners_.size() - 1)];
  }
  [[gnu::always_inline]] void noteRead(ShadowCell& cell, const AccessRecord& record) const {
    if (cell.read.phase != phase_ || cell.read.thread == record.thread) {
      cell.read = record;
    } else if (cell.otherRead.phase != phase_ ||
               inOneWavefront(cell.otherRead.thread, cell.read.thread)) {
      // Of the further readers, one from another wavefront is the surest to show a race.
      cell.otherRead = record;
    }
  }
  Variable& prepare(Span span, Access access);
  [[gnu::noinline]] void refuseOutside(const Variable& variable, Span span, Access access) const;
  [[nodiscard]] bool races(const AccessRecord& earlier, const AccessRecord& later) const;
  void checkWrite(const Variable& variable, const ShadowCell& cell, Span span,
                  const AccessRecord& record);
  void resolvePendingRace();
  static std::string nameOf(const Variable& variable);
  [[noreturn]] static void failRace(const Variable& variable, const AccessRecord& later,
                                    bool laterWrote, const AccessRecord& earlier,
                                    bool earlierWrote);

  Worker& worker_;
  Span region_;
  std::deque<Variable> variables_;  // The first is dynamic shared memory.
  std::vector<Variable*> owners_;   // By granule.
  std::vector<Variable*> used_;
  std::uint32_t phase_ = 1;
  std::uint32_t blockPhase_ = 1;
  std::optional<PendingRace> pendingRace_;
  std::optional<UnwrittenRead> unwritten_;
};

}  // namespace hipcpu
