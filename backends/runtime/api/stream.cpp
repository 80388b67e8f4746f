// Streams and events.
#include <algorithm>

#include "backends/runtime/api/enqueue.h"
#include "backends/runtime/memory/allocation.h"
#include "backends/runtime/report/trace.h"
#include "backends/runtime/settings.h"

using namespace hipcpu;

namespace {

struct Priorities {
  int least, greatest;
};

Priorities priorities() { return profile().isNvidia() ? Priorities{0, -5} : Priorities{1, -1}; }

hipError_t newStream(const Call& call, Stream** stream, unsigned flags, int priority) {
  if (!hasDevice()) return status(hipErrorNoDevice);
  if (!stream || flags > hipStreamNonBlocking) return status(hipErrorInvalidValue);
  priority = std::clamp(priority, priorities().greatest, priorities().least);
  return call.finish(storeResult(stream, createStream(currentDevice, flags, priority)));
}

hipError_t newEvent(const Call& call, Event** event, unsigned flags) {
  unsigned known = hipEventBlockingSync | hipEventDisableTiming | hipEventInterprocess;
  if (!profile().isNvidia())
    known |= hipEventDisableSystemFence | hipEventReleaseToDevice | hipEventReleaseToSystem;
  if (!hasDevice()) return status(hipErrorNoDevice);
  if (!event || (flags & ~known) != 0) return status(hipErrorInvalidValue);
  return call.finish(storeResult(event, createEvent(flags)));
}

template <typename Value, typename Member>
hipError_t storeMember(const Call& call, Stream* handle, Value* place, Member member) {
  const Stream* stream = call.stream(handle);
  return stream ? storeResult(place, stream->*member) : call.badStream();
}

// CUDA does not count it as an error that work is not ready; ROCm before release 7 does.
hipError_t notReady() { return keepsErrors() ? hipErrorNotReady : status(hipErrorNotReady); }

Frontier frontierOf(const Event& event) { return event.task ? Frontier{event.task} : Frontier{}; }

hipError_t checkHostMayWaitFor(Event* event) {
  if (!findEvent(event)) return status(hipErrorInvalidHandle);
  if (!event->captured.isActive()) return hipSuccess;
  event->captured.capture->isInvalid = true;
  return status(hipErrorCapturedEvent);
}

hipError_t record(const Call& call, Event* event, Stream* handle, unsigned flags) {
  Stream* stream = call.stream(handle);
  if (!stream || !findEvent(event)) return call.badStream();
  const CommandRef marker = makeCommand(Marker{}, call.site());
  if (!stream->captured.isActive()) {
    event->captured = {};
    return call.finish(enqueue(call, handle, marker, &event->task));
  }
  if (flags == hipEventRecordExternal) {
    return addToCapture(*stream,
                        {.kind = GraphNode::Kind::RecordEvent, .command = marker, .event = event});
  }
  *event = {event->flags, nullptr, stream->captured};
  return hipSuccess;
}

// The stream becomes a branch of the event's capture, or two branches meet.
hipError_t joinCapture(Stream& stream, const CapturePoint& point) {
  if (stream.id == 0) return status(hipErrorStreamCaptureImplicit);
  if (!stream.captured.isActive()) stream.captured = {point.capture};
  if (stream.captured.capture != point.capture) return status(hipErrorStreamCaptureMerge);
  for (GraphNode* node : point.nodes) {
    if (std::ranges::count(stream.captured.nodes, node) == 0) stream.captured.nodes.push_back(node);
  }
  return hipSuccess;
}

}  // namespace

hipError_t hipStreamCreate(Stream** stream) { return newStream(Call(), stream, 0, 0); }
hipError_t hipStreamCreateWithFlags(Stream** stream, unsigned flags) {
  return newStream(Call(), stream, flags, 0);
}
hipError_t hipStreamCreateWithPriority(Stream** stream, unsigned flags, int priority) {
  return newStream(Call(), stream, flags, priority);
}

hipError_t hipStreamDestroy(Stream* stream) {
  const Call call;
  if (!stream || call.stream(stream) != stream) return call.badStream();
  destroyStream(*stream);
  return call.finish();
}

hipError_t hipStreamSynchronize(Stream* stream) { return waitForStream(Call(), stream); }

hipError_t hipStreamQuery(Stream* handle) {
  const Call call;
  Stream* stream = call.stream(handle);
  if (!stream) return call.badStream();
  if (const hipError_t error = checkNotCaptured(*stream)) return error;
  const int id = stream->id;
  if (!haveFinished(call, frontierOf(*stream))) return notReady();
  call.synchronised("stream", id);
  return hipSuccess;
}

hipError_t hipStreamGetFlags(Stream* stream, unsigned* flags) {
  return storeMember(Call(), stream, flags, &Stream::flags);
}
hipError_t hipStreamGetPriority(Stream* stream, int* priority) {
  return storeMember(Call(), stream, priority, &Stream::priority);
}
hipError_t hipStreamGetDevice(Stream* stream, int* device) {
  return storeMember(Call(), stream, device, &Stream::device);
}

hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least) *least = priorities().least;
  if (greatest) *greatest = priorities().greatest;
  return status(hipSuccess);
}

hipError_t hipStreamWaitEvent(Stream* handle, Event* event, unsigned flags) {
  const Call call;
  Stream* stream = call.stream(handle);
  if (!stream || !findEvent(event)) return call.badStream();
  if (flags > hipEventWaitExternal) return status(hipErrorInvalidValue);
  if (stream->captured.isActive() && flags == hipEventWaitExternal) {
    return addToCapture(*stream, {.kind = GraphNode::Kind::WaitForEvent,
                                  .command = makeCommand(Marker{}, call.site()),
                                  .event = event});
  }
  if (event->captured.isActive()) return joinCapture(*stream, event->captured);
  if (!event->task) return hipSuccess;
  if (stream->captured.isActive()) {
    stream->captured.capture->isInvalid = true;
    return status(hipErrorStreamCaptureIsolation);
  }
  stream->last.push_back(event->task);
  return hipSuccess;
}

// Managed memory never moves here, so only the arguments matter.
hipError_t hipStreamAttachMemAsync(Stream* stream, void* pointer, size_t bytes, unsigned flags) {
  const Call call;
  if (!call.stream(stream)) return call.badStream();
  const Allocation* allocation = liveAt(pointer);
  const bool isWhole = allocation && allocation->kind == MemoryKind::Managed &&
                       (bytes == 0 || bytes == allocation->bytes);
  const bool isKnown =
      flags == hipMemAttachGlobal || flags == hipMemAttachHost || flags == hipMemAttachSingle;
  return status(isWhole && isKnown ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipLaunchHostFunc(Stream* stream, hipHostFn_t function, void* data) {
  const Call call;
  if (!function) return status(hipErrorInvalidValue);
  return enqueue(call, stream, makeCommand(HostCall{[=] { function(data); }}, call.site()));
}

hipError_t hipStreamAddCallback(Stream* stream, hipStreamCallback_t callback, void* data,
                                unsigned flags) {
  const Call call;
  if (!callback || flags != 0) return status(hipErrorInvalidValue);
  return enqueue(call, stream,
                 makeCommand(HostCall{[=] { callback(stream, hipSuccess, data); }}, call.site()));
}

hipError_t hipEventCreate(Event** event) { return newEvent(Call(), event, 0); }
hipError_t hipEventCreateWithFlags(Event** event, unsigned flags) {
  return newEvent(Call(), event, flags);
}

hipError_t hipEventDestroy(Event* event) {
  const Call call;
  if (!findEvent(event)) return status(hipErrorInvalidHandle);
  destroyEvent(*event);
  return call.finish();
}

hipError_t hipEventRecord(Event* event, Stream* stream) { return record(Call(), event, stream, 0); }
hipError_t hipEventRecordWithFlags(Event* event, Stream* stream, unsigned flags) {
  return record(Call(), event, stream, flags);
}

hipError_t hipEventSynchronize(Event* event) {
  const Call call;
  if (const hipError_t error = checkHostMayWaitFor(event)) return error;
  waitFor(call, frontierOf(*event));
  call.synchronised("event", 0);
  return call.finish();
}

hipError_t hipEventQuery(Event* event) {
  const Call call;
  if (const hipError_t error = checkHostMayWaitFor(event)) return error;
  if (!haveFinished(call, frontierOf(*event))) return notReady();
  call.synchronised("event", 0);
  return hipSuccess;
}

hipError_t hipEventElapsedTime(float* milliseconds, Event* start, Event* stop) {
  const Call call;
  for (Event* event : {start, stop}) {
    if (const hipError_t error = checkHostMayWaitFor(event)) return error;
    if (!event->task || (event->flags & hipEventDisableTiming))
      return status(hipErrorInvalidHandle);
  }
  const Frontier both{start->task, stop->task};
  if (!haveFinished(call, both)) return notReady();
  recordTiming(*both[0], *both[1]);
  const auto nanoseconds = static_cast<std::int64_t>(both[1]->endTime - both[0]->endTime);
  return storeResult(milliseconds, static_cast<float>(nanoseconds * 1e-6));
}
