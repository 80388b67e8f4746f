#include "conformance.h"

__global__ void scale(int* data, int factor, int offset) { data[threadIdx.x] = data[threadIdx.x] * factor + offset; }
__global__ void addInto(int* to, const int* from) { to[threadIdx.x] += from[threadIdx.x]; }

void describe(const char* label, cudaGraph_t graph) {
  size_t count = 0, roots = 0;
  cudaGraphGetNodes(graph, nullptr, &count);
  cudaGraphGetRootNodes(graph, nullptr, &roots);
  std::vector<cudaGraphNode_t> nodes(count);
  cudaGraphGetNodes(graph, nodes.data(), &count);
  std::printf("%s: %zu roots, types", label, roots);
  for (const cudaGraphNode_t node : nodes) {
    cudaGraphNodeType type;
    cudaGraphNodeGetType(node, &type);
    std::printf(" %d", type);
  }
  std::printf("\n");
}

void run(const char* label, cudaGraphExec_t executable, cudaStream_t stream, const Array<int>& data) {
  CODE(cudaGraphLaunch(executable, stream));
  cudaStreamSynchronize(stream);
  std::printf("%s: %d %d %d\n", label, data[0], data[7], data[8]);
}

cudaGraph_t captureBranches(cudaStream_t first, cudaStream_t second, int* data, int factor) {
  cudaEvent_t fork, join;
  cudaEventCreate(&fork);
  cudaEventCreate(&join);
  cudaGraph_t graph;
  CODE(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
  cudaMemsetAsync(data + 8, 0, 32, first);
  cudaEventRecord(fork, first);
  cudaStreamWaitEvent(second, fork);
  scale<<<1, 8, 0, first>>>(data, factor, 1);
  scale<<<1, 8, 0, second>>>(data + 8, 1, 10);
  cudaStreamCaptureStatus state;
  cudaStreamIsCapturing(second, &state);
  std::printf("capturing: %d\n", state);
  cudaEventRecord(join, second);
  cudaStreamWaitEvent(first, join);
  addInto<<<1, 8, 0, first>>>(data, data + 8);
  cudaLaunchHostFunc(first, [](void* cell) { *static_cast<int*>(cell) += 1000; }, data);
  CODE(cudaStreamEndCapture(first, &graph));
  cudaEventDestroy(fork);
  cudaEventDestroy(join);
  return graph;
}

void capture(cudaStream_t first, cudaStream_t second) {
  const Array<int> data(16);
  const cudaGraph_t graph = captureBranches(first, second, data.data, 2);
  describe("captured", graph);
  cudaGraphExec_t executable;
  CODE(cudaGraphInstantiate(&executable, graph, 0));
  CODE(cudaGraphDestroy(graph));
  std::printf("before: %d\n", data[0]);
  run("once", executable, first, data);
  run("twice", executable, nullptr, data);
  cudaGraph_t other = captureBranches(first, second, data.data, 0);
  cudaGraphExecUpdateResultInfo info;
  CODE(cudaGraphExecUpdate(executable, other, &info));
  run("updated", executable, second, data);
  cudaGraphNode_t extra;
  cudaGraphAddEmptyNode(&extra, other, nullptr, 0);
  CODE(cudaGraphExecUpdate(executable, other, &info));
  std::printf("result %d\n", info.result);
  CODE(cudaGraphExecDestroy(executable));
  cudaGraphDestroy(other);
}

void spoiledCaptures(cudaStream_t first, cudaStream_t second) {
  const Array<int> data(16);
  cudaGraph_t graph;
  cudaEvent_t event;
  cudaEventCreate(&event);
  void* memory = nullptr;
  const auto begin = [&] { cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal); };
  CODE(cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal));
  CODE(cudaStreamEndCapture(first, &graph));
  begin();
  CODE(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
  CODE(cudaStreamSynchronize(first));
  CODE(cudaMemsetAsync(data.data, 0, 4, first));
  CODE(cudaStreamEndCapture(first, &graph));
  begin();
  CODE(cudaMalloc(&memory, 4));
  CODE(cudaStreamEndCapture(first, &graph));
  begin();
  CODE(cudaMemsetAsync(data.data, 0, 4, nullptr));
  CODE(cudaStreamEndCapture(first, &graph));
  begin();
  CODE(cudaDeviceSynchronize());
  CODE(cudaStreamEndCapture(first, &graph));
  begin();
  cudaEventRecord(event, first);
  CODE(cudaEventQuery(event));
  CODE(cudaStreamEndCapture(first, &graph));
  begin();
  cudaEventRecord(event, first);
  cudaStreamWaitEvent(second, event);
  scale<<<1, 8, 0, second>>>(data.data, 1, 1);
  CODE(cudaStreamEndCapture(first, &graph));
  CODE(cudaStreamBeginCapture(first, cudaStreamCaptureModeRelaxed));
  CODE(cudaMalloc(&memory, 4));
  CODE(cudaStreamEndCapture(first, &graph));
  describe("empty", graph);
  cudaGraphDestroy(graph);
  cudaFree(memory);
  cudaEventDestroy(event);
  cudaGetLastError();
}

void byHand(cudaStream_t stream) {
  const Array<int> data(16);
  int* device;
  cudaMalloc(&device, 64);
  cudaGraph_t graph, child, clone;
  cudaGraphNode_t fill, kernel, copy, inner, nested, found;
  CODE(cudaGraphCreate(&graph, 0));
  const cudaMemsetParams words{device, 0, 3, 4, 16, 1};
  CODE(cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &words));
  int factor = 5, offset = 1;
  void* arguments[] = {&device, &factor, &offset};
  cudaKernelNodeParams launch{reinterpret_cast<void*>(scale), dim3(1), dim3(8), 0, arguments, nullptr};
  CODE(cudaGraphAddKernelNode(&kernel, graph, &fill, 1, &launch));
  factor = 2;
  cudaGraphCreate(&child, 0);
  CODE(cudaGraphAddKernelNode(&inner, child, nullptr, 0, &launch));
  CODE(cudaGraphAddChildGraphNode(&nested, graph, &kernel, 1, child));
  CODE(cudaGraphAddMemcpyNode1D(&copy, graph, &nested, 1, data.data, device, 64, cudaMemcpyDefault));
  CODE(cudaGraphAddEmptyNode(&found, graph, &inner, 1));
  describe("by hand", graph);
  cudaKernelNodeParams stored;
  CODE(cudaGraphKernelNodeGetParams(kernel, &stored));
  std::printf("stored: %u threads, factor %d\n", stored.blockDim.x, *static_cast<int*>(stored.kernelParams[1]));

  cudaGraphExec_t executable;
  CODE(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  run("by hand", executable, stream, data);
  factor = 100;
  CODE(cudaGraphExecKernelNodeSetParams(executable, kernel, &launch));
  CODE(cudaGraphExecKernelNodeSetParams(executable, fill, &launch));
  run("changed", executable, stream, data);
  CODE(cudaGraphNodeSetEnabled(executable, kernel, 0));
  run("disabled", executable, stream, data);
  cudaGraphExecDestroy(executable);

  CODE(cudaGraphClone(&clone, graph));
  CODE(cudaGraphNodeFindInClone(&found, copy, clone));
  CODE(cudaGraphDestroyNode(found));
  describe("clone", clone);
  for (const cudaGraph_t each : {graph, child, clone}) cudaGraphDestroy(each);
  cudaFree(device);
}

void memoryInGraphs(cudaStream_t stream) {
  const Array<int> data(16);
  int* scratch;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  CODE(cudaMallocAsync(&scratch, 32, stream));
  cudaMemsetAsync(scratch, 0, 32, stream);
  scale<<<1, 8, 0, stream>>>(scratch, 1, 4);
  addInto<<<1, 8, 0, stream>>>(data.data, scratch);
  CODE(cudaFreeAsync(scratch, stream));
  CODE(cudaStreamEndCapture(stream, &graph));
  describe("with memory", graph);
  cudaGraphInstantiate(&executable, graph, 0);
  run("once", executable, stream, data);
  run("twice", executable, stream, data);
  cudaGraphExecDestroy(executable);
  cudaGraphDestroy(graph);
}

int main() {
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  capture(first, second);
  spoiledCaptures(first, second);
  byHand(first);
  memoryInGraphs(first);
}
