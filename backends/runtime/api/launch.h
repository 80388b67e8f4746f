// Kernel launches, for the executors' own entry points and for graphs.
#pragma once

#include "backends/runtime/api/enqueue.h"

namespace hipcpu {

/// Whether the device could run it.
hipError_t validate(const KernelLaunch& launch);
hipError_t enqueueLaunch(const Call& call, Stream* handle, KernelLaunch launch);

/// Fills in the kernel at `address`, and copies of the arguments that `values` points to.
hipError_t bindKernel(const Call& call, const void* address, void** values, KernelLaunch& launch);
/// Binds and enqueues.
hipError_t launchAt(const Call& call, const void* address, void** values, Stream* stream,
                    KernelLaunch launch);

}  // namespace hipcpu
