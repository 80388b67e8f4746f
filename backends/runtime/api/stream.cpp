// Streams and events.
#include <algorithm>
#include <memory>
#include <unordered_map>

#include "backends/runtime/api/call.h"
#include "backends/runtime/queues/ordering.h"
#include "backends/runtime/settings.h"
#include "backends/runtime/timer.h"

using namespace hipcpu;

namespace {

constexpr int kLeastPriority = 0;
constexpr int kGreatestPriority = -1;

std::unordered_map<Event*, std::unique_ptr<Event>>& events() {
  static auto* const instance = new std::unordered_map<Event*, std::unique_ptr<Event>>;
  return *instance;
}

hipError_t newStream(const Call& /*call*/, Stream** stream, unsigned flags, int priority) {
  if (!hasDevice()) return status(hipErrorNoDevice);
  if (!stream || flags > hipStreamNonBlocking) return status(hipErrorInvalidValue);
  return storeResult(stream, createStream(currentDevice, flags,
                                          std::clamp(priority, kGreatestPriority, kLeastPriority)));
}

hipError_t newEvent(const Call& /*call*/, Event** event, unsigned flags) {
  if (!hasDevice()) return status(hipErrorNoDevice);
  if (!event || flags > (hipEventBlockingSync | hipEventDisableTiming))
    return status(hipErrorInvalidValue);
  auto made = std::make_unique<Event>(Event{.flags = flags});
  *event = made.get();
  events()[*event] = std::move(made);
  return hipSuccess;
}

hipError_t waitForStream(const Call& call, Stream* handle) {
  Stream* stream = call.stream(handle);
  if (!stream) return call.badStream();
  hostWaitsFor(clockOf(*stream));
  call.synchronised("stream", stream->id);
  return hipSuccess;
}

hipError_t waitForEvent(const Call& call, Event* event) {
  if (!events().contains(event)) return status(hipErrorInvalidHandle);
  hostWaitsFor(event->clock);
  call.synchronised("event", 0);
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
  if (!stream || !call.stream(stream)) return call.badStream();
  stream->alive = false;
  return hipSuccess;
}

hipError_t hipStreamSynchronize(Stream* stream) { return waitForStream(Call(), stream); }
// The work is always done, and being told so is as good as having waited.
hipError_t hipStreamQuery(Stream* stream) { return waitForStream(Call(), stream); }

hipError_t hipStreamGetFlags(Stream* stream, unsigned* flags) {
  const Call call;
  return call.stream(stream) ? storeResult(flags, call.stream(stream)->flags) : call.badStream();
}

hipError_t hipStreamGetPriority(Stream* stream, int* priority) {
  const Call call;
  return call.stream(stream) ? storeResult(priority, call.stream(stream)->priority)
                             : call.badStream();
}

hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least) *least = kLeastPriority;
  if (greatest) *greatest = kGreatestPriority;
  return hipSuccess;
}

hipError_t hipStreamWaitEvent(Stream* stream, Event* event, unsigned flags) {
  const Call call;
  if (!call.stream(stream) || !events().contains(event)) return call.badStream();
  if (flags != 0) return status(hipErrorInvalidValue);
  makeWait(*call.stream(stream), event->clock);
  return hipSuccess;
}

hipError_t hipLaunchHostFunc(Stream* stream, hipHostFn_t function, void* data) {
  const hipError_t error = function ? waitForStream(Call(), stream) : status(hipErrorInvalidValue);
  if (error == hipSuccess) function(data);
  return error;
}

hipError_t hipStreamAddCallback(Stream* stream, hipStreamCallback_t callback, void* data,
                                unsigned flags) {
  const hipError_t error =
      callback && flags == 0 ? waitForStream(Call(), stream) : status(hipErrorInvalidValue);
  if (error == hipSuccess) callback(stream, hipSuccess, data);
  return error;
}

hipError_t hipEventCreate(Event** event) { return newEvent(Call(), event, 0); }
hipError_t hipEventCreateWithFlags(Event** event, unsigned flags) {
  return newEvent(Call(), event, flags);
}

hipError_t hipEventDestroy(Event* event) {
  const Call call;
  return status(events().erase(event) == 1 ? hipSuccess : hipErrorInvalidHandle);
}

hipError_t hipEventRecord(Event* event, Stream* stream) {
  const Call call;
  if (!call.stream(stream) || !events().contains(event)) return call.badStream();
  *event = {event->flags, true, now(), clockOf(*call.stream(stream))};
  return hipSuccess;
}

hipError_t hipEventSynchronize(Event* event) { return waitForEvent(Call(), event); }
hipError_t hipEventQuery(Event* event) { return waitForEvent(Call(), event); }

hipError_t hipEventElapsedTime(float* milliseconds, Event* start, Event* stop) {
  const Call call;
  for (Event* event : {start, stop}) {
    if (!events().contains(event) || !event->recorded || (event->flags & hipEventDisableTiming))
      return status(hipErrorInvalidHandle);
  }
  // A GPU answers only once both events have happened.
  hostWaitsFor(start->clock);
  hostWaitsFor(stop->clock);
  return storeResult(
      milliseconds, static_cast<float>(static_cast<std::int64_t>(stop->time - start->time) * 1e-6));
}
