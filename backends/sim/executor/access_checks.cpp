#include "backends/sim/executor/access_checks.h"

#include <utility>

#include "backends/runtime/bits.h"
#include "backends/runtime/observers/bounds.h"
#include "backends/sim/executor/private_memory.h"

namespace hipsim {
namespace {

using hipcpu::Access;
using hipcpu::Span;

Access kindOf(const Wavefront& wave, const MemoryAccess& access) {
  if (access.kind == Transfer::Kind::Store) return Access::Write;
  if (access.kind == Transfer::Kind::Load)
    return wave.current->isCoherent ? Access::VolatileRead : Access::Read;
  return wave.current->operation->transfer.isExchange ? Access::AtomicSwap : Access::AtomicUpdate;
}

/// Lanes run in step, so to the checks one lane of a wavefront is as good as another.
u64 lanesToCheck(const MemoryAccess& access, bool counts) {
  return access.isUniform && !counts ? u64{1} << firstLane(access.lanes) : access.lanes;
}

}  // namespace

void AccessChecks::beginBlock(hipcpu::Launch& launch, std::uint64_t block, std::span<u8> lds,
                              Span arguments) {
  observer.letLanesRunInStep();
  observer.beginBlock(launch, block);
  counter_ = launch.counters ? &launch.counters->ofThisThread() : nullptr;
  arguments_ = arguments;
  lastPrivateMemory_ = {};
  // Machine code does not say where one __shared__ variable ends and the next begins.
  const bool isAllDynamic = launch.command.kernel->staticSharedBytes() == 0;
  lds_ = {{hipcpu::addressOf(lds.data()), lds.size()}, isAllDynamic ? nullptr : ""};
  hipcpu::poison(lds_);
}

void AccessChecks::beginLane(const Wavefront& wave, unsigned number) {
  lane = number;
  observer.endTurn();
  observer.beginTurn(wave.index * kLanes + number);
}

void AccessChecks::endInstruction() {
  lane = kLanes;
  if (counter_) counter_->flush();
}

void AccessChecks::lds(const Wavefront& wave, const MemoryAccess& access) {
  // An atomic load looks like any other, but a wavefront that sleeps is waiting for a flag.
  const bool polls = wave.isPolling && kindOf(wave, access) == Access::Read;
  const Access kind = polls ? Access::VolatileRead : kindOf(wave, access);
  u64 previous = ~u64{0};
  forEachLane(lanesToCheck(access, counter_), [&](unsigned number) {
    const u64 offset = access.addresses[number];
    if (std::exchange(previous, offset) == offset && !counter_ && !polls) return;
    lane = number;
    observer.beginTurn(wave.index * kLanes + number);
    observer.accessShared(lds_, {lds_.begin + offset, access.bytes}, kind, siteOf(wave));
  });
  endInstruction();
}

void AccessChecks::checkLane(const Wavefront& wave, Span span, Access kind, bool isScalar) {
  if (const hipcpu::Allocation* allocation = hipcpu::allocationAt(span.begin)) {
    // The compiler widens scalar loads, which cannot fault if they start in an allocation.
    if (isScalar && allocation->holds(span.begin))
      span.bytes = std::min(span.bytes, allocation->end() - span.begin);
    observer.accessGlobal(*allocation, span, kind, siteOf(wave));
    return;
  }
  if (arguments_.holds(span.begin) || lastPrivateMemory_.holds(span.begin)) return;
  lastPrivateMemory_ = privateMemoryAt(span.begin);
  if (lastPrivateMemory_.bytes != 0) return;
  if (span.begin >= hipcpu::kNullRegion && !isActive(hipcpu::Check::HostMemoryInKernel)) return;
  observer.reportSuspects();
  hipcpu::failUnknownMemory(span, kind, siteOf(wave));
}

bool AccessChecks::tryAsOneSpan(const Wavefront& wave, const MemoryAccess& access, Access kind) {
  if (!access.isDense || counter_) return false;
  const Span span{access.addresses[0], std::size_t{kLanes} * access.bytes};
  const hipcpu::Allocation* const allocation = hipcpu::allocationAt(span.begin);
  if (!allocation || allocation->freed || !allocation->holds(span)) return false;
  if (reads(kind)) {
    bool mayBeUnwritten = false;
    for (u64 at = span.begin; at < span.end(); at += 4) mayBeUnwritten |= hipcpu::isPoisoned(at);
    if (mayBeUnwritten) return false;
  }
  beginLane(wave, 0);
  observer.accessGlobal(*allocation, span, kind, siteOf(wave));
  return true;
}

void AccessChecks::global(const Wavefront& wave, const MemoryAccess& access) {
  if (access.isScalar && arguments_.holds(access.addresses[0])) return;
  const Access kind = kindOf(wave, access);
  if (!tryAsOneSpan(wave, access, kind)) {
    forEachLane(lanesToCheck(access, counter_), [&](unsigned number) {
      beginLane(wave, access.isScalar ? firstLane(wave.exec()) : number);
      checkLane(wave, {access.addresses[number], access.bytes}, kind, access.isScalar);
    });
  }
  endInstruction();
}

}  // namespace hipsim
