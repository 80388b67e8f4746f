// Memory whose life begins or ends at a point in a stream or a graph.
#pragma once

#include "backends/runtime/memory/allocation.h"
#include "backends/runtime/memory/pool.h"
#include "backends/runtime/queues/command.h"

namespace hipcpu {

/// A graph's allocation has the same address in every launch. It is kept until no graph holds it
/// and the program has freed it.
class GraphMemory {
 public:
  explicit GraphMemory(Allocation& allocation);
  ~GraphMemory();
  GraphMemory(const GraphMemory&) = delete;
  GraphMemory& operator=(const GraphMemory&) = delete;

  [[nodiscard]] const Allocation& allocation() const { return allocation_; }
  void beginLife();

 private:
  Allocation& allocation_;
};

/// The accounts of all graphs' memory on a device.
MemoryPool& graphPool(int device);

/// Frees an allocation now. A graph's only becomes unusable until the graph's next launch.
void endLife(Allocation& allocation, Site site);
void runFree(const Free& command, Site site);

}  // namespace hipcpu
