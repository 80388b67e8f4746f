#include "backends/runtime/observers/shared_memory.h"

#include <algorithm>

#include "backends/runtime/format.h"
#include "backends/runtime/report/failure.h"

namespace hipcpu {
namespace {

std::string nameOf(const SharedVariable& variable) {
  if (variable.name && *variable.name == '\0') return "the block's shared memory";
  return variable.name ? format("the __shared__ variable %s", variable.name)
                       : "dynamic shared memory";
}

[[noreturn]] void failOutside(const SharedVariable& variable, Span span, Access access, Site site) {
  fail({Check::OutOfBounds,
        format("the kernel %s %s %s, which has %zu bytes", verbOf(access),
               positionOutside(span, variable).c_str(), nameOf(variable).c_str(), variable.bytes),
        variable.name
            ? "check the index, and that the array is large enough for this block size"
            : "pass the size in bytes as the launch's third value: <<<grid, block, bytes>>>",
        {},
        site});
}

}  // namespace

void SharedMemoryChecks::failRace(const Race& race, bool isUpdate) {
  const bool bothWrite = writes(race.later.access()) && writes(race.earlier.access());
  const char* fix = bothWrite ? "give each thread its own element, use an atomic, or put "
                                "__syncthreads() between the writes"
                              : "put __syncthreads() between the two accesses";
  fail({Check::SharedMemoryRace,
        format(
            "a race on %s: this thread %s an element that another %s, with no barrier between them",
            nameOf(*race.variable).c_str(), verbOf(race.later.access()),
            verbOf(race.earlier.access())),
        isUpdate ? kLostUpdateFix : fix,
        {{race.earlier.site, format("%s %s it here", threadName(race.earlier.thread()).c_str(),
                                    verbOf(race.earlier.access()))}},
        race.later.site,
        static_cast<int>(race.later.thread())});
}

void SharedMemoryChecks::settleRace(const Span* nextStore, Site nextSite) {
  if (!race_->store) {
    const bool bothUpdate = race_->earlierUpdated || nextSite == race_->earlier.site;
    failRace(*race_, nextStore && nextStore->holds(race_->address) && bothUpdate);
  }
  if (race_->store->sawChange()) failRace(*race_, false);
  race_.reset();
}

void SharedMemoryChecks::reportSuspects() {
  endTurn();
  for (const Race& race : possiblePeeks_) {
    const Site read = isAtomic(race.later.access()) ? race.earlier.site : race.later.site;
    if (std::ranges::count(peeks_, read) == 0) failRace(race, false);
  }
  possiblePeeks_.clear();
  if (!unwritten_) return;
  fail(
      {Check::UninitialisedSharedMemory,
       format("the kernel reads %s at offset %zu, which no thread of this block wrote",
              nameOf(*unwritten_->variable).c_str(),
              unwritten_->address - unwritten_->variable->begin),
       "shared memory starts undefined: write each element that is read, then call __syncthreads()",
       {},
       unwritten_->read.site,
       static_cast<int>(unwritten_->read.thread())});
}

inline SharedMemoryChecks::Shadow& SharedMemoryChecks::prepare(const SharedVariable& variable,
                                                               Span span) {
  if (variable.index >= shadows_.size()) [[unlikely]]
    shadows_.resize(variable.index + 1);
  Shadow& shadow = shadows_[variable.index];
  if (shadow.block != order_.blockStart()) [[unlikely]] {
    shadow.block = order_.blockStart();
    shadow.cells.resize(
        std::max(shadow.cells.size(), roundUp(variable.bytes, 4) >> shadow.cellShift));
  }
  if (shadow.cellShift != 0 && (span.begin | span.bytes) % 4 != 0) [[unlikely]] {
    std::vector<Cell> bytes(shadow.cells.size() * 4);
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = shadow.cells[i / 4];
    shadow.cells = std::move(bytes);
    shadow.cellShift = 0;
  }
  return shadow;
}

inline bool SharedMemoryChecks::races(const Record& earlier, const Record& later) const {
  if (order_.orders(earlier.thread(), earlier.clock(), later.thread())) [[likely]]
    return false;
  if (order_.mayFollow(earlier.thread(), later.thread())) return false;
  const bool signals =
      !isPlain(earlier.access()) && (!isPlain(later.access()) || !writes(earlier.access()));
  if (signals && (isAtomic(earlier.access()) || isAtomic(later.access()) ||
                  order_.volatileMaySignal(earlier.thread(), later.thread())))
    return false;
  return isActive(Check::SharedMemoryRace);
}

void SharedMemoryChecks::checkPair(const SharedVariable& variable, Span span, const Cell& cell,
                                   const Record& earlier, const Record& later) {
  Race race{&variable, span.begin, later, earlier};
  race.earlierUpdated =
      cell.lastRead.thread() == earlier.thread() && cell.lastRead.clock() == earlier.clock();
  const Record& other = isAtomic(later.access()) ? earlier : later;
  if (isAtomic(earlier.access()) || isAtomic(later.access())) {
    if (writes(other.access())) failRace(race, false);
    const auto isSame = [&](const Race& known) {
      return known.earlier.site == earlier.site && known.later.site == later.site;
    };
    if (std::ranges::none_of(possiblePeeks_, isSame)) possiblePeeks_.push_back(race);
    return;
  }
  if (race_) return;
  if (writes(later.access())) {
    // Many threads may store one value, as with a flag.
    if (cell.write.clock() < order_.lastBarrier()) failRace(race, false);
    race.store.emplace(span);
  }
  race_ = race;
}

void SharedMemoryChecks::learnPeek(const Cell& cell, unsigned thread) {
  const Record& read = cell.lastRead;
  if (read.thread() == thread && read.clock() >= order_.lastBarrier() &&
      std::ranges::count(peeks_, read.site) == 0)
    peeks_.push_back(read.site);
}

void SharedMemoryChecks::check(const SharedVariable& variable, Span span, Access access,
                               unsigned thread, Site site) {
  if (race_ && writes(access)) settleRace(&span, site);
  if (!variable.holds(span)) [[unlikely]] {
    if (!isActive(Check::OutOfBounds)) return;
    reportSuspects();
    failOutside(variable, span, access, site);
  }
  Shadow& shadow = prepare(variable, span);
  const Record record{order_.clock(), thread, access, site};
  Cell* cell = &shadow.cells[(span.begin - variable.begin) >> shadow.cellShift];
  if (isAtomic(access)) learnPeek(*cell, thread);
  bool written = false;
  for (const Cell* end = cell + (span.bytes >> shadow.cellShift); cell != end; ++cell) {
    written |= cell->write.clock() >= order_.blockStart();
    if (writes(access)) {
      for (const Record* read : {&cell->firstRead, &cell->lastRead}) {
        if (races(*read, record)) checkPair(variable, span, *cell, *read, record);
      }
    }
    if (races(cell->write, record)) checkPair(variable, span, *cell, cell->write, record);
    // A plain store stays on record, as it would race with other threads' atomics.
    const Record& write = cell->write;
    const bool followsOwnStore = isAtomic(access) && write.access() == Access::Write &&
                                 write.thread() == thread && write.clock() == record.clock();
    if (!writes(access)) {
      noteRead(*cell, record, order_.lastBarrier());
    } else if (!followsOwnStore) {
      cell->write = record;
    }
  }
  // The report waits for the barrier: if another thread writes the element first, it is a race.
  if (!written && reads(access) && !unwritten_ && isPoisoned(span.begin) &&
      isActive(Check::UninitialisedSharedMemory)) {
    unwritten_ = UnwrittenRead{&variable, span.begin, record};
  }
}

}  // namespace hipcpu
