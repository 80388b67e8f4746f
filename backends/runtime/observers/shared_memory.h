// The checks on one block's shared memory: bounds, unwritten elements and races.
#pragma once

#include <optional>
#include <vector>

#include "backends/runtime/observers/block_order.h"
#include "backends/runtime/observers/race.h"
#include "backends/runtime/report/source_lines.h"

namespace hipcpu {

/// An executor poisons a variable before a block can see it.
struct SharedVariable : Span {
  const char* name = nullptr;  ///< Null for dynamic shared memory, and empty for all of a block's.
  std::size_t index = 0;       ///< Small, and different for each variable.
};

class SharedMemoryChecks {
 public:
  explicit SharedMemoryChecks(const BlockOrder& order) : order_(order) {}

  void check(const SharedVariable& variable, Span span, Access access, unsigned thread, Site site);
  /// Completes the check of a plain read of words that were written before the last barrier.
  [[gnu::always_inline]] bool tryFastRead(const SharedVariable& variable, Span span,
                                          unsigned thread, Site site) {
    if (variable.index >= shadows_.size()) return false;
    Shadow& shadow = shadows_[variable.index];
    if (shadow.block != order_.blockStart() || shadow.cellShift == 0 ||
        (span.begin | span.bytes) % 4 != 0 || !variable.holds(span))
      return false;
    Cell* const cells = &shadow.cells[(span.begin - variable.begin) / 4];
    const Record record{order_.clock(), thread, Access::Read, site};
    const std::uint64_t blockStart = order_.blockStart();
    const std::uint64_t lastBarrier = order_.lastBarrier();
    for (std::size_t i = 0; i < span.bytes / 4; ++i) {
      const std::uint64_t written = cells[i].write.clock();
      if (written < blockStart || written >= lastBarrier) return false;
      // Two readers are enough to show a race, and only a scalar read can be a peek.
      const bool hasTwoReaders = cells[i].lastRead.clock() >= lastBarrier &&
                                 cells[i].lastRead.thread() != cells[i].firstRead.thread();
      if (span.bytes <= 8 || !hasTwoReaders) noteRead(cells[i], record, lastBarrier);
    }
    return true;
  }

  /// The running thread is about to give way to another.
  void endTurn() {
    if (race_) settleRace(nullptr, nullptr);
  }
  /// The block has reached a barrier or its end, or is about to be stopped for another mistake.
  void reportSuspects();

 private:
  struct Record {
    Record() = default;
    Record(std::uint64_t clock, unsigned thread, Access access, Site site)
        : bits(clock << 16 | thread << 4 | static_cast<unsigned>(access)), site(site) {}

    [[nodiscard]] std::uint64_t clock() const { return bits >> 16; }
    [[nodiscard]] unsigned thread() const { return (bits >> 4) & 0xfff; }
    [[nodiscard]] Access access() const { return static_cast<Access>(bits & 0xf); }

    std::uint64_t bits = 0;
    Site site = nullptr;
  };
  struct Cell {
    Record write, firstRead, lastRead;
  };
  struct Shadow {
    std::uint64_t block = 0;  ///< The start of the last block that used it.
    unsigned cellShift = 2;   ///< Cells are words, until the kernel touches less than a word.
    std::vector<Cell> cells;
  };
  struct Race {
    const SharedVariable* variable;
    Address address;
    Record later, earlier;
    std::optional<StoreWatch> store;
    bool earlierUpdated = false;  ///< The earlier thread read the element too.
  };
  struct UnwrittenRead {
    const SharedVariable* variable;
    Address address;
    Record read;
  };

  [[gnu::always_inline]] static void noteRead(Cell& cell, Record record,
                                              std::uint64_t lastBarrier) {
    if (cell.firstRead.clock() < lastBarrier || cell.firstRead.thread() == record.thread())
      cell.firstRead = record;
    cell.lastRead = record;
  }
  Shadow& prepare(const SharedVariable& variable, Span span);
  [[nodiscard]] bool races(const Record& earlier, const Record& later) const;
  void checkPair(const SharedVariable& variable, Span span, const Cell& cell, const Record& earlier,
                 const Record& later);
  void learnPeek(const Cell& cell, unsigned thread);
  void settleRace(const Span* nextStore, Site nextSite);
  [[noreturn]] static void failRace(const Race& race, bool isUpdate);

  const BlockOrder& order_;
  std::vector<Shadow> shadows_;
  std::optional<Race> race_;
  std::optional<UnwrittenRead> unwritten_;
  // A plain read may race with atomics if it only peeks at a value before an atomic of its own, as
  // a compare-and-swap loop does. Whether it is one may show only when another thread runs it.
  std::vector<Site> peeks_;
  std::vector<Race> possiblePeeks_;
};

}  // namespace hipcpu
