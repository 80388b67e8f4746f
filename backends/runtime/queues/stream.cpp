#include "backends/runtime/queues/stream.h"

#include <algorithm>
#include <unordered_map>

#include "backends/runtime/record/recording.h"
#include "backends/runtime/settings.h"

namespace hipcpu {
namespace {

// The handles that both vendors reserve.
constexpr Address kLegacyStream = 1;
constexpr Address kPerThreadStream = 2;

struct Registry {
  Registry() {
    for (int device = 0; device < kMaxDevices; ++device) defaults[device].device = device;
  }

  Stream defaults[kMaxDevices];
  std::vector<std::unique_ptr<Stream>> streams;
  int streamsCreated = 0;
  std::unordered_map<Event*, std::unique_ptr<Event>> events;
};

Registry& registry() {
  static Registry* const instance = new Registry;
  return *instance;
}

void append(Frontier& frontier, const Frontier& more) {
  frontier.insert(frontier.end(), more.begin(), more.end());
}

// A destroyed stream matters until the host has waited for its work.
bool isForgettable(const std::unique_ptr<Stream>& stream) {
  return !stream->alive && std::ranges::all_of(stream->last, [](const TaskRef& task) {
    return task->finished && hostHasWaitedFor(task->operation);
  });
}

}  // namespace

Stream* createStream(int device, unsigned flags, int priority) {
  Registry& all = registry();
  std::erase_if(all.streams, isForgettable);
  return all.streams
      .emplace_back(std::make_unique<Stream>(Stream{++all.streamsCreated, device, flags, priority}))
      .get();
}

void destroyStream(Stream& stream) {
  stream.alive = false;
  if (stream.captured.isActive() && stream.captured.capture->origin == &stream)
    stream.captured.capture->hasEnded = true;
}

Stream* findStream(Stream* handle, int device) {
  if (addressOf(handle) <= kLegacyStream) return &registry().defaults[device];
  if (addressOf(handle) == kPerThreadStream) {
    static thread_local Stream* own[kMaxDevices];
    if (!own[device]) own[device] = createStream(device, hipStreamDefault, 0);
    return own[device];
  }
  for (const auto& stream : registry().streams) {
    if (stream.get() == handle) return stream->alive ? handle : nullptr;
  }
  return nullptr;
}

std::vector<Stream*> capturingStreams() {
  std::vector<Stream*> found;
  for (const auto& stream : registry().streams) {
    if (stream->captured.isActive()) found.push_back(stream.get());
  }
  return found;
}

Frontier frontierOf(const Stream& stream) {
  Frontier frontier = stream.last;
  // The default stream and its device's blocking streams wait for each other.
  if (stream.id == 0) {
    for (const auto& other : registry().streams) {
      if (other->device == stream.device && other->flags == hipStreamDefault)
        append(frontier, other->last);
    }
  } else if (stream.flags == hipStreamDefault) {
    append(frontier, registry().defaults[stream.device].last);
  }
  return frontier;
}

Frontier frontierOf(int device) {
  Frontier frontier = registry().defaults[device].last;
  for (const auto& stream : registry().streams) {
    if (stream->device == device) append(frontier, stream->last);
  }
  return frontier;
}

TaskRef submit(Stream& stream, CommandRef command, const Frontier& after) {
  TaskRef task = makeTask(std::move(command), stream.device, stream.id, after);
  submitAndRecord(task, after, false);
  stream.last = {task};
  return task;
}

Event* createEvent(unsigned flags) {
  auto made = std::make_unique<Event>(Event{flags});
  Event* const event = made.get();
  registry().events[event] = std::move(made);
  return event;
}

Event* findEvent(Event* handle) { return registry().events.contains(handle) ? handle : nullptr; }

void destroyEvent(Event& event) { registry().events.erase(&event); }

}  // namespace hipcpu
