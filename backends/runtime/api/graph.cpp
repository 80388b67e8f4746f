// Graphs: their shape, and their executable copies.
#include "backends/runtime/api/graph.h"

#include <map>

using namespace hipcpu;

namespace {

template <typename T>
std::map<const T*, std::unique_ptr<T>>& owned() {
  static auto* const instance = new std::map<const T*, std::unique_ptr<T>>;
  return *instance;
}

template <typename T>
T* keep(std::unique_ptr<T> made) {
  return (owned<T>()[made.get()] = std::move(made)).get();
}

template <typename T>
hipError_t destroy(const Call& /*call*/, T* handle) {
  return status(owned<T>().erase(handle) == 1 ? hipSuccess : hipErrorInvalidValue);
}

// A child graph's handle belongs to its node.
template <typename Predicate>
bool anyGraphWithin(const Graph& graph, Predicate predicate) {
  return predicate(graph) || std::ranges::any_of(graph.nodes, [&](const auto& node) {
           return node->child && anyGraphWithin(*node->child, predicate);
         });
}

template <typename Predicate>
bool anyGraph(Predicate predicate) {
  return owned<Graph>().end() != std::ranges::find_if(owned<Graph>(), [&](const auto& entry) {
           return anyGraphWithin(*entry.second, predicate);
         });
}

bool holds(const Graph& graph, const GraphNode* handle) {
  return std::any_of(graph.nodes.rbegin(), graph.nodes.rend(),
                     [&](const auto& node) { return node.get() == handle; });
}

// With no array, the program asks only for the count.
hipError_t storeNodes(const std::vector<GraphNode*>& found, GraphNode** nodes, std::size_t* count) {
  if (!count) return status(hipErrorInvalidValue);
  for (std::size_t i = 0; nodes && i < *count; ++i)
    nodes[i] = i < found.size() ? found[i] : nullptr;
  return storeResult(count, nodes ? std::min(*count, found.size()) : found.size());
}

template <typename Predicate>
std::vector<GraphNode*> nodesWhere(const Graph& graph, Predicate predicate) {
  std::vector<GraphNode*> found;
  for (const auto& node : graph.nodes) {
    if (predicate(*node)) found.push_back(node.get());
  }
  return found;
}

hipError_t changeEdges(const Call& /*call*/, Graph* graph, GraphNode* const* from,
                       GraphNode* const* to, std::size_t count, bool add) {
  if (!isGraph(graph) || (count != 0 && (!from || !to))) return status(hipErrorInvalidValue);
  for (std::size_t i = 0; i < count; ++i) {
    if (!holds(*graph, from[i]) || !holds(*graph, to[i]) || from[i] == to[i])
      return status(hipErrorInvalidValue);
    std::vector<GraphNode*>& dependencies = to[i]->dependencies;
    if ((std::ranges::count(dependencies, from[i]) == 0) != add)
      return status(hipErrorInvalidValue);
    if (add) {
      dependencies.push_back(from[i]);
    } else {
      std::erase(dependencies, from[i]);
    }
  }
  return hipSuccess;
}

hipError_t instantiate(const Call& /*call*/, ExecutableGraph** executable, Graph* graph) {
  if (!executable || !isGraph(graph) || !graph->inOrder()) return status(hipErrorInvalidValue);
  return storeResult(executable, keep(std::make_unique<ExecutableGraph>(*graph)));
}

std::vector<std::size_t> positionsOf(const Graph& graph, const std::vector<GraphNode*>& nodes) {
  std::vector<std::size_t> positions;
  positions.reserve(nodes.size());
  for (const GraphNode* node : nodes) {
    positions.push_back(std::ranges::lower_bound(graph.nodes, node->id, {}, &GraphNode::id) -
                        graph.nodes.begin());
  }
  return positions;
}

// Nodes are paired in the order in which they were added.
hipGraphExecUpdateResult compare(const Graph& old, const Graph& next, GraphNode*& differing) {
  if (old.nodes.size() != next.nodes.size()) return hipGraphExecUpdateErrorTopologyChanged;
  for (std::size_t i = 0; i < old.nodes.size(); ++i) {
    const GraphNode& before = *old.nodes[i];
    differing = next.nodes[i].get();
    if (typeOf(before) != typeOf(*differing)) return hipGraphExecUpdateErrorNodeTypeChanged;
    if (positionsOf(old, before.dependencies) != positionsOf(next, differing->dependencies))
      return hipGraphExecUpdateErrorTopologyChanged;
    if (!before.child) continue;
    if (const auto result = compare(*before.child, *differing->child, differing)) return result;
  }
  differing = nullptr;
  return hipGraphExecUpdateSuccess;
}

}  // namespace

Graph* hipcpu::createGraph() { return keep(std::make_unique<Graph>()); }

bool hipcpu::isGraph(const Graph* handle) {
  return owned<Graph>().contains(handle) ||
         anyGraph([&](const Graph& graph) { return &graph == handle; });
}

bool hipcpu::isNode(const GraphNode* handle) {
  return anyGraph([&](const Graph& graph) { return holds(graph, handle); });
}

bool hipcpu::isExecutable(const ExecutableGraph* handle) {
  return owned<ExecutableGraph>().contains(handle);
}

hipGraphNodeType hipcpu::typeOf(const GraphNode& node) {
  if (node.kind == GraphNode::Kind::ChildGraph) return hipGraphNodeTypeGraph;
  if (node.kind == GraphNode::Kind::RecordEvent) return hipGraphNodeTypeEventRecord;
  if (node.kind == GraphNode::Kind::WaitForEvent) return hipGraphNodeTypeWaitEvent;
  const Command& command = *node.command;
  if (command.as<KernelLaunch>() || command.as<LibraryCall>()) return hipGraphNodeTypeKernel;
  if (command.as<Copy>()) return hipGraphNodeTypeMemcpy;
  if (command.as<Fill>()) return hipGraphNodeTypeMemset;
  if (command.as<HostCall>()) return hipGraphNodeTypeHost;
  if (command.as<Allocate>()) return hipGraphNodeTypeMemAlloc;
  return command.as<Free>() ? hipGraphNodeTypeMemFree : hipGraphNodeTypeEmpty;
}

std::optional<std::vector<GraphNode*>> hipcpu::nodesOf(const Graph& graph, NodeList list) {
  if (!list.first && list.count != 0) return std::nullopt;
  std::vector<GraphNode*> nodes(list.first, list.first + list.count);
  for (const GraphNode* node : nodes) {
    if (!holds(graph, node) || std::ranges::count(nodes, node) != 1) return std::nullopt;
  }
  return nodes;
}

hipError_t hipcpu::addNode(GraphNode** handle, Graph* graph, NodeList dependencies,
                           GraphNode node) {
  const auto after = isGraph(graph) ? nodesOf(*graph, dependencies) : std::nullopt;
  if (!handle || !after) return status(hipErrorInvalidValue);
  node.device = currentDevice;
  return storeResult(handle, &graph->add(std::move(node), *after));
}

hipError_t hipGraphCreate(Graph** graph, unsigned flags) {
  const Call call;
  return graph && flags == 0 ? storeResult(graph, createGraph()) : status(hipErrorInvalidValue);
}

hipError_t hipGraphDestroy(Graph* graph) {
  const Call call;
  for (const Stream* stream : capturingStreams()) {
    if (stream->captured.capture->graph == graph) return status(hipErrorIllegalState);
  }
  return destroy(call, graph);
}

hipError_t hipGraphClone(Graph** clone, Graph* original) {
  const Call call;
  if (!clone || !isGraph(original)) return status(hipErrorInvalidValue);
  return storeResult(clone, keep(std::make_unique<Graph>(*original)));
}

hipError_t hipGraphNodeFindInClone(GraphNode** node, GraphNode* original, Graph* clone) {
  const Call call;
  GraphNode* found = isNode(original) && isGraph(clone) ? clone->find(original->id) : nullptr;
  return found && found != original ? storeResult(node, found) : status(hipErrorInvalidValue);
}

hipError_t hipGraphDestroyNode(GraphNode* node) {
  const Call call;
  if (!isNode(node)) return status(hipErrorInvalidValue);
  node->graph->remove(*node);
  return hipSuccess;
}

hipError_t hipGraphAddDependencies(Graph* graph, GraphNode* const* from, GraphNode* const* to,
                                   size_t count) {
  return changeEdges(Call(), graph, from, to, count, true);
}

hipError_t hipGraphRemoveDependencies(Graph* graph, GraphNode* const* from, GraphNode* const* to,
                                      size_t count) {
  return changeEdges(Call(), graph, from, to, count, false);
}

hipError_t hipGraphGetNodes(Graph* graph, GraphNode** nodes, size_t* count) {
  const Call call;
  if (!isGraph(graph)) return status(hipErrorInvalidValue);
  return storeNodes(nodesWhere(*graph, [](const GraphNode&) { return true; }), nodes, count);
}

hipError_t hipGraphGetRootNodes(Graph* graph, GraphNode** nodes, size_t* count) {
  const Call call;
  if (!isGraph(graph)) return status(hipErrorInvalidValue);
  const auto isRoot = [](const GraphNode& node) { return node.dependencies.empty(); };
  return storeNodes(nodesWhere(*graph, isRoot), nodes, count);
}

hipError_t hipGraphGetEdges(Graph* graph, GraphNode** from, GraphNode** to, size_t* count) {
  const Call call;
  if (!isGraph(graph) || !count || !from != !to) return status(hipErrorInvalidValue);
  std::vector<GraphNode*> sources, targets;
  for (const auto& node : graph->nodes) {
    sources.insert(sources.end(), node->dependencies.begin(), node->dependencies.end());
    targets.resize(sources.size(), node.get());
  }
  std::size_t room = *count;
  storeNodes(sources, from, &room);
  return storeNodes(targets, to, count);
}

hipError_t hipGraphNodeGetDependencies(GraphNode* node, GraphNode** nodes, size_t* count) {
  const Call call;
  return isNode(node) ? storeNodes(node->dependencies, nodes, count) : status(hipErrorInvalidValue);
}

hipError_t hipGraphNodeGetDependentNodes(GraphNode* node, GraphNode** nodes, size_t* count) {
  const Call call;
  return isNode(node) ? storeNodes(node->graph->dependentsOf(*node), nodes, count)
                      : status(hipErrorInvalidValue);
}

hipError_t hipGraphNodeGetType(GraphNode* node, hipGraphNodeType* type) {
  const Call call;
  return isNode(node) ? storeResult(type, typeOf(*node)) : status(hipErrorInvalidValue);
}

hipError_t hipGraphInstantiate(ExecutableGraph** executable, Graph* graph, GraphNode** failedNode,
                               char* log, size_t logBytes) {
  if (failedNode) *failedNode = nullptr;
  if (log && logBytes != 0) *log = '\0';
  return instantiate(Call(), executable, graph);
}

// A launch always takes over the memory that the last one left allocated, as one flag asks.
hipError_t hipGraphInstantiateWithFlags(ExecutableGraph** executable, Graph* graph,
                                        unsigned long long /*flags*/) {
  return instantiate(Call(), executable, graph);
}

hipError_t hipGraphExecDestroy(ExecutableGraph* executable) { return destroy(Call(), executable); }

hipError_t hipGraphExecUpdate(ExecutableGraph* executable, Graph* graph, GraphNode** failedNode,
                              hipGraphExecUpdateResult* result) {
  const Call call;
  if (!isExecutable(executable) || !isGraph(graph) || !result) return status(hipErrorInvalidValue);
  GraphNode* differing = nullptr;
  *result = compare(executable->graph, *graph, differing);
  if (failedNode) *failedNode = differing;
  if (*result != hipGraphExecUpdateSuccess) return status(hipErrorGraphExecUpdateFailure);
  for (std::size_t i = 0; i < graph->nodes.size(); ++i) {
    GraphNode& node = *executable->graph.nodes[i];
    const GraphNode& next = *graph->nodes[i];
    node.command = next.command;
    node.event = next.event;
    if (next.child) node.child = std::make_shared<Graph>(*next.child);
  }
  return hipSuccess;
}

hipError_t hipGraphUpload(ExecutableGraph* executable, Stream* stream) {
  const Call call;
  if (!call.stream(stream)) return call.badStream();
  return status(isExecutable(executable) ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipGraphLaunch(ExecutableGraph* executable, Stream* handle) {
  const Call call;
  Stream* stream = call.stream(handle);
  if (!stream) return call.badStream();
  if (!isExecutable(executable)) return status(hipErrorInvalidValue);
  if (const hipError_t error = checkNotCaptured(*stream)) return error;
  Frontier after = frontierOf(*stream);
  after.insert(after.end(), executable->lastLaunch.begin(), executable->lastLaunch.end());
  stream->last = submitGraph(executable->graph, after, stream->id);
  TaskRef end;
  const hipError_t error = enqueue(call, handle, makeCommand(Marker{}, call.site()), &end);
  executable->lastLaunch = {end};
  return error;
}
