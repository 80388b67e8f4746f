// Streams and events. The API's lock guards them.
#pragma once

#include <thread>

#include "backends/runtime/queues/graph.h"

namespace hipcpu {

/// While it lasts, its streams add their commands to a graph instead of running them.
struct Capture {
  Graph* graph = nullptr;
  Stream* origin = nullptr;
  unsigned long long id = 0;
  int mode = 0;
  std::thread::id thread;
  bool isInvalid = false, hasEnded = false;
};

/// A point in a capture.
struct CapturePoint {
  std::shared_ptr<Capture> capture;
  std::vector<GraphNode*> nodes;

  [[nodiscard]] bool isActive() const { return capture && !capture->hasEnded; }
};

/// Its queue is a chain of tasks, each of which waits for the one before.
struct Stream {
  int id = 0;  ///< 0 for a default stream.
  int device = 0;
  unsigned flags = 0;
  int priority = 0;
  bool alive = true;
  Frontier last;  ///< Its last task, and the events that it has been told to wait for since.
  CapturePoint captured;
};

struct Event {
  unsigned flags = 0;
  TaskRef task;  ///< Null until it is recorded.
  CapturePoint captured;
};

Stream* createStream(int device, unsigned flags, int priority);
/// Its work goes on.
void destroyStream(Stream& stream);
/// The stream behind a handle, null being `device`'s default one; null for a bad handle.
Stream* findStream(Stream* handle, int device);
std::vector<Stream*> capturingStreams();

/// What the stream's next command would wait for.
Frontier frontierOf(const Stream& stream);
/// All that is queued on a device.
Frontier frontierOf(int device);
/// Adds a command to the stream's queue.
TaskRef submit(Stream& stream, CommandRef command, const Frontier& after);

Event* createEvent(unsigned flags);
/// Null for a bad handle.
Event* findEvent(Event* handle);
void destroyEvent(Event& event);

}  // namespace hipcpu
