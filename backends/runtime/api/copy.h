// Makes the commands of copies and fills, for streams and for graphs.
#pragma once

#include "backends/runtime/api/call.h"
#include "backends/runtime/queues/command.h"

namespace hipcpu {

/// Each returns an error for what a GPU would refuse. A copy or fill of nothing becomes a marker.
hipError_t makeCopy(const Call& call, const hipMemcpy3DParms* box, CommandRef& command);
hipError_t makeCopy(const Call& call, void* to, const void* from, std::size_t bytes,
                    hipMemcpyKind kind, CommandRef& command);
hipError_t makeFill(const Call& call, Fill fill, CommandRef& command);

/// The address `offset` bytes into a `__device__` variable; null if `symbol` is none.
void* insideVariable(const void* symbol, std::size_t offset);

}  // namespace hipcpu
