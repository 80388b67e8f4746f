// What device code calls: barriers, wavefront operations, shared memory and the device heap.
#include <algorithm>
#include <bit>

#include "backends/cpu/executor/worker.h"
#include "backends/runtime/bits.h"
#include "backends/runtime/format.h"
#include "backends/runtime/report/failure.h"
#include "backends/runtime/timer.h"

namespace hipcpu {
namespace {

unsigned sourceLane(Shuffle kind, unsigned lane, unsigned operand, unsigned width) {
  const unsigned first = lane & ~(width - 1);
  // NVIDIA's instruction has five bits for the distance.
  if (warpSize == 32) operand &= 31;
  switch (kind) {
    case Shuffle::Index:
      return first + (operand & (width - 1));
    case Shuffle::Up:
      return operand <= lane - first ? lane - operand : lane;
    case Shuffle::Down:
      return operand < first + width - lane ? lane + operand : lane;
    case Shuffle::Xor:
      return (lane ^ operand) < first + width ? lane ^ operand : lane;
  }
  return lane;
}

long long combine(Reduction kind, long long a, long long b) {
  switch (kind) {
    case Reduction::Add:
      return a + b;
    case Reduction::Min:
      return std::min(a, b);
    case Reduction::Max:
      return std::max(a, b);
    case Reduction::And:
      return a & b;
    case Reduction::Or:
      return a | b;
    case Reduction::Xor:
      return a ^ b;
  }
  return a;
}

}  // namespace

void failOnHost() {
  fail({Check::MissingLaunch, "the host calls device code",
        "call it from a kernel, and launch that with <<<grid, block>>>"});
}

bool onDevice() { return runningWorker != nullptr; }
unsigned laneId() { return linearThread() & (warpSize - 1); }
long long deviceClock() {
  return static_cast<long long>(now() * 1e-6 * profile().properties.clockKilohertz);
}

Votes countingBarrier(bool vote, int site) {
  return kernelWorker().waitAtBarrier(vote, site, __builtin_return_address(0));
}

Lanes namedLanes(Lanes mask) { return warpSize == 32 ? mask & 0xffffffff : kConverged; }

Lanes tileLanes(unsigned size) {
  if (size > static_cast<unsigned>(warpSize) || !std::has_single_bit(size)) {
    fail({Check::TileSize,
          format("a tile of %u threads does not divide a wavefront of %d", size, warpSize),
          "use a power of two, no larger than 32 if the code is to run on NVIDIA GPUs"});
  }
  const unsigned firstLane = laneId() & ~(size - 1);
  return lanesBelow(size) << firstLane;
}

unsigned long long shuffleBits(Shuffle kind, Lanes lanes, unsigned long long bits, int operand,
                               int width, int site) {
  const CollectiveResult& result = kernelWorker().waitAtCollective(lanes, bits, site);
  const unsigned source = sourceLane(kind, laneId(), operand, width) & (warpSize - 1);
  return hasBit(result.lanes, source) ? result.values[source] : 0;
}

Ballot ballot(Lanes lanes, bool vote, int site) {
  const CollectiveResult& result = kernelWorker().waitAtCollective(lanes, vote, site);
  return {result.nonZero, result.lanes};
}

Ballot match(Lanes lanes, unsigned long long bits, int site) {
  const CollectiveResult& result = kernelWorker().waitAtCollective(lanes, bits, site);
  Lanes same = 0;
  for (int lane = 0; lane < warpSize; ++lane) same |= Lanes{result.values[lane] == bits} << lane;
  return {same & result.lanes, result.lanes};
}

long long reduce(Reduction kind, Lanes lanes, long long value, int site) {
  const CollectiveResult& result = kernelWorker().waitAtCollective(lanes, value, site);
  for (Lanes others = result.lanes & ~(Lanes{1} << laneId()); others != 0;
       others = withoutLowestBit(others)) {
    value = combine(kind, value, static_cast<long long>(result.values[std::countr_zero(others)]));
  }
  return value;
}

Region::Region(unsigned branch) : parent(runningWorker ? runningWorker->region : nullptr) {
  position = 2ULL * (parent ? parent->children++ : 0) + branch;
  pathHash = ((parent ? parent->pathHash : 0) ^ (position + 1)) * 0x9e3779b97f4a7c15;
  pathHash ^= pathHash >> 29;
  depth = parent ? parent->depth + 1 : 1;
  if (runningWorker) runningWorker->enterRegion(this);
}

Region::~Region() {
  if (runningWorker) runningWorker->region = parent;
}

void* allocateShared(Size bytes, const char* name) {
  return kernelWorker().shared.allocate(bytes, name);
}
void* dynamicShared() { return kernelWorker().shared.dynamic(); }

void* deviceMalloc(Size bytes) {
  if (!runningWorker) return std::malloc(bytes);
  const Allocation* allocation = allocate(bytes, MemoryKind::Device, runningWorker->launch->device,
                                          __builtin_return_address(0));
  return allocation ? pointerTo(allocation->begin) : nullptr;
}

void deviceFree(void* pointer) {
  Allocation* allocation = allocationAt(addressOf(pointer));
  if (!runningWorker || !pointer) {
    std::free(pointer);
  } else if (allocation && !allocation->freed && !allocation->variable &&
             allocation->begin == addressOf(pointer)) {
    release(*allocation, __builtin_return_address(0));
  } else if (isActive(Check::InvalidFree)) {
    fail({Check::InvalidFree,
          "the kernel frees memory that it has freed already, or never allocated",
          "free each pointer from malloc once"});
  }
}

}  // namespace hipcpu
