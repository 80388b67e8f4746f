// What device code calls: barriers, wavefront operations, shared memory and loops.
#include <algorithm>
#include <bit>

#include "backends/cpu/executor/fiber_block.h"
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

// All of the caller's state lies above this function's frame.
[[gnu::noinline]] void sampleLoop(Site caller) {
  if (runningBlock) {
    runningBlock->sampleLoop(addressOf(__builtin_frame_address(0)), caller);
  } else {
    turnsLeft = Turns{~0U};
  }
  // A tail call would give the frame away.
  asm volatile("");  // NOLINT(portability-no-assembler)
}

[[gnu::noinline]] void saveRegistersAndSample(Site caller) {
  __builtin_unwind_init();
  sampleLoop(caller);
  asm volatile("");  // NOLINT(portability-no-assembler): as above.
}

}  // namespace

void failOnHost() {
  fail({Check::MissingLaunch, "the host calls device code",
        "call it from a kernel, and launch that with <<<grid, block>>>"});
}

bool onDevice() { return runningBlock != nullptr; }
unsigned laneId() { return linearThread() & (warpSize - 1); }
long long deviceClock() {
  return static_cast<long long>(now() * 1e-6 * profile().properties.clockKilohertz);
}

Votes countingBarrier(bool vote, int site) {
  return kernelBlock().waitAtBarrier(vote, site, __builtin_return_address(0));
}

void gridBarrier(int site) { kernelBlock().waitAtGridBarrier(site, __builtin_return_address(0)); }
bool isCooperativeLaunch() { return kernelBlock().launch->command.cooperative; }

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
  kernelBlock().countShuffle();
  const CollectiveResult& result =
      kernelBlock().waitAtCollective(lanes, bits, site, __builtin_return_address(0));
  const unsigned source = sourceLane(kind, laneId(), operand, width) & (warpSize - 1);
  return hasBit(result.lanes, source) ? result.values[source] : 0;
}

Ballot ballot(Lanes lanes, bool vote, int site) {
  const CollectiveResult& result =
      kernelBlock().waitAtCollective(lanes, vote, site, __builtin_return_address(0));
  return {result.nonZero, result.lanes};
}

Ballot match(Lanes lanes, unsigned long long bits, int site) {
  const CollectiveResult& result =
      kernelBlock().waitAtCollective(lanes, bits, site, __builtin_return_address(0));
  Lanes same = 0;
  for (int lane = 0; lane < warpSize; ++lane) same |= Lanes{result.values[lane] == bits} << lane;
  return {same & result.lanes, result.lanes};
}

long long reduce(Reduction kind, Lanes lanes, long long value, int site) {
  kernelBlock().countShuffle();
  const CollectiveResult& result =
      kernelBlock().waitAtCollective(lanes, value, site, __builtin_return_address(0));
  for (Lanes others = result.lanes & ~(Lanes{1} << laneId()); others != 0;
       others = withoutLowestBit(others)) {
    value = combine(kind, value, static_cast<long long>(result.values[std::countr_zero(others)]));
  }
  return value;
}

Region::Region(unsigned branch) : parent(runningBlock ? runningBlock->region : nullptr) {
  position = 2ULL * (parent ? parent->children++ : 0) + branch;
  pathHash = ((parent ? parent->pathHash : 0) ^ (position + 1)) * 0x9e3779b97f4a7c15;
  pathHash ^= pathHash >> 29;
  depth = parent ? parent->depth + 1 : 1;
  if (runningBlock) runningBlock->enterRegion(this);
}

Region::~Region() {
  if (runningBlock) runningBlock->region = parent;
}

void* allocateShared(Size bytes, const char* name) {
  return kernelBlock().shared.allocate(bytes, name);
}
void* dynamicShared() { return kernelBlock().shared.dynamic(); }

void afterManyTurns() { saveRegistersAndSample(__builtin_return_address(0)); }

void countTurn() {
  turnsLeft = Turns{static_cast<unsigned>(turnsLeft) - 1};
  if (turnsLeft == Turns{0}) saveRegistersAndSample(__builtin_return_address(0));
}

}  // namespace hipcpu
