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
std::uint64_t managedBytesMoved();

}  // namespace hipcpu
