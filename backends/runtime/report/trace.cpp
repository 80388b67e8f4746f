#include "backends/runtime/report/trace.h"

#include <cstring>

#include "backends/runtime/memory/copies.h"
#include "backends/runtime/queues/launch.h"
#include "backends/runtime/report/failure.h"
#include "backends/runtime/settings.h"
#include "backends/runtime/timer.h"

namespace hipcpu {
namespace {

constexpr std::size_t kMaxEventsOfAKind = 100'000;

void add(EventList& list, const json::Object& event) {
  const std::lock_guard lock(trace().mutex);
  ++list.count;
  if (list.count <= kMaxEventsOfAKind) {
    list.items.add(event);
  } else {
    ++trace().dropped;
  }
}

json::Array extentJson(dim3 extent) {
  json::Array array;
  for (const unsigned size : {extent.x, extent.y, extent.z}) array.add(size);
  return array;
}

json::Object countsJson(const Counts& counts) {
  return {{"global_bytes_read", counts.globalLoads.bytes},
          {"global_bytes_written", counts.globalStores.bytes},
          {"global_load_requests", counts.globalLoads.requests},
          {"global_load_sectors", counts.globalLoads.cost},
          {"global_store_requests", counts.globalStores.requests},
          {"global_store_sectors", counts.globalStores.cost},
          {"sector_bytes", kSectorBytes},
          {"unique_bytes_read", counts.sectorsRead.size() * kSectorBytes},
          {"unique_bytes_written", counts.sectorsWritten.size() * kSectorBytes},
          {"shared_bytes_read", counts.sharedLoads.bytes},
          {"shared_bytes_written", counts.sharedStores.bytes},
          {"shared_load_requests", counts.sharedLoads.requests},
          {"shared_load_bank_conflicts", counts.sharedLoads.cost},
          {"shared_store_requests", counts.sharedStores.requests},
          {"shared_store_bank_conflicts", counts.sharedStores.cost},
          {"atomics", counts.atomics},
          {"global_atomics", counts.globalAtomics},
          {"barriers", counts.barriers}};
}

json::Object workJson(const Work& work) {
  json::Object object{{"accesses", work.accesses},
                      {"busiest_thread", work.busiestThread},
                      {"busiest_block", work.busiestBlock},
                      {"busiest_lanes", work.busiestLanes}};
  if (!backEnd().runsMachineCode) object.add("shuffles", work.shuffles);
  return object;
}

json::Object launchJson(const Task& task, const char* file, int line, dim3 grid, dim3 block,
                        std::size_t dynamicSharedBytes, std::size_t staticSharedBytes) {
  return {{"start_ns", task.startTime},
          {"end_ns", now()},
          {"sequence", task.sequence},
          {"kernel", task.operation.name},
          {"file", file},
          {"line", line},
          {"device", task.device},
          {"stream", task.operation.stream},
          {"grid", extentJson(grid)},
          {"block", extentJson(block)},
          {"dynamic_shared_bytes", dynamicSharedBytes},
          {"static_shared_bytes", staticSharedBytes}};
}

/// What the compiler gave a kernel, and how many of its wavefronts a compute unit can then hold.
json::Object resourcesJson(const KernelLaunch& command) {
  const Kernel& kernel = *command.kernel;
  const unsigned wavefronts = (command.threads() + profile().wavefront - 1) / profile().wavefront;
  const int blocks = blocksPerUnit(kernel, command.threads(), command.dynamicSharedBytes);
  return {{"vector_registers", kernel.registers},
          {"scratch_bytes", kernel.privateBytes},
          {"wavefronts_per_unit", blocks * wavefronts}};
}

std::uint64_t latest(const Frontier& tasks, std::uint64_t Task::* end) {
  std::uint64_t time = 0;
  for (const TaskRef& task : tasks) time = std::max(time, *task.*end);
  return time;
}

void placeOnKernelTimeline(Task& task, const Frontier& after) {
  KernelTimeline& timeline = trace().kernelTimeline;
  const KernelTimeline::Time ready = latest(after, &Task::kernelsEnd);
  const auto* launch = task.command->as<KernelLaunch>();
  task.kernelsEnd =
      launch ? timeline.placeKernel(ready, task.device, launch->blocks() * launch->threads())
             : timeline.place(ready);
}

}  // namespace

Trace& trace() {
  // Never destroyed, as the destructors of a program's globals may still call the runtime.
  static Trace* const instance = new Trace;
  return *instance;
}

std::uint64_t nextSequenceNumber() {
  const std::lock_guard lock(trace().mutex);
  return trace().sequence++;
}

void placeOnTimeline(Task& task, const Frontier& after) {
  const std::lock_guard lock(trace().mutex);
  placeOnKernelTimeline(task, after);
  CopyTimeline& timeline = trace().timeline;
  task.copiesEnd = timeline.place(latest(after, &Task::copiesEnd));
  const Copy* copy = task.command->as<Copy>();
  if (!copy) return;
  const Allocation* to = allocationAt(copy->to.begin);
  const Allocation* from = allocationAt(copy->from.begin);
  const hipMemcpyKind direction = directionOf(to, from);
  if (direction != hipMemcpyHostToDevice && direction != hipMemcpyDeviceToHost) return;
  const auto engine = direction == hipMemcpyHostToDevice ? CopyTimeline::Engine::ToDevice
                                                         : CopyTimeline::Engine::ToHost;
  const hipExtent extent = copy->extent;
  task.copiesEnd =
      timeline.placeCopy(task.copiesEnd, task.device, engine,
                         extent.width * extent.height * extent.depth, !copy->async || !to || !from);
}

void placeWaitOnTimeline(const Frontier& tasks) {
  if (!isReporting()) return;
  const std::lock_guard lock(trace().mutex);
  trace().timeline.hostWaitsUntil(latest(tasks, &Task::copiesEnd));
  trace().kernelTimeline.hostWaitsUntil(latest(tasks, &Task::kernelsEnd));
}

void recordLaunch(const Launch& launch) {
  if (!isReporting()) return;
  const KernelLaunch& command = launch.command;
  const Kernel& kernel = *command.kernel;
  json::Object event =
      launchJson(*launch.task, kernel.file, kernel.line, command.grid, command.block,
                 command.dynamicSharedBytes, kernel.staticSharedBytes());
  if (backEnd().runsMachineCode) event.add("resources", resourcesJson(command));
  std::uint64_t pinnedSectors = 0;
  if (launch.counters) {
    const Counts counts = launch.counters->total();
    json::Object counters = countsJson(counts);
    for (const auto& [name, value] : kernel.executor.nameCounts(counts)) counters.add(name, value);
    event.add("counters", counters);
    event.add("work", workJson(counts.work));
    pinnedSectors = counts.pinnedRead.size() + counts.pinnedWritten.size();
  }
  const std::lock_guard lock(trace().mutex);
  trace().pinnedBytesAccessed += pinnedSectors * kSectorBytes;
  trace().threads += launch.blocks * launch.threads;
  add(trace().launches, event);
}

void recordLibraryCall(const Task& task) {
  if (!isReporting()) return;
  json::Object event = launchJson(task, "", 0, {}, {}, 0, 0);
  event.add("library", true);
  add(trace().launches, event);
}

void recordCopy(const Task& task, CopyKind kind, std::size_t bytes, bool async, bool pinned) {
  if (!isReporting()) return;
  constexpr const char* kNames[] = {"host_to_host", "host_to_device", "device_to_host",
                                    "device_to_device", "memset"};
  const std::lock_guard lock(trace().mutex);
  if (kind == CopyKind::HostToDevice) trace().bytesToDevice += bytes;
  if (kind == CopyKind::DeviceToHost) trace().bytesToHost += bytes;
  add(trace().copies, {{"start_ns", task.startTime},
                       {"end_ns", now()},
                       {"sequence", task.sequence},
                       {"kind", kNames[static_cast<int>(kind)]},
                       {"bytes", bytes},
                       {"async", async},
                       {"pinned", pinned},
                       {"device", task.device},
                       {"stream", task.operation.stream}});
}

void recordSynchronisation(const char* kind, int streamId, std::uint64_t start) {
  if (!isReporting()) return;
  add(trace().synchronisations, {{"start_ns", start},
                                 {"end_ns", now()},
                                 {"sequence", nextSequenceNumber()},
                                 {"kind", kind},
                                 {"stream", streamId}});
}

void recordTiming(const Task& start, const Task& stop) {
  if (!isReporting()) return;
  add(trace().timings, {{"start_ns", start.endTime},
                        {"end_ns", stop.endTime},
                        {"start_sequence", start.sequence},
                        {"end_sequence", stop.sequence},
                        {"stream", stop.operation.stream}});
}

void recordCall(const char* name, std::uint64_t start) {
  if (!isReporting()) return;
  // One function of the runtime serves both dialects, but BLAS has names of its own for each.
  const std::string called =
      std::strstr(name, "blas") ? name : inDialect("@") + (name + std::strlen("hip"));
  add(trace().calls, {{"start_ns", start}, {"end_ns", now()}, {"name", called}});
}

}  // namespace hipcpu
