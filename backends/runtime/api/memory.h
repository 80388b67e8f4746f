// What plain and stream-ordered frees share.
#pragma once

#include "backends/runtime/api/call.h"
#include "backends/runtime/memory/allocation.h"

namespace hipcpu {

/// Stops the program, or without checks returns an error, unless `pointer` begins an allocation.
hipError_t checkMayFree(void* pointer, bool asPinned);
/// From now on a second free is a mistake, although queued work may still use the memory.
void noteFree(Allocation& allocation, Site site);

}  // namespace hipcpu
