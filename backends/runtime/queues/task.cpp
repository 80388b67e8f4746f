#include "backends/runtime/queues/task.h"

#include "backends/runtime/memory/copies.h"
#include "backends/runtime/memory/stream_ordered.h"
#include "backends/runtime/observers/kernel_values.h"
#include "backends/runtime/queues/library_kernel.h"
#include "backends/runtime/report/trace.h"
#include "backends/runtime/settings.h"

namespace hipcpu {
namespace {

Operation describe(const Command& command, int stream) {
  Operation operation{.site = command.site, .stream = stream};
  if (const auto* launch = command.as<KernelLaunch>()) {
    operation.what = "kernel ";
    operation.name = launch->kernel->name;
  } else if (const auto* call = command.as<LibraryCall>()) {
    operation.name = call->name;
  } else if (command.as<Copy>()) {
    operation.what = "a copy";
  } else if (command.as<Fill>()) {
    operation.what = "a memset";
  }
  return operation;
}

}  // namespace

constinit thread_local const Task* runningTask = nullptr;

TaskRef makeTask(CommandRef command, int device, int stream, const Frontier& after) {
  auto task = std::make_shared<Task>();
  task->device = device;
  task->operation = describe(*command, stream);
  task->command = std::move(command);
  if (isReporting()) {
    task->sequence = nextSequenceNumber();
    placeOnTimeline(*task, after);
  }
  if (checksEnabled) {
    for (const TaskRef& earlier : after) join(task->clock, earlier->clock);
    addToHistory(task->operation, task->clock);
  }
  return task;
}

void runTask(Task& task) {
  const Command& command = *task.command;
  if (const auto* call = command.as<HostCall>()) {
    // The function may pass on to the rest of the host that the stream has got this far.
    hostWaitedFor(task.clock);
    call->function();
    return;
  }
  runningTask = &task;
  if (const auto* copy = command.as<Copy>()) {
    runCopy(*copy, task);
  } else if (const auto* fill = command.as<Fill>()) {
    runFill(*fill, task);
  } else if (const auto* library = command.as<LibraryCall>()) {
    LibraryKernel kernel(task);
    const KernelValues values(task.operation, {});
    library->work(kernel);
    values.finish();
    recordLibraryCall(task);
  } else if (const auto* free = command.as<Free>()) {
    runFree(*free, command.site);
  } else if (const auto* allocation = command.as<Allocate>()) {
    allocation->memory->beginLife();
  }
  runningTask = nullptr;
}

}  // namespace hipcpu
