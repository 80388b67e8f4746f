// Classifies each load and store of a program that was built with checks.
#pragma once

#include "backends/cpu/executor/worker.h"

namespace hipcpu {

void checkKernelAccess(Worker& worker, Span span, Access access, Site site);
void checkHostAccess(Span span, Access access);
/// For an access whose address is no multiple of its alignment.
void checkMisaligned(Span span, Access access);
[[noreturn]] void failAfterFree(const std::string& action, const Allocation& allocation);

/// Completes the check of an ordinary access to device memory, as nearly all are; else false.
[[gnu::always_inline]] inline bool tryFastPath(const Launch& launch, Span span, Access access) {
  const Allocation* allocation = granuleOwners[(span.begin - arena.begin) >> kGranuleBits];
  if (!allocation || launch.needsSlowPath || !allocation->shadow ||
      allocation->device != launch.device || !allocation->holds(span))
    return false;
  if (reads(access) && isPoisoned(span.begin)) return false;
  if (writes(access)) allocation->markWritten(span, launch.operation.epoch);
  return true;
}

[[gnu::always_inline]] inline void checkAccess(const volatile void* pointer, std::size_t bytes,
                                               Access access, Site site) {
  const Span span{addressOf(pointer), bytes};
  Worker* const worker = runningWorker;
  if (!worker) {
    if (arena.holds(span.begin) || registeredBounds.holds(span.begin) ||
        watchedBounds.holds(span.begin))
      checkHostAccess(span, access);
  } else if (arena.holds(span.begin)) {
    if (!tryFastPath(*worker->launch, span, access)) checkKernelAccess(*worker, span, access, site);
  } else if (worker->shared.holds(span.begin)) {
    if (access != Access::Read || worker->launch->needsSlowPath ||
        !worker->shared.tryFastRead(span, worker->accessRecord(site))) {
      checkKernelAccess(*worker, span, access, site);
    }
  } else if (!worker->threadLocals.holds(span.begin) &&
             !worker->stacks.holds(pointerTo(span.begin)) &&
             !worker->launch->arguments().holds(span.begin)) {
    checkKernelAccess(*worker, span, access, site);
  }
}

}  // namespace hipcpu
