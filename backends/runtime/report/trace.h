// The launches, copies, waits and API calls of a run, kept for its report.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "backends/runtime/report/copy_timeline.h"
#include "backends/runtime/report/kernel_timeline.h"
#include "support/json_writer.h"

namespace hipcpu {

namespace json = hiplab::json;

struct Launch;
struct Task;

enum class CopyKind { HostToHost, HostToDevice, DeviceToHost, DeviceToDevice, Memset };

struct EventList {
  json::Array items{",\n"};
  std::size_t count = 0;  ///< Of those that were dropped, too.
};

struct Trace {
  std::recursive_mutex mutex;
  EventList launches, copies, synchronisations, timings, calls;
  CopyTimeline timeline;
  KernelTimeline kernelTimeline;
  std::uint64_t dropped = 0;
  std::uint64_t sequence = 0;
  std::uint64_t threads = 0;
  std::uint64_t bytesToDevice = 0;
  std::uint64_t bytesToHost = 0;
  std::uint64_t pinnedBytesAccessed = 0;
};

Trace& trace();

/// Numbers tasks and waits in the order in which the host asked for them.
std::uint64_t nextSequenceNumber();

/// Tell the models of overlapping work that a task is queued, and that the host has waited.
void placeOnTimeline(Task& task, const std::vector<std::shared_ptr<Task>>& after);
void placeWaitOnTimeline(const std::vector<std::shared_ptr<Task>>& tasks);

// These do nothing unless a report is asked for. Each event ends now.
void recordLaunch(const Launch& launch);
void recordLibraryCall(const Task& task);
void recordCopy(const Task& task, CopyKind kind, std::size_t bytes, bool async, bool pinned);
void recordSynchronisation(const char* kind, int streamId, std::uint64_t start);
/// The program has asked for the time between two events.
void recordTiming(const Task& start, const Task& stop);
void recordCall(const char* name, std::uint64_t start);

}  // namespace hipcpu
