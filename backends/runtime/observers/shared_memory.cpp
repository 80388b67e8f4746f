#include "backends/runtime/observers/shared_memory.h"

#include <sys/mman.h>

#include <algorithm>

#include "backends/cpu/executor/worker.h"
#include "backends/runtime/bits.h"
#include "backends/runtime/format.h"
#include "backends/runtime/report/failure.h"
#include "backends/runtime/settings.h"

namespace hipcpu {
namespace {

constexpr std::size_t kRegionBytes = std::size_t{64} << 20;

}  // namespace

SharedMemory::SharedMemory(Worker& worker)
    : worker_(worker), region_(reserveAddresses(kRegionBytes)) {
  allocate(profile().maxSharedBytes, nullptr);
  variables_.front().bytes = 0;
}

SharedMemory::~SharedMemory() { munmap(pointerTo(region_.begin), region_.bytes); }

void* SharedMemory::allocate(std::size_t bytes, const char* name) {
  // The margins catch an index that is too small, or up to twice too large.
  const std::size_t lead = kGranule / 2 + variables_.size() % 8 * 256;
  const std::size_t granules = (lead + 2 * bytes) / kGranule + 2;
  const Span room{region_.begin + owners_.size() * kGranule, granules * kGranule};
  if (!region_.holds(room) || !makeUsable(room)) {
    fail({Check::Crash, "no memory is left for __shared__ variables",
          "raise the memory limit, or lower HIP_CPU_THREADS"});
  }
  Variable& variable = variables_.emplace_back(Variable{{room.begin + lead, bytes}, name});
  owners_.resize(owners_.size() + granules, &variable);
  if (checksEnabled && name) poison(variable);
  return pointerTo(variable.begin);
}

void SharedMemory::beginBlock(std::size_t dynamicBytes) {
  for (const Variable* variable : used_) {
    if (variable->name) poison(*variable);
  }
  used_.clear();
  variables_.front().bytes = dynamicBytes;
  poison(variables_.front());
  blockPhase_ = ++phase_;
}

void SharedMemory::endPhase() {
  reportUnwrittenRead();
  ++phase_;
}

std::string SharedMemory::nameOf(const Variable& variable) {
  return variable.name ? format("the __shared__ variable %s", variable.name)
                       : "dynamic shared memory";
}

void SharedMemory::reportUnwrittenRead() const {
  if (!unwritten_) return;
  fail(
      {Check::UninitialisedSharedMemory,
       format("the kernel reads %s at offset %zu, which no thread of this block wrote",
              nameOf(*unwritten_->variable).c_str(),
              unwritten_->address - unwritten_->variable->begin),
       "shared memory starts undefined: write each element that is read, then call __syncthreads()",
       {},
       unwritten_->read.site,
       unwritten_->read.thread});
}

void SharedMemory::failRace(const Variable& variable, const AccessRecord& later, bool laterWrote,
                            const AccessRecord& earlier, bool earlierWrote) {
  const bool bothWrote = laterWrote && earlierWrote;
  fail({Check::SharedMemoryRace,
        format(
            "a race on %s: this thread %s an element that another %s, with no barrier between them",
            nameOf(variable).c_str(), laterWrote ? "writes" : "reads",
            earlierWrote ? "writes" : "reads"),
        bothWrote ? "give each thread its own element, use an atomic, or put __syncthreads() "
                    "between the writes"
                  : "put __syncthreads() between the two accesses",
        {{earlier.site,
          threadName(earlier.thread) + (earlierWrote ? " writes it here" : " reads it here")}},
        later.site,
        later.thread});
}

void SharedMemory::refuseOutside(const Variable& variable, Span span, Access access) const {
  if (!isActive(Check::OutOfBounds)) return;
  reportUnwrittenRead();
  fail({Check::OutOfBounds,
        format("the kernel %s %s %s, which has %zu bytes", writes(access) ? "writes" : "reads",
               positionOutside(span, variable).c_str(), nameOf(variable).c_str(), variable.bytes),
        variable.name
            ? "check the index, and that the array is large enough for this block size"
            : "pass the size in bytes as the launch's third value: <<<grid, block, bytes>>>"});
}

inline SharedMemory::Variable& SharedMemory::prepare(Span span, Access access) {
  Variable& variable = variableAt(span.begin);
  if (!variable.holds(span)) [[unlikely]] {
    refuseOutside(variable, span, access);
    return variable;
  }
  if (variable.usedIn != blockPhase_) [[unlikely]] {
    variable.usedIn = blockPhase_;
    used_.push_back(&variable);
    variable.cells.resize(
        std::max(variable.cells.size(), roundUp(variable.bytes, 4) >> variable.cellShift));
  }
  if (variable.cellShift != 0 && (span.begin | span.bytes) % 4 != 0) [[unlikely]] {
    std::vector<ShadowCell> bytes(variable.cells.size() * 4);
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = variable.cells[i / 4];
    variable.cells = std::move(bytes);
    variable.cellShift = 0;
  }
  return variable;
}

inline bool SharedMemory::races(const AccessRecord& earlier, const AccessRecord& later) const {
  if (earlier.phase != phase_ || earlier.thread == later.thread || (earlier.atomic && later.atomic))
    return false;
  // A shuffle, vote or __syncwarp since then orders two lanes of one wavefront.
  const bool ordered = inOneWavefront(earlier.thread, later.thread) &&
                       worker_.threads[earlier.thread].lastCollective > earlier.collectives &&
                       worker_.threads[later.thread].lastCollective > earlier.collectives;
  return !ordered && isActive(Check::SharedMemoryRace);
}

inline void SharedMemory::checkWrite(const Variable& variable, const ShadowCell& cell, Span span,
                                     const AccessRecord& record) {
  for (const AccessRecord* earlier : {&cell.read, &cell.otherRead, &cell.write}) {
    if (!races(*earlier, record)) continue;
    const bool earlierWrote = earlier == &cell.write;
    // Many threads may store one value, as with a flag.
    if (cell.write.phase != phase_ || record.atomic)
      failRace(variable, record, true, *earlier, earlierWrote);
    if (pendingRace_) return;
    span.bytes = std::min(span.bytes, sizeof pendingRace_->before);
    pendingRace_ = PendingRace{&variable, span, record, *earlier, earlierWrote};
    std::memcpy(pendingRace_->before, pointerTo(span.begin), span.bytes);
    return;
  }
}

void SharedMemory::resolvePendingRace() {
  const PendingRace& race = *pendingRace_;
  if (std::memcmp(race.before, pointerTo(race.span.begin), race.span.bytes) != 0) {
    failRace(*race.variable, race.write, true, race.earlier, race.earlierWrote);
  }
  pendingRace_.reset();
}

void SharedMemory::check(Span span, Access access, Site site) {
  Variable& variable = prepare(span, access);
  if (!variable.holds(span)) return;
  if (writes(access)) beforeSwitch();
  const AccessRecord record = worker_.accessRecord(site, isAtomic(access));
  ShadowCell* cell = &variable.cells[(span.begin - variable.begin) >> variable.cellShift];
  bool written = false;
  for (const ShadowCell* end = cell + (span.bytes >> variable.cellShift); cell != end; ++cell) {
    written |= cell->write.phase >= blockPhase_;
    if (reads(access) && races(cell->write, record))
      failRace(variable, record, false, cell->write, true);
    if (writes(access)) {
      checkWrite(variable, *cell, span, record);
      cell->write = record;
    } else {
      noteRead(*cell, record);
    }
  }
  // The report waits for the barrier: if another thread writes the element first, it is a race.
  if (!written && reads(access) && !unwritten_ && isPoisoned(span.begin) &&
      isActive(Check::UninitialisedSharedMemory)) {
    unwritten_ = UnwrittenRead{&variable, span.begin, record};
  }
}

}  // namespace hipcpu
