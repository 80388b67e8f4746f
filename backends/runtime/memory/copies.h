// Carries out copies and fills.
#pragma once

#include "backends/runtime/memory/allocation.h"
#include "backends/runtime/queues/task.h"

namespace hipcpu {

/// Pinned memory counts as the host's, and managed memory as the device's.
hipMemcpyKind directionOf(const Allocation* to, const Allocation* from);

template <typename Action>
void forEachRow(hipExtent extent, Action action) {
  for (std::size_t z = 0; z < extent.depth; ++z) {
    for (std::size_t y = 0; y < extent.height; ++y) action(y, z);
  }
}

void runCopy(const Copy& copy, const Task& task);
void runFill(const Fill& fill, const Task& task);

}  // namespace hipcpu
