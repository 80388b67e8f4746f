// A model of managed memory: a page moves to whichever side touches it.
#pragma once

#include "backends/runtime/memory/allocation.h"

namespace hipcpu {

enum class Toucher {
  Host,
  DeviceRead,
  DeviceWrite,
  Copy,  ///< It fills the pages on the device, and its bytes are counted as a copy's.
};

/// Does nothing unless the allocation is managed, and the counters are on.
void notePagesTouched(const Allocation& allocation, Span span, Toucher toucher);
/// A prefetch spares the next touch its fault. The move is counted only when that touch comes.
void notePagesPrefetched(const Allocation& allocation, Span span, bool toHost);
std::uint64_t managedBytesMoved();
std::uint64_t managedPageFaults();

}  // namespace hipcpu
