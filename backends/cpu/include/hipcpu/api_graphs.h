// Graphs and stream capture. Part of api.h.
#pragma once

namespace hipcpu {
struct Graph;
struct GraphNode;
struct ExecutableGraph;

// These two have HIP's members in another order, so they have their own functions.
struct CudaKernelNodeParams {
  void* func;
  dim3 gridDim, blockDim;
  unsigned sharedMemBytes;
  void** kernelParams;
  void** extra;
};
struct CudaMemsetParams {
  void* dst;
  size_t pitch;
  unsigned value, elementSize;
  size_t width, height;
};
}  // namespace hipcpu
using HIPCPU_NAME(Graph_t) = hipcpu::Graph*;
using HIPCPU_NAME(GraphNode_t) = hipcpu::GraphNode*;
using HIPCPU_NAME(GraphExec_t) = hipcpu::ExecutableGraph*;

enum HIPCPU_NAME(GraphNodeType) : int {
  HIPCPU_NAME(GraphNodeTypeKernel),
  HIPCPU_NAME(GraphNodeTypeMemcpy),
  HIPCPU_NAME(GraphNodeTypeMemset),
  HIPCPU_NAME(GraphNodeTypeHost),
  HIPCPU_NAME(GraphNodeTypeGraph),
  HIPCPU_NAME(GraphNodeTypeEmpty),
  HIPCPU_NAME(GraphNodeTypeWaitEvent),
  HIPCPU_NAME(GraphNodeTypeEventRecord),
  HIPCPU_NAME(GraphNodeTypeExtSemaphoreSignal),
  HIPCPU_NAME(GraphNodeTypeExtSemaphoreWait),
  HIPCPU_NAME(GraphNodeTypeMemAlloc),
  HIPCPU_NAME(GraphNodeTypeMemFree),
};
enum HIPCPU_NAME(GraphExecUpdateResult) : int {
  HIPCPU_NAME(GraphExecUpdateSuccess),
  HIPCPU_NAME(GraphExecUpdateError),
  HIPCPU_NAME(GraphExecUpdateErrorTopologyChanged),
  HIPCPU_NAME(GraphExecUpdateErrorNodeTypeChanged),
  HIPCPU_NAME(GraphExecUpdateErrorFunctionChanged),
  HIPCPU_NAME(GraphExecUpdateErrorParametersChanged),
  HIPCPU_NAME(GraphExecUpdateErrorNotSupported),
  HIPCPU_NAME(GraphExecUpdateErrorUnsupportedFunctionChange),
};
enum HIPCPU_NAME(GraphInstantiateFlags) : int {
  HIPCPU_NAME(GraphInstantiateFlagAutoFreeOnLaunch) = 1,
  HIPCPU_NAME(GraphInstantiateFlagUpload) = 2,
  HIPCPU_NAME(GraphInstantiateFlagUseNodePriority) = 8,
};
enum HIPCPU_NAME(GraphMemAttributeType) : int {
  HIPCPU_NAME(GraphMemAttrUsedMemCurrent),
  HIPCPU_NAME(GraphMemAttrUsedMemHigh),
  HIPCPU_NAME(GraphMemAttrReservedMemCurrent),
  HIPCPU_NAME(GraphMemAttrReservedMemHigh),
};
enum HIPCPU_NAME(StreamCaptureMode) : int {
  HIPCPU_NAME(StreamCaptureModeGlobal),
  HIPCPU_NAME(StreamCaptureModeThreadLocal),
  HIPCPU_NAME(StreamCaptureModeRelaxed),
};
enum HIPCPU_NAME(StreamCaptureStatus) : int {
  HIPCPU_NAME(StreamCaptureStatusNone),
  HIPCPU_NAME(StreamCaptureStatusActive),
  HIPCPU_NAME(StreamCaptureStatusInvalidated),
};
enum HIPCPU_NAME(StreamUpdateCaptureDependenciesFlags) : int {
  HIPCPU_NAME(StreamAddCaptureDependencies),
  HIPCPU_NAME(StreamSetCaptureDependencies),
};

#ifdef __HIP_CPU_CUDA__
using cudaKernelNodeParams = hipcpu::CudaKernelNodeParams;
using cudaMemsetParams = hipcpu::CudaMemsetParams;
struct cudaGraphExecUpdateResultInfo {
  cudaGraphExecUpdateResult result;
  cudaGraphNode_t errorNode, errorFromNode;
};
#else
struct hipKernelNodeParams {
  dim3 blockDim;
  void** extra;
  void* func;
  dim3 gridDim;
  void** kernelParams;
  unsigned sharedMemBytes;
};
struct hipMemsetParams {
  void* dst;
  unsigned elementSize;
  size_t height, pitch;
  unsigned value;
  size_t width;
};
#endif
struct HIPCPU_NAME(HostNodeParams) {
  HIPCPU_NAME(HostFn_t) fn;
  void* userData;
};
struct HIPCPU_NAME(MemAllocNodeParams) {
  HIPCPU_NAME(MemPoolProps) poolProps;
  const HIPCPU_NAME(MemAccessDesc) * accessDescs;
  size_t accessDescCount, bytesize;
  void* dptr;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and parameter lists.
#define HIPCPU_GRAPH hipcpu::Graph* graph
#define HIPCPU_NODE hipcpu::GraphNode* node
#define HIPCPU_EXECUTABLE hipcpu::ExecutableGraph* executable
#define HIPCPU_NEW_NODE \
  hipcpu::GraphNode **node, HIPCPU_GRAPH, hipcpu::GraphNode *const *after, size_t count
#define HIPCPU_NODE_CALLS(declare, adder, setter, ...) \
  declare(Graph##adder, HIPCPU_NEW_NODE, __VA_ARGS__); \
  declare(Graph##setter, HIPCPU_NODE, __VA_ARGS__);    \
  declare(GraphExec##setter, HIPCPU_EXECUTABLE, HIPCPU_NODE, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

// Capture
HIPCPU_CALL(StreamBeginCapture, hipcpu::Stream* stream, HIPCPU_NAME(StreamCaptureMode) mode);
HIPCPU_CALL(StreamEndCapture, hipcpu::Stream* stream, hipcpu::Graph** graph);
HIPCPU_CALL(StreamIsCapturing, hipcpu::Stream* stream, HIPCPU_NAME(StreamCaptureStatus) * state);
HIPCPU_CALL(StreamGetCaptureInfo_v2, hipcpu::Stream* stream,
            HIPCPU_NAME(StreamCaptureStatus) * state, unsigned long long* id = nullptr,
            hipcpu::Graph** graph = nullptr, hipcpu::GraphNode* const** nodes = nullptr,
            size_t* count = nullptr);
HIPCPU_CALL(StreamUpdateCaptureDependencies, hipcpu::Stream* stream, hipcpu::GraphNode** nodes,
            size_t count, unsigned flags = 0);
HIPCPU_CALL(ThreadExchangeStreamCaptureMode, HIPCPU_NAME(StreamCaptureMode) * mode);

// Graphs
HIPCPU_CALL(GraphCreate, hipcpu::Graph** graph, unsigned flags);
HIPCPU_CALL(GraphDestroy, HIPCPU_GRAPH);
HIPCPU_CALL(GraphClone, hipcpu::Graph** clone, HIPCPU_GRAPH);
HIPCPU_CALL(GraphNodeFindInClone, hipcpu::GraphNode** found, HIPCPU_NODE, hipcpu::Graph* clone);
HIPCPU_CALL(GraphAddDependencies, HIPCPU_GRAPH, hipcpu::GraphNode* const* from,
            hipcpu::GraphNode* const* to, size_t count);
HIPCPU_CALL(GraphRemoveDependencies, HIPCPU_GRAPH, hipcpu::GraphNode* const* from,
            hipcpu::GraphNode* const* to, size_t count);
HIPCPU_CALL(GraphGetNodes, HIPCPU_GRAPH, hipcpu::GraphNode** nodes, size_t* count);
HIPCPU_CALL(GraphGetRootNodes, HIPCPU_GRAPH, hipcpu::GraphNode** nodes, size_t* count);
HIPCPU_CALL(GraphGetEdges, HIPCPU_GRAPH, hipcpu::GraphNode** from, hipcpu::GraphNode** to,
            size_t* count);
HIPCPU_CALL(DeviceGetGraphMemAttribute, int device, HIPCPU_NAME(GraphMemAttributeType) attribute,
            void* value);
HIPCPU_CALL(DeviceSetGraphMemAttribute, int device, HIPCPU_NAME(GraphMemAttributeType) attribute,
            void* value);
HIPCPU_CALL(DeviceGraphMemTrim, int device);

// Nodes
HIPCPU_NODE_CALLS(HIPCPU_OWN_CALL, AddKernelNode, KernelNodeSetParams,
                  const HIPCPU_NAME(KernelNodeParams) * parameters);
HIPCPU_NODE_CALLS(HIPCPU_OWN_CALL, AddMemsetNode, MemsetNodeSetParams,
                  const HIPCPU_NAME(MemsetParams) * parameters);
HIPCPU_NODE_CALLS(HIPCPU_CALL, AddMemcpyNode, MemcpyNodeSetParams,
                  const HIPCPU_NAME(Memcpy3DParms) * copy);
HIPCPU_NODE_CALLS(HIPCPU_CALL, AddMemcpyNode1D, MemcpyNodeSetParams1D, void* to, const void* from,
                  size_t bytes, HIPCPU_KIND kind);
HIPCPU_NODE_CALLS(HIPCPU_CALL, AddMemcpyNodeToSymbol, MemcpyNodeSetParamsToSymbol,
                  const void* symbol, const void* from, size_t bytes, size_t offset,
                  HIPCPU_KIND kind);
HIPCPU_NODE_CALLS(HIPCPU_CALL, AddMemcpyNodeFromSymbol, MemcpyNodeSetParamsFromSymbol, void* to,
                  const void* symbol, size_t bytes, size_t offset, HIPCPU_KIND kind);
HIPCPU_NODE_CALLS(HIPCPU_CALL, AddHostNode, HostNodeSetParams,
                  const HIPCPU_NAME(HostNodeParams) * parameters);
HIPCPU_NODE_CALLS(HIPCPU_CALL, AddEventRecordNode, EventRecordNodeSetEvent, hipcpu::Event* event);
HIPCPU_NODE_CALLS(HIPCPU_CALL, AddEventWaitNode, EventWaitNodeSetEvent, hipcpu::Event* event);
HIPCPU_OWN_CALL(GraphKernelNodeGetParams, HIPCPU_NODE, HIPCPU_NAME(KernelNodeParams) * parameters);
HIPCPU_CALL(GraphAddEmptyNode, HIPCPU_NEW_NODE);
HIPCPU_CALL(GraphAddChildGraphNode, HIPCPU_NEW_NODE, hipcpu::Graph* child);
HIPCPU_CALL(GraphChildGraphNodeGetGraph, HIPCPU_NODE, hipcpu::Graph** child);
HIPCPU_CALL(GraphAddMemAllocNode, HIPCPU_NEW_NODE, HIPCPU_NAME(MemAllocNodeParams) * parameters);
HIPCPU_CALL(GraphAddMemFreeNode, HIPCPU_NEW_NODE, void* pointer);
HIPCPU_CALL(GraphDestroyNode, HIPCPU_NODE);
HIPCPU_CALL(GraphNodeGetType, HIPCPU_NODE, HIPCPU_NAME(GraphNodeType) * type);
HIPCPU_CALL(GraphNodeGetDependencies, HIPCPU_NODE, hipcpu::GraphNode** nodes, size_t* count);
HIPCPU_CALL(GraphNodeGetDependentNodes, HIPCPU_NODE, hipcpu::GraphNode** nodes, size_t* count);

// Executable graphs
HIPCPU_CALL(GraphInstantiate, hipcpu::ExecutableGraph** executable, HIPCPU_GRAPH,
            hipcpu::GraphNode** failedNode, char* log, size_t logBytes);
HIPCPU_CALL(GraphInstantiateWithFlags, hipcpu::ExecutableGraph** executable, HIPCPU_GRAPH,
            unsigned long long flags = 0);
HIPCPU_CALL(GraphLaunch, HIPCPU_EXECUTABLE, hipcpu::Stream* stream);
HIPCPU_CALL(GraphUpload, HIPCPU_EXECUTABLE, hipcpu::Stream* stream);
HIPCPU_CALL(GraphExecDestroy, HIPCPU_EXECUTABLE);
HIPCPU_CALL(GraphExecUpdate, HIPCPU_EXECUTABLE, HIPCPU_GRAPH, hipcpu::GraphNode** failedNode,
            HIPCPU_NAME(GraphExecUpdateResult) * result);
HIPCPU_CALL(GraphExecChildGraphNodeSetParams, HIPCPU_EXECUTABLE, HIPCPU_NODE, hipcpu::Graph* child);
HIPCPU_CALL(GraphNodeSetEnabled, HIPCPU_EXECUTABLE, HIPCPU_NODE, unsigned enabled);
HIPCPU_CALL(GraphNodeGetEnabled, HIPCPU_EXECUTABLE, HIPCPU_NODE, unsigned* enabled);

#ifdef __HIP_CPU_CUDA__
HIPCPU_WRAPPER cudaGraphInstantiate(cudaGraphExec_t* executable, HIPCPU_GRAPH,
                                    unsigned long long flags = 0) {
  return cudaGraphInstantiateWithFlags(executable, graph, flags);
}
HIPCPU_WRAPPER cudaGraphExecUpdate(HIPCPU_EXECUTABLE, HIPCPU_GRAPH,
                                   cudaGraphExecUpdateResultInfo* info) {
  info->errorFromNode = nullptr;
  return cudaGraphExecUpdate(executable, graph, &info->errorNode, &info->result);
}
HIPCPU_WRAPPER cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* state,
                                        unsigned long long* id = nullptr,
                                        cudaGraph_t* graph = nullptr,
                                        const cudaGraphNode_t** nodes = nullptr,
                                        size_t* count = nullptr) {
  return cudaStreamGetCaptureInfo_v2(stream, state, id, graph, nodes, count);
}
#else
HIPCPU_CALL(StreamGetCaptureInfo, hipcpu::Stream* stream, hipStreamCaptureStatus* state,
            unsigned long long* id);
#endif

#undef HIPCPU_NODE_CALLS
#undef HIPCPU_NEW_NODE
#undef HIPCPU_EXECUTABLE
#undef HIPCPU_NODE
#undef HIPCPU_GRAPH
