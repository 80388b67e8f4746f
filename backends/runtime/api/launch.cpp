// Kernel launches, and the calls that describe kernels.
#include <algorithm>

#include "backends/cpu/executor/worker.h"
#include "backends/runtime/api/call.h"
#include "backends/runtime/format.h"
#include "backends/runtime/report/failure.h"
#include "backends/runtime/report/trace.h"

namespace hipcpu {
namespace {

constinit thread_local Configuration* innermost = nullptr;
constinit thread_local hipError_t launchStatus = hipSuccess;

// The most dynamic shared memory that any kernel has opted in to.
std::size_t sharedOptIn = 0;

hipError_t validate(const Kernel& kernel, const Configuration& configuration) {
  const hiplab::devices::Properties& device = profile().properties;
  const dim3 grid = configuration.grid;
  const dim3 block = configuration.block;
  const auto within = [](std::uint64_t value, std::uint64_t most) {
    return value >= 1 && value <= most;
  };
  const std::uint64_t threads = std::uint64_t{block.x} * block.y * block.z;
  if (!within(block.x, kMaxBlockThreads) || !within(block.y, kMaxBlockThreads) ||
      !within(block.z, device.maxBlockZ) || threads > kMaxBlockThreads ||
      !within(grid.x, INT32_MAX) || !within(grid.y, device.maxGridYZ) ||
      !within(grid.z, device.maxGridYZ)) {
    return hipErrorInvalidConfiguration;
  }
  if (kernel.maxThreads != 0 && threads > kernel.maxThreads)
    return profile().isNvidia() ? hipErrorInvalidValue : hipErrorLaunchFailure;
  const std::size_t limit =
      configuration.sharedBytes <= sharedOptIn ? profile().maxSharedBytes : device.sharedPerBlock;
  const bool fits = configuration.sharedBytes <= limit &&
                    kernel.staticSharedBytes <= device.sharedPerBlock &&
                    kernel.staticSharedBytes + configuration.sharedBytes <= limit;
  return fits ? hipSuccess : hipErrorInvalidValue;
}

hipError_t launchWith(const Kernel& kernel, const Configuration& configuration) {
  const Call call("hipLaunchKernel", configuration.caller);
  Stream* stream = call.stream(configuration.stream);
  if (!stream || stream->device != currentDevice) return call.badStream();
  if (const hipError_t error = validate(kernel, configuration); error != hipSuccess)
    return status(error);

  const dim3 grid = configuration.grid;
  const dim3 block = configuration.block;
  Launch work{.kernel = kernel,
              .grid = grid,
              .block = block,
              .dynamicSharedBytes = configuration.sharedBytes,
              .blocks = std::uint64_t{grid.x} * grid.y * grid.z,
              .threads = block.x * block.y * block.z,
              .device = currentDevice,
              .operation = beginOperation(*stream, "kernel ", kernel.name, call.site())};
  if (settings().counters && kernel.checked) work.counts = std::make_unique<Counts>();
  work.needsSlowPath = work.counts || work.operation.mayRace;
  runOnWorkers(work);
  recordLaunch(work, *stream, call.start());
  return hipSuccess;
}

int blocksPerUnit(int blockSize, std::size_t sharedBytes) {
  const hiplab::devices::Properties& device = profile().properties;
  if (blockSize > static_cast<int>(kMaxBlockThreads)) return 0;
  const int wavefronts = (blockSize + profile().wavefront - 1) / profile().wavefront;
  const int byThreads =
      std::min<int>(device.blocksPerUnit, device.threadsPerUnit / profile().wavefront / wavefronts);
  return sharedBytes == 0 ? byThreads
                          : std::min<int>(byThreads, device.sharedPerUnit / sharedBytes);
}

}  // namespace

Configuration::Configuration(dim3 grid, dim3 block, Size sharedBytes, Stream* stream)
    : grid(grid),
      block(block),
      sharedBytes(sharedBytes),
      stream(stream),
      outer(innermost),
      caller(__builtin_return_address(0)) {
  innermost = this;
}

Configuration::~Configuration() { innermost = outer; }

void launch(const Kernel& kernel) {
  if (!innermost || runningWorker) {
    fail({Check::MissingLaunch, format("kernel %s is called like a function", kernel.name),
          format("launch it from the host: %s<<<grid, block>>>(...)", kernel.name)});
  }
  launchStatus = launchWith(kernel, *innermost);
}

}  // namespace hipcpu

using namespace hipcpu;

hipError_t hipcpu_launch_status() { return launchStatus; }

hipError_t hipFuncSetAttribute(const void* /*kernel*/, hipFuncAttribute attribute, int value) {
  const Call call;
  if (attribute != hipFuncAttributeMaxDynamicSharedMemorySize) return hipSuccess;
  if (value < 0 || static_cast<std::size_t>(value) > profile().maxSharedBytes)
    return status(hipErrorInvalidValue);
  sharedOptIn = std::max<std::size_t>(sharedOptIn, value);
  return hipSuccess;
}

hipError_t hipFuncSetCacheConfig(const void* kernel, hipFuncCache_t /*preference*/) {
  return status(kernel ? hipSuccess : hipErrorInvalidDeviceFunction);
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* /*kernel*/,
                                                        int blockSize, size_t sharedBytes) {
  return blockSize <= 0 ? status(hipErrorInvalidValue)
                        : storeResult(blocks, blocksPerUnit(blockSize, sharedBytes));
}

hipError_t hipOccupancyMaxPotentialBlockSize(int* gridSize, int* blockSize, const void* /*kernel*/,
                                             size_t sharedBytes, int blockSizeLimit) {
  const int threads =
      blockSizeLimit > 0 ? std::min<int>(blockSizeLimit, kMaxBlockThreads) : kMaxBlockThreads;
  if (!gridSize) return status(hipErrorInvalidValue);
  *gridSize = blocksPerUnit(threads, sharedBytes) * profile().properties.computeUnits;
  return storeResult(blockSize, threads);
}
