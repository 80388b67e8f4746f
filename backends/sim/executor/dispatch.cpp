#include "backends/sim/executor/dispatch.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "backends/runtime/bits.h"
#include "backends/runtime/devices.h"
#include "backends/runtime/settings.h"
#include "backends/sim/executor/hostcall.h"

namespace hipsim {
namespace {

struct DispatchPacket {
  u16 header, dimensions;
  u16 blockSize[3], reserved;
  u32 gridThreads[3];
  u32 scratchBytes, ldsBytes;
  u64 kernelObject, arguments;
};

/// What the device libraries know of a cooperative launch.
struct GridInfo {
  u64 multiGridBarrier;
  u32 gridId, grids;
  u64 threadsBefore, allThreads;
  u32 barrier[2];
  u32 blocks;
};

// The offsets in a dispatch's memory. The queue is all zeros: GFX9 code only passes it to a trap.
constexpr std::size_t kPacketAt = 0;
constexpr std::size_t kGridInfoAt = 64;
constexpr std::size_t kQueueAt = 128;
constexpr std::size_t kArgumentsAt = 384;
// Code may read hidden arguments that its metadata leaves out, and loads are widened.
constexpr std::size_t kSpareBytes = 320;

// In a buffer's descriptor: swizzled, and indexed by the lane.
constexpr u32 kScratchDescriptor[] = {0, 1U << 31, ~0U, 1U << 23 | 3U << 21};

u32 extentOf(dim3 extent, unsigned axis) {
  return axis == 0 ? extent.x : axis == 1 ? extent.y : extent.z;
}

// The bits of the descriptor's `userRegisters`, in the order of the registers.
enum UserRegisters { kScratchBuffer, kPacket, kQueue, kArguments, kId, kFlatScratch, kScratchSize };

}  // namespace

void Dispatch::prepare(const hipcpu::Launch& launch) {
  // A block is mostly used again for the next of the same launch.
  if (owner_ == launch.owner) return;
  owner_ = launch.owner;
  command_ = &launch.command;
  id_ = launch.task->operation.number;
  kernel_ = static_cast<const MachineKernel*>(command_->kernel);
  const KernelCode& code = *kernel_->code;
  ldsBytes_ = code.descriptor.ldsBytes + command_->dynamicSharedBytes;
  scratchBytes_ = code.descriptor.scratchBytes;
  if (code.usesDynamicStack) scratchBytes_ = std::max(scratchBytes_, hipcpu::limits.stackBytes);

  const hipcpu::Bytes& arguments = command_->arguments.packed;
  memory_.assign((kArgumentsAt + arguments.size() + kSpareBytes) / sizeof(Line) + 1, {});
  char* const bytes = hipcpu::pointerTo(memory().begin);
  std::ranges::copy(arguments, bytes + kArgumentsAt);
  fillHiddenArguments();

  DispatchPacket packet{.dimensions = 3,
                        .scratchBytes = static_cast<u32>(scratchBytes_),
                        .ldsBytes = static_cast<u32>(ldsBytes_),
                        .arguments = memory().begin + kArgumentsAt};
  for (unsigned axis = 0; axis < 3; ++axis) {
    packet.blockSize[axis] = extentOf(command_->block, axis);
    packet.gridThreads[axis] = extentOf(command_->block, axis) * extentOf(command_->grid, axis);
  }
  std::memcpy(bytes + kPacketAt, &packet, sizeof packet);
  const GridInfo grid{.grids = 1,
                      .allThreads = launch.blocks * launch.threads,
                      .blocks = static_cast<u32>(launch.blocks)};
  std::memcpy(bytes + kGridInfoAt, &grid, sizeof grid);
}

void Dispatch::fillHiddenArguments() {
  for (const KernelArgument& argument : kernel_->code->arguments) {
    if (!argument.isHidden()) continue;
    const u64 value = hiddenArgument(argument.kind);
    std::memcpy(hipcpu::pointerTo(memory().begin + kArgumentsAt + argument.offset), &value,
                std::min<std::size_t>(argument.bytes, sizeof value));
  }
}

u64 Dispatch::hiddenArgument(std::string_view kind) const {
  kind.remove_prefix(std::string_view("hidden_").size());
  if (kind.starts_with("block_count_")) return extentOf(command_->grid, kind.back() - 'x');
  if (kind.starts_with("group_size_")) return extentOf(command_->block, kind.back() - 'x');
  if (kind.starts_with("remainder_") || kind.starts_with("global_offset_")) return 0;
  if (kind == "grid_dims") return 3;
  if (kind == "hostcall_buffer") return hostcallBuffer();
  if (kind == "heap_v1") return deviceHeap();
  if (kind == "dynamic_lds_size") return command_->dynamicSharedBytes;
  if (kind == "private_base") return kPrivateAperture;
  if (kind == "shared_base") return kSharedAperture;
  if (kind == "queue_ptr") return memory().begin + kQueueAt;
  if (kind == "multigrid_sync_arg") return command_->cooperative ? memory().begin + kGridInfoAt : 0;
  if (kind == "none" || kind == "default_queue" || kind == "completion_action") return 0;
  hipcpu::fail({hipcpu::Check::Unsupported,
                std::string("kernel ") + kernel_->name + " needs the hidden argument " +
                    std::string(kind) + ", which hipsim lacks",
                kind == "printf_buffer" ? "build without -mprintf-kind=buffered"
                                        : "build with ROCm 5, 6 or 7"});
}

unsigned Dispatch::vectorRegisters() const {
  const KernelDescriptor& descriptor = kernel_->code->descriptor;
  const bool isGfx90a = kernel_->module.target() == Target::Gfx90a;
  return 4 * (field(isGfx90a ? descriptor.resources3 : descriptor.resources1, 0, 6) + 1);
}

unsigned Dispatch::accumulators() const {
  if (kernel_->module.target() != Target::Gfx90a) return 0;
  const unsigned all = 8 * (field(kernel_->code->descriptor.resources1, 0, 6) + 1);
  return std::min<unsigned>(all - std::min(all, vectorRegisters()), kFirstAccumulator);
}

void Dispatch::start(Wavefront& wave, std::uint64_t block) const {
  const u32 resources = kernel_->code->descriptor.resources1;
  wave.program = &kernel_->module.program();
  wave.pc = kernel_->code->entry;
  wave.current = nullptr;
  wave.state = Wavefront::State::Running;
  wave.isPolling = false;
  wave.mode.set(field(resources, 12, 8) | (field(resources, 21) ? Mode::kClampsNanToZero : 0) |
                (field(resources, 23) ? Mode::kIeee : 0));
  wave.returnAddresses.clear();
  wave.scratch.resize(hipcpu::roundUp(scratchBytes_, 16) / 4 * kLanes);
  // The wavefront's slot, its SIMD, and the compute unit with its shader engine.
  const u32 unit = block % hipcpu::profile().properties.computeUnits;
  wave.hardwareId = wave.index / 4 | wave.index % 4 << 4 | unit % 16 << 8 | unit / 16 << 13;
  setScalars(wave, block);
  setThreadIds(wave);
}

void Dispatch::setScalars(Wavefront& wave, std::uint64_t block) const {
  const KernelDescriptor& descriptor = kernel_->code->descriptor;
  unsigned next = 0;
  const auto add = [&](bool wanted, u32 value) {
    if (wanted) wave.scalars[next++] = value;
  };
  const auto addPair = [&](UserRegisters bit, u64 value) {
    add(field(descriptor.userRegisters, bit), value);
    add(field(descriptor.userRegisters, bit), value >> 32);
  };
  for (const u32 word : kScratchDescriptor)
    add(field(descriptor.userRegisters, kScratchBuffer), word);
  addPair(kPacket, memory().begin + kPacketAt);
  addPair(kQueue, memory().begin + kQueueAt);
  addPair(kArguments, memory().begin + kArgumentsAt);
  addPair(kId, id_);
  addPair(kFlatScratch, 0);
  add(field(descriptor.userRegisters, kScratchSize), scratchBytes_);

  const dim3 grid = command_->grid;
  const unsigned wavefronts = (command_->threads() + kLanes - 1) / kLanes;
  next = field(descriptor.resources2, 1, 5);
  add(field(descriptor.resources2, 7), block % grid.x);
  add(field(descriptor.resources2, 8), block / grid.x % grid.y);
  add(field(descriptor.resources2, 9), block / grid.x / grid.y);
  add(field(descriptor.resources2, 10), (wave.index == 0 ? 1U << 31 : 0) | wavefronts);
  add(field(descriptor.resources2, 0), 0);  // The offset of the wavefront's scratch memory.
}

void Dispatch::setThreadIds(Wavefront& wave) const {
  const dim3 size = command_->block;
  const unsigned first = wave.index * kLanes;
  const unsigned lanes = std::min(command_->threads() - first, kLanes);
  const unsigned lastAxis = field(kernel_->code->descriptor.resources2, 11, 2);
  const bool isPacked = kernel_->module.target() == Target::Gfx90a;
  wave.setPair(kExec, kAllLanes >> (kLanes - lanes));

  u32 x = first % size.x;
  u32 y = first / size.x % size.y;
  u32 z = first / size.x / size.y;
  const u32 keptY = lastAxis >= 1 ? ~0U : 0;
  const u32 keptZ = lastAxis >= 2 ? ~0U : 0;
  for (unsigned lane = 0; lane < lanes; x = 0) {
    const unsigned inRow = std::min(size.x - x, lanes - lane);
    u32* const row = wave.vector(0) + lane;
    std::iota(row, row + inRow, isPacked ? x | (y & keptY) << 10 | (z & keptZ) << 20 : x);
    std::fill_n(wave.vector(1) + lane, inRow, y);
    std::fill_n(wave.vector(2) + lane, inRow, z);
    lane += inRow;
    if (++y < size.y) continue;
    y = 0;
    ++z;
  }
}

}  // namespace hipsim
