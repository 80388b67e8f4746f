#include "backends/runtime/record/recording.h"

#include <utility>

#include "backends/runtime/queues/scheduler.h"
#include "backends/runtime/record/recorder.h"
#include "backends/runtime/settings.h"

namespace hipcpu {
namespace {

namespace record = hiplab::record;

class OwnDevice final : public record::Device {
  std::string name() override { return deviceName(); }
  const char* read(std::uint64_t address, std::size_t /*bytes*/, char* /*buffer*/) override {
    return pointerTo(address);
  }
  void fill(std::uint64_t address, std::size_t bytes, std::uint8_t value) override {
    std::memset(pointerTo(address), value, bytes);
  }
};

// It opens late, so that a preloaded recorder comes first.
record::Recorder* recorder() {
  static OwnDevice device;
  static record::Recorder* const instance = record::Recorder::open(device);
  return instance;
}

bool hasLaunched = false;

record::Memory memoryOf(const Allocation& allocation) {
  if (allocation.variable) return record::Memory::Variable;
  if (allocation.kind == MemoryKind::Managed) return record::Memory::Managed;
  return allocation.kind == MemoryKind::Pinned ? record::Memory::Pinned : record::Memory::Device;
}

void recordVariables() {
  for (const Allocation* allocation : liveAllocations()) {
    if (allocation->variable) recordAllocation(*allocation);
  }
}

record::LaunchCall callOf(const Command& command, bool inGraph) {
  record::LaunchCall call{.graphSite = inGraph ? command.site : nullptr};
  if (const auto* library = command.as<LibraryCall>()) {
    call.step = record::Step::LibraryCall;
    call.name = library->name;
    return call;
  }
  const KernelLaunch& launch = *command.as<KernelLaunch>();
  call.name = launch.kernel->symbol ? launch.kernel->symbol : launch.kernel->name;
  call.hostAddress = launch.kernel->address;
  call.extents = {launch.grid.x,  launch.grid.y,  launch.grid.z,
                  launch.block.x, launch.block.y, launch.block.z};
  for (const Bytes& value : launch.arguments.values)
    call.arguments.emplace_back(value.data(), value.size());
  return call;
}

}  // namespace

bool isRecording() { return recorder() != nullptr; }

void recordAllocation(const Allocation& allocation, std::size_t width, std::size_t rows) {
  if (!isRecording()) return;
  recorder()->allocated({memoryOf(allocation), allocation.begin, width ? width : allocation.bytes,
                         rows, allocation.bytes / rows},
                        allocation.variable ? allocation.variable : "");
}

void recordRelease(const Allocation& allocation) {
  if (isRecording()) recorder()->aboutToFree(allocation.begin);
}

void recordOperand(const void* address, const char* type) {
  if (isRecording()) recorder()->operand(addressOf(address), type);
}

void recordExit() {
  if (isRecording()) recorder()->exit();
}

void submitAndRecord(const TaskRef& task, const Frontier& after, bool inGraph) {
  const CommandRef command = task->command;
  // A host function may wait for the thread that queues it.
  if (!isRecording() || command->as<HostCall>() || command->as<Marker>())
    return scheduler().submit(task, after);
  const bool isLaunch = command->as<KernelLaunch>() || command->as<LibraryCall>();
  scheduler().waitFor(after, command->site);
  if (isLaunch && !std::exchange(hasLaunched, true)) recordVariables();
  if (isLaunch) recorder()->beginLaunch(callOf(*command, inGraph));
  if (const auto* copy = command->as<Copy>()) {
    const Allocation* const to = allocationAt(copy->to.begin);
    if (!to || to->hostMayTouch()) recorder()->hostReads(copy->from.begin);
  }
  scheduler().submit(task, after);
  scheduler().waitFor({task}, command->site);
  if (isLaunch) recorder()->endLaunch();
}

}  // namespace hipcpu
