// Memory that kernels may use although the program never allocated it: code objects, the buffer of
// the host's services, and the device heap.
#pragma once

#include "backends/runtime/memory/span.h"

namespace hipsim {

void addPrivateMemory(hipcpu::Span span);
/// The range that holds `address`; empty if there is none.
hipcpu::Span privateMemoryAt(hipcpu::Address address);

/// Zeroed, and aligned as the device heap needs. Zero when memory has run out.
hipcpu::Address allocatePrivateMemory(std::size_t bytes);
/// False if `address` did not come from `allocatePrivateMemory`.
bool releasePrivateMemory(hipcpu::Address address);

}  // namespace hipsim
