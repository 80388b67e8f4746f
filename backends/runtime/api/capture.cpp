// Stream capture: recording a graph from calls that would otherwise be queued.
#include <set>
#include <utility>

#include "backends/runtime/api/graph.h"

using namespace hipcpu;

namespace {

// Whether all other branches have been joined to the origin's.
bool isJoined(const Capture& capture) {
  std::set<const GraphNode*> reached;
  for (std::vector<GraphNode*> open = capture.origin->captured.nodes; !open.empty();) {
    const GraphNode* node = open.back();
    open.pop_back();
    if (reached.insert(node).second)
      open.insert(open.end(), node->dependencies.begin(), node->dependencies.end());
  }
  return std::ranges::all_of(capturingStreams(), [&](const Stream* stream) {
    return stream->captured.capture.get() != &capture ||
           std::ranges::all_of(stream->captured.nodes,
                               [&](const GraphNode* node) { return reached.contains(node); });
  });
}

hipError_t describe(const Call& call, Stream* handle, hipStreamCaptureStatus* state,
                    unsigned long long* id, Graph** graph, GraphNode* const** nodes,
                    size_t* count) {
  const Stream* stream = call.stream(handle);
  if (!stream) return call.badStream();
  const CapturePoint& point = stream->captured;
  if (!point.isActive()) return storeResult(state, hipStreamCaptureStatusNone);
  if (id) *id = point.capture->id;
  if (graph) *graph = point.capture->graph;
  if (nodes) *nodes = point.nodes.data();
  if (count) *count = point.nodes.size();
  return storeResult(state, point.capture->isInvalid ? hipStreamCaptureStatusInvalidated
                                                     : hipStreamCaptureStatusActive);
}

}  // namespace

hipError_t hipStreamBeginCapture(Stream* handle, hipStreamCaptureMode mode) {
  const Call call;
  Stream* stream = call.stream(handle);
  if (!stream) return call.badStream();
  if (mode < hipStreamCaptureModeGlobal || mode > hipStreamCaptureModeRelaxed)
    return status(hipErrorInvalidValue);
  if (stream->id == 0) return status(hipErrorStreamCaptureUnsupported);
  if (stream->captured.isActive()) return status(hipErrorIllegalState);
  static unsigned long long count = 0;
  stream->captured = {std::make_shared<Capture>(
      Capture{createGraph(), stream, ++count, mode, std::this_thread::get_id()})};
  return hipSuccess;
}

hipError_t hipStreamEndCapture(Stream* handle, Graph** graph) {
  const Call call;
  const Stream* stream = call.stream(handle);
  if (!stream) return call.badStream();
  if (!stream->captured.isActive()) return status(hipErrorIllegalState);
  Capture& capture = *stream->captured.capture;
  if (graph) *graph = nullptr;
  if (capture.origin != stream) {
    capture.isInvalid = true;
    return status(hipErrorStreamCaptureUnmatched);
  }
  if (capture.mode != hipStreamCaptureModeRelaxed && capture.thread != std::this_thread::get_id())
    return status(hipErrorStreamCaptureWrongThread);
  const bool joined = isJoined(capture);
  capture.hasEnded = true;
  if (!capture.isInvalid && joined) return storeResult(graph, capture.graph);
  hipGraphDestroy(capture.graph);
  return status(capture.isInvalid ? hipErrorStreamCaptureInvalidated
                                  : hipErrorStreamCaptureUnjoined);
}

hipError_t hipStreamIsCapturing(Stream* stream, hipStreamCaptureStatus* state) {
  return describe(Call(), stream, state, nullptr, nullptr, nullptr, nullptr);
}

hipError_t hipStreamGetCaptureInfo(Stream* stream, hipStreamCaptureStatus* state,
                                   unsigned long long* id) {
  return describe(Call(), stream, state, id, nullptr, nullptr, nullptr);
}

hipError_t hipStreamGetCaptureInfo_v2(Stream* stream, hipStreamCaptureStatus* state,
                                      unsigned long long* id, Graph** graph,
                                      GraphNode* const** nodes, size_t* count) {
  return describe(Call(), stream, state, id, graph, nodes, count);
}

hipError_t hipStreamUpdateCaptureDependencies(Stream* handle, GraphNode** nodes, size_t count,
                                              unsigned flags) {
  const Call call;
  Stream* stream = call.stream(handle);
  if (!stream) return call.badStream();
  CapturePoint& point = stream->captured;
  if (!point.isActive()) return status(hipErrorIllegalState);
  const auto given = nodesOf(*point.capture->graph, {nodes, count});
  if (!given || flags > hipStreamSetCaptureDependencies) return status(hipErrorInvalidValue);
  if (flags == hipStreamSetCaptureDependencies) point.nodes.clear();
  for (GraphNode* node : *given) {
    if (std::ranges::count(point.nodes, node) == 0) point.nodes.push_back(node);
  }
  return hipSuccess;
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) {
  return mode ? storeResult(mode, std::exchange(threadCaptureMode, *mode))
              : status(hipErrorInvalidValue);
}
