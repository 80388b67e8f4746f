#include "backends/runtime/observers/block_observer.h"

#include "backends/runtime/format.h"
#include "backends/runtime/observers/bounds.h"
#include "backends/runtime/observers/page_moves.h"

namespace hipcpu {

void BlockObserver::beginBlock(Launch& launch, std::uint64_t block) {
  launch_ = &launch;
  block_ = block;
  counter_ = launch.counters ? &launch.counters->ofThisThread() : nullptr;
  if (counter_) accessesOfThreads_.assign(launch.threads, 0);
  fastDevice_ = counter_ || launch.run.mayRace() ? -1 : launch.device;
  order_.begin(profile().wavefront, launch.signalling);
  resumeBlock();
}

void BlockObserver::resumeBlock() { global_.enterBlock(launch_->run, block_, launch_->blocks); }

void BlockObserver::endBlock() {
  reportSuspects();
  if (!counter_) return;
  counter_->flush();
  counter_->counts.work.addBlock(accessesOfThreads_, profile().wavefront);
}

void BlockObserver::passBarrier() {
  reportSuspects();
  order_.passBarrier();
  global_.noteClock();
  if (!counter_) return;
  counter_->flush();
  ++counter_->counts.barriers;
}

void BlockObserver::passWavefrontOperation(unsigned firstThread, Lanes lanes) {
  order_.passWavefrontOperation(firstThread, lanes);
  global_.noteClock();
  if (counter_) counter_->flush();
}

void BlockObserver::reportSuspects() {
  global_.settle();
  shared_.reportSuspects();
}

void BlockObserver::count(Span span, Access access, Site site, bool shared) {
  if (!isAtomic(access)) {
    counter_->record(site, thread_, span, writes(access), shared);
  } else if (writes(access)) {
    ++counter_->counts.atomics;
    if (!shared) ++counter_->counts.globalAtomics;
  }
}

void BlockObserver::countGlobal(const Allocation& allocation, Span span, Access access, Site site) {
  count(span, access, site, false);
  if (thread_ < accessesOfThreads_.size()) ++accessesOfThreads_[thread_];
  notePagesTouched(allocation, span, reads(access) ? Toucher::DeviceRead : Toucher::DeviceWrite);
  if (allocation.kind != MemoryKind::Pinned) return;
  Counts& counts = counter_->counts;
  (writes(access) ? counts.pinnedWritten : counts.pinnedRead).add(span.begin / kSectorBytes);
}

void BlockObserver::checkShared(const SharedVariable& variable, Span span, Access access,
                                Site site) {
  if (!isPlain(access)) order_.noteAccess(thread_, access);
  shared_.check(variable, span, access, thread_, site);
  if (counter_) count(span, access, site, true);
}

void BlockObserver::checkGlobal(const Allocation& allocation, Span span, Access access, Site site) {
  const auto action = [&] { return format("the kernel %s", verbOf(access)); };
  if (allocation.freed) failAfterFree(action(), allocation, site);
  // An atomic on 8 or 16 bits swaps the whole word around them, even at an allocation's end.
  if ((access == Access::AtomicRead || access == Access::AtomicSwap) && span.bytes == 4 &&
      allocation.holds(span.begin))
    span.bytes = std::min(span.bytes, allocation.end() - span.begin);
  if (!allocation.holds(span)) {
    if (!isActive(Check::OutOfBounds)) return;
    reportSuspects();
    failOutside(action(), span, allocation, site);
  }
  if (allocation.device != launch_->device)
    checkDeviceOf(allocation, launch_->device, access, site);
  if (!isPlain(access)) order_.noteAccess(thread_, access);
  if (reads(access) && isPoisoned(span.begin)) checkWritten(action(), span, allocation, site);
  global_.check(allocation, span, access, site);
  if (counter_ && allocation.kind != MemoryKind::Constant)
    countGlobal(allocation, span, access, site);
}

}  // namespace hipcpu
