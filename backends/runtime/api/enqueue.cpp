#include "backends/runtime/api/enqueue.h"

#include <utility>

#include "backends/runtime/api/pools.h"
#include "backends/runtime/queues/scheduler.h"
#include "backends/runtime/report/device_output.h"
#include "backends/runtime/report/trace.h"

namespace hipcpu {
namespace {

hipError_t spoil(Capture& capture, hipError_t error) {
  return status(std::exchange(capture.isInvalid, true) ? hipErrorStreamCaptureInvalidated : error);
}

// The default stream would have to wait for a blocking stream whose commands never run.
hipError_t checkNoImplicitCapture(const Stream& stream) {
  if (stream.id != 0) return hipSuccess;
  for (const Stream* other : capturingStreams()) {
    if (other->device != stream.device || other->flags != hipStreamDefault) continue;
    other->captured.capture->isInvalid = true;
    return status(hipErrorStreamCaptureImplicit);
  }
  return hipSuccess;
}

void noteFinished(const Frontier& tasks) {
  for (const TaskRef& task : tasks) hostWaitedFor(task->clock);
  placeWaitOnTimeline(tasks);
  flushDeviceOutput();
}

}  // namespace

constinit thread_local hipStreamCaptureMode threadCaptureMode = hipStreamCaptureModeGlobal;

hipError_t addToCapture(Stream& stream, GraphNode node) {
  CapturePoint& point = stream.captured;
  if (point.capture->isInvalid) return status(hipErrorStreamCaptureInvalidated);
  node.device = stream.device;
  point.nodes = {&point.capture->graph->add(std::move(node), point.nodes)};
  return hipSuccess;
}

hipError_t enqueue(const Call& call, Stream* handle, CommandRef command, TaskRef* queued) {
  Stream* stream = call.stream(handle);
  if (!stream) return call.badStream();
  if (stream->captured.isActive()) return addToCapture(*stream, {.command = std::move(command)});
  if (const hipError_t error = checkNoImplicitCapture(*stream)) return error;
  const TaskRef task = submit(*stream, std::move(command), frontierOf(*stream));
  if (queued) *queued = task;
  if (scheduler().isFull()) {
    const Call::Unlocked unlocked;
    scheduler().catchUp();
  }
  return hipSuccess;
}

void waitUnofficially(const Call& call, const Frontier& tasks) {
  const Call::Unlocked unlocked;
  scheduler().waitFor(tasks, call.site());
}

void waitFor(const Call& call, const Frontier& tasks) {
  waitUnofficially(call, tasks);
  noteFinished(tasks);
  trimPools();
}

bool haveFinished(const Call& call, const Frontier& tasks) {
  const Call::Unlocked unlocked;
  if (!scheduler().poll(tasks, call.site())) return false;
  noteFinished(tasks);
  return true;
}

hipError_t waitForStream(const Call& call, Stream* handle) {
  Stream* stream = call.stream(handle);
  if (!stream) return call.badStream();
  if (const hipError_t error = checkNotCaptured(*stream)) return error;
  const int id = stream->id;
  waitFor(call, frontierOf(*stream));
  call.synchronised("stream", id);
  return call.finish();
}

void waitForDevice(const Call& call, int device) { waitFor(call, frontierOf(device)); }

hipError_t checkNotCaptured(Stream& stream) {
  if (stream.captured.isActive())
    return spoil(*stream.captured.capture, hipErrorStreamCaptureUnsupported);
  return checkNoImplicitCapture(stream);
}

hipError_t checkNoCaptureForbids() {
  if (threadCaptureMode == hipStreamCaptureModeRelaxed) return hipSuccess;
  for (const Stream* stream : capturingStreams()) {
    Capture& capture = *stream->captured.capture;
    const bool forbids = capture.thread == std::this_thread::get_id()
                             ? capture.mode != hipStreamCaptureModeRelaxed
                             : capture.mode == hipStreamCaptureModeGlobal &&
                                   threadCaptureMode == hipStreamCaptureModeGlobal;
    if (!forbids) continue;
    capture.isInvalid = true;
    return status(hipErrorStreamCaptureUnsupported);
  }
  return hipSuccess;
}

}  // namespace hipcpu
