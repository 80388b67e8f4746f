#pragma once

#include "backends/runtime/api/call.h"
#include "backends/runtime/queues/command.h"

namespace hipcpu {

/// When the host waits, each pool gives back what it holds beyond its threshold.
void trimPools();

/// The command of a graph's allocation, and its address.
hipError_t makeAllocation(const Call& call, std::size_t bytes, int device, void** pointer,
                          CommandRef& command);

}  // namespace hipcpu
