// Sorts each load and store of a program that was built with checks, by the memory that it touches.
#pragma once

#include "backends/cpu/executor/fiber_block.h"
#include "backends/runtime/observers/code_addresses.h"
#include "backends/runtime/observers/host_accesses.h"

namespace hipcpu {

/// For what lies outside the arena, shared memory and the stacks.
void checkOtherMemory(FiberBlock& block, Span span, Access access, Site site);
/// For an access whose address is no multiple of its alignment.
void checkMisaligned(Span span, Access access);

[[gnu::always_inline]] inline void checkAllocation(FiberBlock& block, const Allocation& allocation,
                                                   Span span, Access access, Site site) {
  block.observer.accessGlobal(allocation, span, access, site);
  if (span.bytes != sizeof(Address) || access != Access::Read) return;
  Address value = 0;
  std::memcpy(&value, pointerTo(span.begin), sizeof value);
  if (block.image.holds(value)) [[unlikely]]
    checkLoadedCodeAddress(allocation, span.begin, site);
}

/// Most accesses are to a thread's own values, which need no check.
[[gnu::always_inline]] inline bool needsCheck(Address address) {
  const FiberBlock* const block = runningBlock;
  if (!block) return hostAccessNeedsCheck(address);
  return !block->threadLocals.holds(address) && !block->stackRegion.holds(address) &&
         !block->closure.holds(address) && block->checked;
}

/// For an access that `needsCheck`.
[[gnu::always_inline]] inline void checkAccess(Span span, Access access, Site site) {
  FiberBlock* const block = runningBlock;
  if (!block) return checkHostAccess(span, access);
  if (arena.holds(span.begin)) {
    if (const Allocation* allocation = granuleOwners[(span.begin - arena.begin) >> kGranuleBits])
      return checkAllocation(*block, *allocation, span, access, site);
  } else if (block->sharedRegion.holds(span.begin)) {
    return block->observer.accessShared(block->shared.use(span.begin), span, access, site);
  }
  checkOtherMemory(*block, span, access, site);
}

}  // namespace hipcpu
