#include "backends/runtime/memory/stream_ordered.h"

#include "backends/runtime/observers/bounds.h"

namespace hipcpu {

MemoryPool& graphPool(int device) {
  static MemoryPool pools[kMaxDevices];
  return pools[device];
}

GraphMemory::GraphMemory(Allocation& allocation) : allocation_(allocation) {
  allocation.heldByGraph = true;
  allocation.isDormant = true;
}

GraphMemory::~GraphMemory() {
  allocation_.heldByGraph = false;
  if (allocation_.isDormant) release(allocation_, allocation_.freedAt);
}

void GraphMemory::beginLife() {
  if (allocation_.isDormant) graphPool(allocation_.device).take(allocation_.bytes);
  allocation_.isDormant = false;
  allocation_.forgetContents();
}

void endLife(Allocation& allocation, Site site) {
  if (!allocation.heldByGraph) return release(allocation, site);
  if (!allocation.isDormant) graphPool(allocation.device).giveBack(allocation.bytes);
  allocation.isDormant = true;
  allocation.freedAt = site;
  allocation.forgetContents();
}

void runFree(const Free& command, Site site) {
  Allocation* allocation = allocationAt(command.address);
  if (allocation->freed) failAfterFree("a graph frees", *allocation);
  endLife(*allocation, site);
}

}  // namespace hipcpu
