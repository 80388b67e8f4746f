#include "backends/runtime/queues/launch.h"

#include <algorithm>

#include "backends/runtime/bits.h"
#include "backends/runtime/format.h"
#include "backends/runtime/settings.h"

namespace hipcpu {
namespace {

// Chunks of many blocks keep each worker's accesses consecutive; many chunks balance the load.
constexpr std::uint64_t kChunksPerWorker = 16;

}  // namespace

constinit thread_local Position position;

std::string coordinatesOf(std::uint64_t index, dim3 extent) {
  return format("(%u,%u,%u)", static_cast<unsigned>(index % extent.x),
                static_cast<unsigned>(index / extent.x % extent.y),
                static_cast<unsigned>(index / extent.x / extent.y));
}

int blocksPerUnit(const Kernel& kernel, unsigned threads, std::size_t dynamicSharedBytes) {
  const hiplab::devices::Properties& device = profile().properties;
  if (threads > (kernel.maxThreads != 0 ? kernel.maxThreads : kMaxBlockThreads)) return 0;
  unsigned wavefronts = device.threadsPerUnit / profile().wavefront;
  if (kernel.wavefrontsPerUnit != 0) wavefronts = std::min(wavefronts, kernel.wavefrontsPerUnit);
  const unsigned wavefrontsInBlock = (threads + profile().wavefront - 1) / profile().wavefront;
  const int byThreads = std::min<int>(device.blocksPerUnit, wavefronts / wavefrontsInBlock);
  std::size_t sharedBytes = kernel.staticSharedBytes() + dynamicSharedBytes;
  if (sharedBytes == 0) return byThreads;
  // NVIDIA's driver keeps a part of each unit's shared memory for each block.
  if (profile().isNvidia())
    sharedBytes = roundUp(sharedBytes, 128) + device.sharedPerUnit - profile().maxSharedBytes;
  return std::min<int>(byThreads, device.sharedPerUnit / sharedBytes);
}

Launch::Launch(TaskRef started)
    : task(std::move(started)),
      owner(task->command),
      command(*owner->as<KernelLaunch>()),
      device(task->device),
      blocks(command.blocks()),
      threads(command.threads()),
      residentBlocks(
          std::max(1, blocksPerUnit(*command.kernel, threads, command.dynamicSharedBytes)) *
          profile().properties.computeUnits),
      run(task->operation, task->clock),
      values(task->operation, command.arguments.packed),
      blocksPerChunk(std::max<std::uint64_t>(1, blocks / settings().workers / kChunksPerWorker)) {
  if (settings().counters && command.kernel->checked) counters = std::make_unique<LaunchCounters>();
}

void Launch::arriveAtGridBarrier() {
  if (++atGridBarrier != blocks) return;
  atGridBarrier = 0;
  run.beginNextEpoch();
  ++gridBarriersPassed;
}

}  // namespace hipcpu
