#include "backends/runtime/memory/copies.h"

#include "backends/runtime/observers/bounds.h"
#include "backends/runtime/observers/code_addresses.h"
#include "backends/runtime/observers/host_accesses.h"
#include "backends/runtime/observers/kernel_values.h"
#include "backends/runtime/observers/page_moves.h"
#include "backends/runtime/observers/transfers.h"
#include "backends/runtime/report/trace.h"
#include "backends/runtime/settings.h"

namespace hipcpu {
namespace {

bool isPinned(const Allocation* allocation) {
  return allocation && allocation->kind == MemoryKind::Pinned;
}

// The memory was there when the command was made, but a graph or a queue may have outlived it.
const Allocation* allocationOf(const Rows& rows, const char* action) {
  const Allocation* allocation = allocationAt(rows.begin);
  if (allocation && allocation->freed) failAfterFree(action, *allocation);
  return allocation;
}

std::size_t bytesOf(hipExtent extent) { return extent.width * extent.height * extent.depth; }

void observeRow(const Run& run, const Copy& copy, const Allocation* to, Span target,
                const Allocation* from, Span source) {
  if (from && (!to || to->hostMayTouch())) logFetchedValues(source);
  if (from) notePagesTouched(*from, source, Toucher::DeviceRead);
  if (to) notePagesTouched(*to, target, Toucher::Copy);
  if (from && from->shadow) {
    // Only a seed lets earlier work run after a copy that the host waits for.
    observeBulkRead(run, *from, source, copy.async || settings().seed != 0);
    noteCodeAddressesIn(*from, source);
  }
  if (!to || !to->shadow) return;
  observeBulkWrite(run, *to, target, Stamp::Kind::Copy, [&] {
    return std::memcmp(pointerTo(target.begin), pointerTo(source.begin), source.bytes) != 0;
  });
  if (from) carryUnwritten(*to, target, *from, source);
}

bool holdsOnly(Span span, const Fill& fill) {
  for (Address at = span.begin; at < span.end(); at += fill.valueBytes) {
    if (std::memcmp(pointerTo(at), &fill.value, fill.valueBytes) != 0) return false;
  }
  return true;
}

}  // namespace

hipMemcpyKind directionOf(const Allocation* to, const Allocation* from) {
  const auto onDevice = [](const Allocation* side) { return side && !isPinned(side); };
  if (onDevice(from)) return onDevice(to) ? hipMemcpyDeviceToDevice : hipMemcpyDeviceToHost;
  return onDevice(to) ? hipMemcpyHostToDevice : hipMemcpyHostToHost;
}

void runCopy(const Copy& copy, const Task& task) {
  const Allocation* from = allocationOf(copy.from, "the copy reads");
  const Allocation* to = allocationOf(copy.to, "the copy writes");
  const Run run(task.operation, task.clock);
  forEachRow(copy.extent, [&](std::size_t y, std::size_t z) {
    const Span target = copy.to.row(copy.extent, y, z);
    const Span source = copy.from.row(copy.extent, y, z);
    observeRow(run, copy, to, target, from, source);
    std::memmove(pointerTo(target.begin), pointerTo(source.begin), source.bytes);
  });
  if (checksEnabled && (!to || to->hostMayTouch())) {
    unwatch(copy.to.whole(copy.extent));
    if (from && from->isUnwritten(copy.from.row(copy.extent, 0, 0)))
      watch(Watch::Unwritten, copy.to.row(copy.extent, 0, 0), task.operation);
  }
  recordCopy(task, static_cast<CopyKind>(directionOf(to, from)), bytesOf(copy.extent), copy.async,
             isPinned(to) || isPinned(from));
}

void runFill(const Fill& fill, const Task& task) {
  const Allocation* to = allocationOf(fill.to, "the memset writes");
  const Run run(task.operation, task.clock);
  forEachRow(fill.extent, [&](std::size_t y, std::size_t z) {
    const Span row = fill.to.row(fill.extent, y, z);
    if (to && to->shadow)
      observeBulkWrite(run, *to, row, Stamp::Kind::Copy, [&] { return !holdsOnly(row, fill); });
    if (fill.valueBytes == 1) {
      std::memset(pointerTo(row.begin), static_cast<int>(fill.value), row.bytes);
      return;
    }
    for (Address at = row.begin; at < row.end(); at += fill.valueBytes)
      std::memcpy(pointerTo(at), &fill.value, fill.valueBytes);
  });
  recordCopy(task, CopyKind::Memset, bytesOf(fill.extent), fill.async, isPinned(to));
}

}  // namespace hipcpu
