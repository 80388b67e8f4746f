// How the API's functions queue work, and wait for it.
#pragma once

#include "backends/runtime/api/call.h"
#include "backends/runtime/queues/stream.h"

namespace hipcpu {

/// Adds a command to a stream, or to the graph that the stream is being captured into.
/// `queued` gets its task, if it has one.
hipError_t enqueue(const Call& call, Stream* handle, CommandRef command, TaskRef* queued = nullptr);
/// Adds a node to the graph of a stream that is being captured.
hipError_t addToCapture(Stream& stream, GraphNode node);

/// Waits without telling the checks, where a GPU's runtime may wait but need not.
void waitUnofficially(const Call& call, const Frontier& tasks);
void waitFor(const Call& call, const Frontier& tasks);
/// Whether the tasks have finished. Being told so is as good as having waited.
bool haveFinished(const Call& call, const Frontier& tasks);
hipError_t waitForStream(const Call& call, Stream* handle);
void waitForDevice(const Call& call, int device);

/// An error, which also spoils the capture, if the host may not wait for this stream or use it now.
hipError_t checkNotCaptured(Stream& stream);
/// The same for a call that no stream orders, such as `hipMalloc`.
hipError_t checkNoCaptureForbids();
/// Which captures of other threads forbid such calls to this thread.
extern constinit thread_local hipStreamCaptureMode threadCaptureMode;

}  // namespace hipcpu
