// A graph is a recorded set of commands, with the order among them.
#pragma once

#include <optional>

#include "backends/runtime/queues/task.h"

namespace hipcpu {

struct Event;
struct Graph;

struct GraphNode {
  enum class Kind { Command, ChildGraph, RecordEvent, WaitForEvent };

  std::uint64_t id = 0;  ///< Its copies in clones and executable graphs have the same.
  Graph* graph = nullptr;
  Kind kind = Kind::Command;
  CommandRef command;  ///< A marker for the other kinds.
  std::shared_ptr<Graph> child;
  Event* event = nullptr;
  int device = 0;
  bool enabled = true;
  std::vector<GraphNode*> dependencies;
  // What the program has been given of a kernel's arguments.
  std::vector<Bytes> shownArguments;
  std::vector<void*> shownPointers;
};

struct Graph {
  Graph() = default;
  Graph(const Graph& other);
  Graph& operator=(const Graph&) = delete;

  /// Takes the node's id and dependencies from its own count and from `after`.
  GraphNode& add(GraphNode node, std::vector<GraphNode*> after);
  void remove(GraphNode& node);
  [[nodiscard]] GraphNode* find(std::uint64_t id) const;
  [[nodiscard]] std::vector<GraphNode*> dependentsOf(const GraphNode& node) const;
  /// Each node after its dependencies; nothing if they form a cycle.
  [[nodiscard]] std::optional<std::vector<GraphNode*>> inOrder() const;

  std::vector<std::unique_ptr<GraphNode>> nodes;  ///< In the order in which they were added.
};

/// A copy of a graph that can be launched.
struct ExecutableGraph {
  explicit ExecutableGraph(const Graph& original) : graph(original) {}

  Graph graph;
  Frontier lastLaunch;  ///< Its launches never overlap.
};

/// Queues the graph's commands behind `after`, and returns the last of them.
Frontier submitGraph(const Graph& graph, const Frontier& after, int stream);

}  // namespace hipcpu
