// The nodes of graphs: each kind can be added, and changed in a graph or in an executable copy.
#include "backends/runtime/api/copy.h"
#include "backends/runtime/api/graph.h"
#include "backends/runtime/api/launch.h"
#include "backends/runtime/api/pools.h"
#include "backends/runtime/memory/stream_ordered.h"

using namespace hipcpu;

namespace {

using Dependencies = GraphNode* const*;

// A node that is ready to be put in place, or the reason why there is none.
struct Draft {
  hipError_t error = hipSuccess;
  GraphNode node;
};

Draft refusal(hipError_t error = hipErrorInvalidValue) { return {status(error)}; }

Draft kernelNode(const Call& call, const hipKernelNodeParams* parameters) {
  if (!parameters) return refusal();
  KernelLaunch launch{nullptr, parameters->gridDim, parameters->blockDim,
                      parameters->sharedMemBytes};
  if (const hipError_t error = bindKernel(call, parameters->func, parameters->kernelParams, launch))
    return {error};
  return {validate(launch), {.command = makeCommand(launch, call.site())}};
}

Draft copyNode(const Call& call, const hipMemcpy3DParms* box) {
  Draft draft;
  draft.error = makeCopy(call, box, draft.node.command);
  return draft;
}

Draft copyNode(const Call& call, void* to, const void* from, size_t bytes, hipMemcpyKind kind) {
  Draft draft;
  draft.error = makeCopy(call, to, from, bytes, kind, draft.node.command);
  return draft;
}

Draft fillNode(const Call& call, const hipMemsetParams* parameters) {
  const unsigned size = parameters ? parameters->elementSize : 0;
  if (size != 1 && size != 2 && size != 4) return refusal();
  const Fill fill{{addressOf(parameters->dst), parameters->pitch},
                  {parameters->width * size, parameters->height, 1},
                  parameters->value,
                  size};
  Draft draft;
  draft.error = makeFill(call, fill, draft.node.command);
  return draft;
}

Draft hostNode(const Call& call, const hipHostNodeParams* parameters) {
  if (!parameters || !parameters->fn) return refusal();
  const HostCall work{[kept = *parameters] { kept.fn(kept.userData); }};
  return {hipSuccess, {.command = makeCommand(work, call.site())}};
}

Draft markerNode(const Call& call, GraphNode::Kind kind) {
  return {hipSuccess, {.kind = kind, .command = makeCommand(Marker{}, call.site())}};
}

Draft childNode(const Call& call, const Graph* child) {
  if (!isGraph(child)) return refusal();
  Draft draft = markerNode(call, GraphNode::Kind::ChildGraph);
  draft.node.child = std::make_shared<Graph>(*child);
  return draft;
}

Draft eventNode(const Call& call, GraphNode::Kind kind, Event* event) {
  if (!findEvent(event)) return refusal();
  Draft draft = markerNode(call, kind);
  draft.node.event = event;
  return draft;
}

hipError_t add(GraphNode** handle, Graph* graph, NodeList dependencies, const Draft& draft) {
  return draft.error ? draft.error : addNode(handle, graph, dependencies, draft.node);
}

GraphNode* inGraph(GraphNode* handle) { return isNode(handle) ? handle : nullptr; }

GraphNode* inExecutable(ExecutableGraph* executable, GraphNode* handle) {
  return isExecutable(executable) && isNode(handle) ? executable->graph.find(handle->id) : nullptr;
}

hipError_t change(GraphNode* node, const Draft& draft) {
  if (draft.error) return draft.error;
  if (!node || typeOf(*node) != typeOf(draft.node)) return status(hipErrorInvalidValue);
  node->command = draft.node.command;
  node->child = draft.node.child;
  node->event = draft.node.event;
  return hipSuccess;
}

template <typename Work>
const Work* workOf(GraphNode* handle) {
  return isNode(handle) ? handle->command->as<Work>() : nullptr;
}

// CUDA's structures have HIP's members in another order.
template <typename To, typename From>
To convertedKernel(const From& from) {
  To to{};
  to.func = from.func;
  to.gridDim = from.gridDim;
  to.blockDim = from.blockDim;
  to.sharedMemBytes = from.sharedMemBytes;
  to.kernelParams = from.kernelParams;
  return to;
}

Draft kernelNode(const Call& call, const CudaKernelNodeParams* parameters) {
  if (!parameters) return refusal();
  const auto converted = convertedKernel<hipKernelNodeParams>(*parameters);
  return kernelNode(call, &converted);
}

Draft fillNode(const Call& call, const CudaMemsetParams* from) {
  if (!from) return refusal();
  const hipMemsetParams converted{from->dst,   from->elementSize, from->height,
                                  from->pitch, from->value,       from->width};
  return fillNode(call, &converted);
}

template <typename Parameters>
hipError_t storeKernel(const Call& /*call*/, GraphNode* node, Parameters* parameters) {
  const auto* launch = workOf<KernelLaunch>(node);
  if (!launch) return status(hipErrorInvalidValue);
  // The program gets its own copies, which last until it asks again.
  node->shownArguments = launch->arguments.values;
  node->shownPointers.clear();
  for (Bytes& value : node->shownArguments) node->shownPointers.push_back(value.data());
  const hipKernelNodeParams found{
      .blockDim = launch->block,
      .func = const_cast<void*>(launch->kernel->address),
      .gridDim = launch->grid,
      .kernelParams = node->shownPointers.data(),
      .sharedMemBytes = static_cast<unsigned>(launch->dynamicSharedBytes)};
  return storeResult(parameters, convertedKernel<Parameters>(found));
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and parameter lists.
#define EXPAND(...) __VA_ARGS__
/// The three functions of a kind of node. `draft` makes one from `parameters`, given `call`.
#define NODE_FUNCTIONS(adder, setter, executableSetter, parameters, draft)                      \
  extern "C" hipError_t adder(GraphNode** node, Graph* graph, Dependencies after, size_t count, \
                              EXPAND parameters) {                                              \
    const Call call;                                                                            \
    return add(node, graph, {after, count}, draft);                                             \
  }                                                                                             \
  extern "C" hipError_t setter(GraphNode* node, EXPAND parameters) {                            \
    const Call call;                                                                            \
    return change(inGraph(node), draft);                                                        \
  }                                                                                             \
  extern "C" hipError_t executableSetter(ExecutableGraph* executable, GraphNode* node,          \
                                         EXPAND parameters) {                                   \
    const Call call;                                                                            \
    return change(inExecutable(executable, node), draft);                                       \
  }
// NOLINTEND(bugprone-macro-parentheses)

NODE_FUNCTIONS(hipGraphAddKernelNode, hipGraphKernelNodeSetParams, hipGraphExecKernelNodeSetParams,
               (const hipKernelNodeParams* parameters), kernelNode(call, parameters))
NODE_FUNCTIONS(cudaGraphAddKernelNode, cudaGraphKernelNodeSetParams,
               cudaGraphExecKernelNodeSetParams, (const CudaKernelNodeParams* parameters),
               kernelNode(call, parameters))
NODE_FUNCTIONS(hipGraphAddMemsetNode, hipGraphMemsetNodeSetParams, hipGraphExecMemsetNodeSetParams,
               (const hipMemsetParams* parameters), fillNode(call, parameters))
NODE_FUNCTIONS(cudaGraphAddMemsetNode, cudaGraphMemsetNodeSetParams,
               cudaGraphExecMemsetNodeSetParams, (const CudaMemsetParams* parameters),
               fillNode(call, parameters))
NODE_FUNCTIONS(hipGraphAddMemcpyNode, hipGraphMemcpyNodeSetParams, hipGraphExecMemcpyNodeSetParams,
               (const hipMemcpy3DParms* box), copyNode(call, box))
NODE_FUNCTIONS(hipGraphAddMemcpyNode1D, hipGraphMemcpyNodeSetParams1D,
               hipGraphExecMemcpyNodeSetParams1D,
               (void* to, const void* from, size_t bytes, hipMemcpyKind kind),
               copyNode(call, to, from, bytes, kind))
NODE_FUNCTIONS(hipGraphAddMemcpyNodeToSymbol, hipGraphMemcpyNodeSetParamsToSymbol,
               hipGraphExecMemcpyNodeSetParamsToSymbol,
               (const void* symbol, const void* from, size_t bytes, size_t offset,
                hipMemcpyKind kind),
               copyNode(call, insideVariable(symbol, offset), from, bytes, kind))
NODE_FUNCTIONS(hipGraphAddMemcpyNodeFromSymbol, hipGraphMemcpyNodeSetParamsFromSymbol,
               hipGraphExecMemcpyNodeSetParamsFromSymbol,
               (void* to, const void* symbol, size_t bytes, size_t offset, hipMemcpyKind kind),
               copyNode(call, to, insideVariable(symbol, offset), bytes, kind))
NODE_FUNCTIONS(hipGraphAddHostNode, hipGraphHostNodeSetParams, hipGraphExecHostNodeSetParams,
               (const hipHostNodeParams* parameters), hostNode(call, parameters))
NODE_FUNCTIONS(hipGraphAddEventRecordNode, hipGraphEventRecordNodeSetEvent,
               hipGraphExecEventRecordNodeSetEvent, (Event * event),
               eventNode(call, GraphNode::Kind::RecordEvent, event))
NODE_FUNCTIONS(hipGraphAddEventWaitNode, hipGraphEventWaitNodeSetEvent,
               hipGraphExecEventWaitNodeSetEvent, (Event * event),
               eventNode(call, GraphNode::Kind::WaitForEvent, event))

hipError_t hipGraphKernelNodeGetParams(GraphNode* node, hipKernelNodeParams* parameters) {
  return storeKernel(Call(), node, parameters);
}
extern "C" hipError_t cudaGraphKernelNodeGetParams(GraphNode* node,
                                                   CudaKernelNodeParams* parameters) {
  return storeKernel(Call(), node, parameters);
}

hipError_t hipGraphAddEmptyNode(GraphNode** node, Graph* graph, Dependencies after, size_t count) {
  const Call call;
  return add(node, graph, {after, count}, markerNode(call, GraphNode::Kind::Command));
}

hipError_t hipGraphAddChildGraphNode(GraphNode** node, Graph* graph, Dependencies after,
                                     size_t count, Graph* child) {
  const Call call;
  return add(node, graph, {after, count}, childNode(call, child));
}

hipError_t hipGraphExecChildGraphNodeSetParams(ExecutableGraph* executable, GraphNode* node,
                                               Graph* child) {
  const Call call;
  if (!isGraph(child) || !child->inOrder()) return status(hipErrorInvalidValue);
  return change(inExecutable(executable, node), childNode(call, child));
}

hipError_t hipGraphChildGraphNodeGetGraph(GraphNode* node, Graph** child) {
  const Call call;
  return isNode(node) && node->child ? storeResult(child, node->child.get())
                                     : status(hipErrorInvalidValue);
}

hipError_t hipGraphAddMemAllocNode(GraphNode** node, Graph* graph, Dependencies after, size_t count,
                                   hipMemAllocNodeParams* parameters) {
  const Call call;
  if (!parameters || parameters->bytesize == 0 || !isDevice(parameters->poolProps.location.id))
    return status(hipErrorInvalidValue);
  Draft draft;
  draft.error = makeAllocation(call, parameters->bytesize, parameters->poolProps.location.id,
                               &parameters->dptr, draft.node.command);
  return add(node, graph, {after, count}, draft);
}

hipError_t hipGraphAddMemFreeNode(GraphNode** node, Graph* graph, Dependencies after, size_t count,
                                  void* pointer) {
  const Call call;
  const Allocation* allocation = liveAt(pointer);
  if (!allocation || !allocation->heldByGraph || allocation->begin != addressOf(pointer))
    return status(hipErrorInvalidValue);
  return addNode(node, graph, {after, count},
                 {.command = makeCommand(Free{allocation->begin}, call.site())});
}

hipError_t hipGraphNodeSetEnabled(ExecutableGraph* executable, GraphNode* handle,
                                  unsigned enabled) {
  const Call call;
  GraphNode* node = inExecutable(executable, handle);
  if (!node || typeOf(*node) > hipGraphNodeTypeMemset) return status(hipErrorInvalidValue);
  return storeResult(&node->enabled, enabled != 0);
}

hipError_t hipGraphNodeGetEnabled(ExecutableGraph* executable, GraphNode* handle,
                                  unsigned* enabled) {
  const Call call;
  const GraphNode* node = inExecutable(executable, handle);
  return node ? storeResult(enabled, node->enabled) : status(hipErrorInvalidValue);
}
