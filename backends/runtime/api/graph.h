// The handles of graphs, which the files of the graph API share.
#pragma once

#include <algorithm>

#include "backends/runtime/api/enqueue.h"

namespace hipcpu {

Graph* createGraph();
bool isGraph(const Graph* handle);
bool isNode(const GraphNode* handle);
bool isExecutable(const ExecutableGraph* handle);
hipGraphNodeType typeOf(const GraphNode& node);

struct NodeList {
  GraphNode* const* first;
  std::size_t count;
};
/// Nothing unless all are different nodes of the graph.
std::optional<std::vector<GraphNode*>> nodesOf(const Graph& graph, NodeList list);
hipError_t addNode(GraphNode** handle, Graph* graph, NodeList dependencies, GraphNode node);

}  // namespace hipcpu
