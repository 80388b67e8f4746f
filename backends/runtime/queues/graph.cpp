#include "backends/runtime/queues/graph.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "backends/runtime/queues/stream.h"
#include "backends/runtime/record/recording.h"

namespace hipcpu {

Graph::Graph(const Graph& other) {
  std::unordered_map<const GraphNode*, GraphNode*> copies;
  for (const auto& original : other.nodes) {
    GraphNode& node = *nodes.emplace_back(std::make_unique<GraphNode>(*original));
    node.graph = this;
    if (node.child) node.child = std::make_shared<Graph>(*node.child);
    copies[original.get()] = &node;
  }
  for (const auto& node : nodes) {
    for (GraphNode*& dependency : node->dependencies) dependency = copies[dependency];
  }
}

GraphNode& Graph::add(GraphNode node, std::vector<GraphNode*> after) {
  static std::uint64_t count = 0;
  node.id = ++count;
  node.graph = this;
  node.dependencies = std::move(after);
  return *nodes.emplace_back(std::make_unique<GraphNode>(std::move(node)));
}

void Graph::remove(GraphNode& node) {
  for (const auto& other : nodes) std::erase(other->dependencies, &node);
  std::erase_if(nodes, [&](const auto& other) { return other.get() == &node; });
}

GraphNode* Graph::find(std::uint64_t id) const {
  const auto found = std::ranges::lower_bound(nodes, id, {}, &GraphNode::id);
  return found != nodes.end() && (*found)->id == id ? found->get() : nullptr;
}

std::vector<GraphNode*> Graph::dependentsOf(const GraphNode& node) const {
  std::vector<GraphNode*> found;
  for (const auto& other : nodes) {
    if (std::ranges::count(other->dependencies, &node) != 0) found.push_back(other.get());
  }
  return found;
}

std::optional<std::vector<GraphNode*>> Graph::inOrder() const {
  std::vector<GraphNode*> order;
  std::unordered_set<const GraphNode*> placed;
  const auto isPlaced = [&](const GraphNode* node) { return placed.contains(node); };
  // One pass is enough unless an edge was added later, against the order of the nodes.
  while (order.size() < nodes.size()) {
    const std::size_t before = order.size();
    for (const auto& node : nodes) {
      if (isPlaced(node.get()) || !std::ranges::all_of(node->dependencies, isPlaced)) continue;
      if (node->child && !node->child->inOrder()) return std::nullopt;
      order.push_back(node.get());
      placed.insert(node.get());
    }
    if (order.size() == before) return std::nullopt;
  }
  return order;
}

Frontier submitGraph(const Graph& graph, const Frontier& after, int stream) {
  const std::vector<GraphNode*> order = *graph.inOrder();
  std::unordered_map<const GraphNode*, TaskRef> tasks;
  std::unordered_set<const GraphNode*> followed;
  for (const GraphNode* node : order) {
    Frontier awaited = node->dependencies.empty() ? after : Frontier{};
    for (const GraphNode* dependency : node->dependencies) {
      awaited.push_back(tasks[dependency]);
      followed.insert(dependency);
    }
    Event* const event = findEvent(node->event);
    if (node->kind == GraphNode::Kind::ChildGraph)
      awaited = submitGraph(*node->child, awaited, stream);
    if (node->kind == GraphNode::Kind::WaitForEvent && event && event->task)
      awaited.push_back(event->task);
    const CommandRef command = node->enabled ? node->command : makeCommand(Marker{}, nullptr);
    const TaskRef& task = tasks[node] = makeTask(command, node->device, stream, awaited);
    submitAndRecord(task, awaited, true);
    if (node->kind == GraphNode::Kind::RecordEvent && event) *event = {event->flags, task};
  }
  Frontier last = order.empty() ? after : Frontier{};
  for (const GraphNode* node : order) {
    if (!followed.contains(node)) last.push_back(tasks[node]);
  }
  return last;
}

}  // namespace hipcpu
