// A command that has been queued, and its place among the others.
#pragma once

#include <atomic>

#include "backends/runtime/observers/history.h"
#include "backends/runtime/queues/command.h"

namespace hipcpu {

struct Task;
using TaskRef = std::shared_ptr<Task>;
/// The tasks that something must wait for.
using Frontier = std::vector<TaskRef>;

struct Task {
  CommandRef command;  ///< Dropped when the task has finished.
  int device = 0;
  Operation operation;
  VectorClock clock;
  std::uint64_t sequence = 0;                   ///< Its place in the run report.
  std::uint64_t copiesEnd = 0, kernelsEnd = 0;  ///< On the report's two timelines.
  std::uint64_t startTime = 0, endTime = 0;
  std::atomic<bool> finished{false};

  // The queue's own.
  std::uint64_t arrival = 0, batch = 0;
  unsigned unfinishedDependencies = 0;
  std::vector<TaskRef> dependents;
};

/// Describes `command` for the checks and the report. It is still to be submitted.
TaskRef makeTask(CommandRef command, int device, int stream, const Frontier& after);

/// Carries out a task on the calling thread, unless it is a kernel's launch.
void runTask(Task& task);

/// The task that the calling thread is carrying out, if any.
extern constinit thread_local const Task* runningTask;

}  // namespace hipcpu
