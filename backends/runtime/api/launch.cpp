// Kernel launches, and the calls that describe kernels.
#include "backends/runtime/api/launch.h"

#include <algorithm>

#include "backends/runtime/queues/launch.h"
#include "backends/runtime/settings.h"

namespace hipcpu {
namespace {

unsigned maxThreadsOf(const Kernel& kernel) {
  return kernel.maxThreads != 0 ? kernel.maxThreads : kMaxBlockThreads;
}

std::size_t maxDynamicSharedBytesOf(const Kernel& kernel) {
  if (kernel.maxDynamicSharedBytes >= 0 && profile().isNvidia())
    return kernel.maxDynamicSharedBytes;
  const std::size_t all = profile().properties.sharedPerBlock;
  return all - std::min(all, kernel.staticSharedBytes());
}

int occupancyOf(const Kernel& kernel, int threads, std::size_t sharedBytes) {
  return sharedBytes > maxDynamicSharedBytesOf(kernel)
             ? 0
             : blocksPerUnit(kernel, threads, sharedBytes);
}

hipError_t badKernel() { return status(hipErrorInvalidDeviceFunction); }

template <typename Attributes>
hipError_t storeAttributes(const Call& /*call*/, Attributes* attributes, const void* address) {
  const Kernel* kernel = kernelAt(address);
  if (!kernel) return badKernel();
  Attributes found{};
  found.binaryVersion = found.ptxVersion =
      10 * profile().properties.major + profile().properties.minor;
  found.sharedSizeBytes = kernel->staticSharedBytes();
  found.localSizeBytes = kernel->privateBytes;
  found.maxDynamicSharedSizeBytes = static_cast<int>(maxDynamicSharedBytesOf(*kernel));
  found.maxThreadsPerBlock = static_cast<int>(maxThreadsOf(*kernel));
  found.numRegs = kernel->registers;
  found.preferredShmemCarveout = kernel->sharedCarveout;
  return storeResult(attributes, found);
}

}  // namespace

hipError_t validate(const KernelLaunch& launch) {
  const hiplab::devices::Properties& device = profile().properties;
  const Kernel& kernel = *launch.kernel;
  const dim3 grid = launch.grid;
  const dim3 block = launch.block;
  const auto within = [](std::uint64_t value, std::uint64_t most) {
    return value >= 1 && value <= most;
  };
  if (!within(block.x, kMaxBlockThreads) || !within(block.y, kMaxBlockThreads) ||
      !within(block.z, device.maxBlockZ) || launch.threads() > kMaxBlockThreads ||
      !within(grid.x, INT32_MAX) || !within(grid.y, device.maxGridYZ) ||
      !within(grid.z, device.maxGridYZ)) {
    return status(hipErrorInvalidConfiguration);
  }
  if (launch.threads() > maxThreadsOf(kernel))
    return status(profile().isNvidia() ? hipErrorInvalidValue : hipErrorLaunchFailure);
  if (kernel.staticSharedBytes() > device.sharedPerBlock ||
      launch.dynamicSharedBytes > maxDynamicSharedBytesOf(kernel))
    return status(hipErrorInvalidValue);
  const std::uint64_t room =
      blocksPerUnit(kernel, launch.threads(), launch.dynamicSharedBytes) * device.computeUnits;
  return launch.cooperative && launch.blocks() > room ? status(hipErrorCooperativeLaunchTooLarge)
                                                      : hipSuccess;
}

hipError_t enqueueLaunch(const Call& call, Stream* handle, KernelLaunch launch) {
  const Stream* stream = call.stream(handle);
  if (!stream || stream->device != currentDevice) return call.badStream();
  if (const hipError_t error = validate(launch)) return call.finish(error);
  return call.finish(enqueue(call, handle, makeCommand(std::move(launch), call.site())));
}

hipError_t bindKernel(const Call& call, const void* address, void** values, KernelLaunch& launch) {
  launch.kernel = kernelAt(address);
  if (!launch.kernel) return badKernel();
  if (!values && launch.kernel->hasParameters) return status(hipErrorInvalidValue);
  launch.arguments = launch.kernel->pack(values, call.site());
  return hipSuccess;
}

hipError_t launchAt(const Call& call, const void* address, void** values, Stream* stream,
                    KernelLaunch launch) {
  if (const hipError_t error = bindKernel(call, address, values, launch)) return error;
  return enqueueLaunch(call, stream, std::move(launch));
}

}  // namespace hipcpu

using namespace hipcpu;

hipError_t hipLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                           size_t sharedBytes, Stream* stream) {
  return launchAt(Call(), kernel, arguments, stream, {nullptr, grid, block, sharedBytes});
}

hipError_t hipLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                      unsigned sharedBytes, Stream* stream) {
  return launchAt(Call(), kernel, arguments, stream, {nullptr, grid, block, sharedBytes, true});
}

hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, const void* kernel) {
  return storeAttributes(Call(), attributes, kernel);
}
extern "C" hipError_t cudaFuncGetAttributes(CudaFuncAttributes* attributes, const void* kernel) {
  return storeAttributes(Call(), attributes, kernel);
}

hipError_t hipFuncSetAttribute(const void* address, hipFuncAttribute attribute, int value) {
  const Call call;
  Kernel* kernel = kernelAt(address);
  if (!kernel) return badKernel();
  if (attribute == hipFuncAttributePreferredSharedMemoryCarveout && value >= -1 && value <= 100) {
    kernel->sharedCarveout = value;
  } else if (attribute == hipFuncAttributeMaxDynamicSharedMemorySize && value >= 0 &&
             value + kernel->staticSharedBytes() <= profile().maxSharedBytes) {
    kernel->maxDynamicSharedBytes = value;
  } else {
    return status(hipErrorInvalidValue);
  }
  return hipSuccess;
}

// Hints about speed, which a GPU is free to ignore too.
hipError_t hipFuncSetCacheConfig(const void* kernel, hipFuncCache_t /*preference*/) {
  return kernelAt(kernel) ? status(hipSuccess) : badKernel();
}
hipError_t hipFuncSetSharedMemConfig(const void* kernel, hipSharedMemConfig /*preference*/) {
  return kernelAt(kernel) ? status(hipSuccess) : badKernel();
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* address,
                                                        int blockSize, size_t sharedBytes) {
  const Kernel* kernel = kernelAt(address);
  if (!kernel) return badKernel();
  if (blockSize <= 0) return status(hipErrorInvalidValue);
  return storeResult(blocks, occupancyOf(*kernel, blockSize, sharedBytes));
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* kernel,
                                                                 int blockSize, size_t sharedBytes,
                                                                 unsigned flags) {
  if (flags > hipOccupancyDisableCachingOverride) return status(hipErrorInvalidValue);
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, blockSize, sharedBytes);
}

hipError_t hipcpu_best_block_size(int* gridSize, int* blockSize, const void* address,
                                  size_t (*sharedBytesFor)(int, void*), void* data, int limit) {
  const Kernel* kernel = kernelAt(address);
  if (!kernel) return badKernel();
  if (!gridSize || !blockSize || limit < 0) return status(hipErrorInvalidValue);
  const int width = static_cast<int>(profile().wavefront);
  const int most = std::min<int>(limit > 0 ? limit : kMaxBlockThreads, maxThreadsOf(*kernel));
  int bestThreads = *gridSize = *blockSize = 0;
  for (int threads = most; threads > 0; threads = (threads - 1) / width * width) {
    const int blocks = occupancyOf(*kernel, threads, sharedBytesFor(threads, data));
    if (blocks * threads <= bestThreads) continue;
    bestThreads = blocks * threads;
    *gridSize = blocks * profile().properties.computeUnits;
    *blockSize = threads;
  }
  return status(hipSuccess);
}

hipError_t hipOccupancyMaxPotentialBlockSize(int* gridSize, int* blockSize, const void* kernel,
                                             size_t sharedBytes, int blockSizeLimit) {
  const auto fixed = [](int /*threads*/, void* bytes) { return *static_cast<size_t*>(bytes); };
  return hipcpu_best_block_size(gridSize, blockSize, kernel, fixed, &sharedBytes, blockSizeLimit);
}
