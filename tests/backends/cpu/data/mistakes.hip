// `mistakes NAME` makes one mistake. The line that must be reported is marked "expect NAME: ID".
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_runtime.h>

#include <vector>

__device__ int table[8];
int hostGlobal = 1;

__global__ void add(int* data, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] += 1;  // expect null: null-pointer; heap stack: host-memory-in-kernel; freed freedInStream: use-after-free; pastEnd beforeStart pastVariable: out-of-bounds; unwritten shortCopy copiedUnwritten: uninitialised-device-memory; otherStream graphBranches: missing-synchronisation; otherDevice: wrong-device
}
__global__ void readGlobal(int* data) { *data = hostGlobal; }  // expect global: host-memory-in-kernel
__global__ void count(int* total) {
  atomicAdd(total, 1);  // expect unwrittenTotal: uninitialised-device-memory
}
__global__ void wide(int* data) {
  *reinterpret_cast<long long*>(data + 1) = 1;  // expect misaligned: misaligned-access
}
__device__ float4 mixed(float4 v) {
  for (int i = 0; i < 9; ++i) v = make_float4(sinf(v.y), cosf(v.z), expf(v.w), tanf(v.x));
  return v;
}
__global__ void byValue(float4* data) {
  data[0] = mixed(mixed(data[threadIdx.x]));  // expect byValue: out-of-bounds
}
__global__ void noBarrier(int* data) {
  __shared__ int tile[128];
  tile[threadIdx.x] = threadIdx.x;  // expect noBarrier: shared-memory-race
  data[threadIdx.x] = tile[127 - threadIdx.x];
}
__global__ void noSecondBarrier(int* data) {
  __shared__ int tile[128];
  for (int round = 0; round < 2; ++round) {
    tile[threadIdx.x] = round;
    __syncthreads();
    data[threadIdx.x] = tile[0];  // expect noSecondBarrier: shared-memory-race
  }
}
__global__ void lockstep(int* data) {
  __shared__ volatile int partial[32];
  partial[threadIdx.x] = 1;
  __syncthreads();
  for (int step = 16; step > 0; step /= 2) {
    if (threadIdx.x < step) partial[threadIdx.x] += partial[threadIdx.x + step];  // expect lockstep: shared-memory-race
  }
  data[0] = partial[0];
}
__global__ void sameScalar(int* data) {
  __shared__ int winner;
  winner = threadIdx.x;  // expect sameScalar: shared-memory-race
  __syncthreads();
  data[threadIdx.x] = winner;
}
__global__ void halfTile(int* data) {
  __shared__ int tile[128];
  if (threadIdx.x < 64 || blockIdx.x == 0) tile[threadIdx.x] = 1;
  __syncthreads();
  data[threadIdx.x] = tile[threadIdx.x];  // expect halfTile: uninitialised-shared-memory
}
__global__ void smallTile() {
  __shared__ int tile[127];
  tile[threadIdx.x] = 1;  // expect smallTile: out-of-bounds
}
__global__ void dynamicTile() {
  extern __shared__ int elements[];
  elements[threadIdx.x] = 1;  // expect dynamicTile: out-of-bounds
}
__global__ void earlyReturn() {
  if (threadIdx.x >= 100) return;
  __syncthreads();  // expect earlyReturn: divergent-barrier
}
__global__ void twoBarriers() {
  if (threadIdx.x < 64) {
    __syncthreads();
  } else {
    __syncthreads();  // expect twoBarriers: divergent-barrier
  }
}
__global__ void asserts() { assert(threadIdx.x < 5); }  // expect asserts: assertion
__global__ void traps() { __builtin_trap(); }           // expect traps: trap
__global__ void divides(int* data) {
  data[0] = 7 / data[1];  // expect divides: crash
}
__global__ void neverLaunched() {}  // expect neverLaunched: missing-launch
__global__ void lostUpdate(int* sum) {
  sum[0] += threadIdx.x + 1;  // expect lostUpdate lostBetweenBlocks: global-memory-race
}
__global__ void lostInShared(int* out) {
  __shared__ int bins[2];
  if (threadIdx.x < 2) bins[threadIdx.x] = 0;
  __syncthreads();
  bins[threadIdx.x % 2]++;  // expect lostInShared: shared-memory-race
  __syncthreads();
  out[threadIdx.x] = bins[0];
}
__global__ void lostOnTwoLines(int* out) {
  __shared__ int bins[4];
  if (threadIdx.x < 4) bins[threadIdx.x] = 0;
  __syncthreads();
  bins[threadIdx.x % 4]++;  // expect lostOnTwoLines: shared-memory-race
  bins[(threadIdx.x + 1) % 4]++;
  __syncthreads();
  out[threadIdx.x] = bins[0];
}
__global__ void shiftInPlace(int* data) {
  data[threadIdx.x] = data[threadIdx.x + 1] + 1;  // expect shiftInPlace: global-memory-race
}
__global__ void oneIndex(int* data) {
  data[threadIdx.x] = blockIdx.x + 1;  // expect oneIndex: global-memory-race
}
__global__ void clearsLate(int* sum) {
  if (threadIdx.x == 0) *sum = 0;
  atomicAdd(sum, 1);  // expect clearsLate: global-memory-race
}
__global__ void readsTotalEarly(float* sum) {
  atomicAdd(sum, 1.0f);  // expect readsTotalEarly: global-memory-race
  sum[1 + threadIdx.x] = *sum;
}
__global__ void readsMaximumEarly(int* out) {
  __shared__ int most;
  if (threadIdx.x == 0) most = 0;
  __syncthreads();
  atomicMax(&most, threadIdx.x + 1);  // expect readsMaximumEarly: shared-memory-race
  out[threadIdx.x] = most;
}
__global__ void otherBlock(int* data) {
  data[blockIdx.x] = 1; __syncthreads(); data[2 + blockIdx.x] = data[0];  // expect otherBlock: global-memory-race
}
__global__ void store(int* data, int value) {
  *data = value;  // expect twoWriters overtakesCopy: missing-synchronisation
}
__global__ void byReference(const int& value, int* out) {
  *out = value;  // expect byReference: host-memory-in-kernel
}
struct Shape {
  __host__ __device__ virtual int sides() const { return 3; }
};
__global__ void virtualCall(const Shape* shape, int* out) {
  *out = shape->sides();  // expect copiedObject managedObject: host-code-in-kernel
}
__host__ __device__ int twice(int value) { return 2 * value; }
using Function = int (*)(int);
__global__ void callArgument(Function function, int* out) { *out = function(1); }
__global__ void callFromTable(const Function* table, int* out) {
  *out = table[0](1);  // expect functionTable: host-code-in-kernel
}
__global__ void pastNew(int* out) {
  int* values = new int[4]();
  *out = values[3 + blockDim.x];  // expect pastNew: out-of-bounds
  delete[] values;
}
__global__ void notCooperative() {
  cooperative_groups::this_grid().sync();  // expect notCooperative: missing-launch
}

#define MISTAKE(name) if (strcmp(argv[1], #name) == 0)

int main(int, char** argv) {
  constexpr int n = 128;
  constexpr size_t bytes = n * sizeof(int);
  std::vector<int> heap(n);
  int stack[n] = {};
  int *device, *fresh, *pinned, *managed, *variable;
  hipStream_t stream;
  hipStreamCreateWithFlags(&stream, hipStreamNonBlocking);
  hipMalloc(&device, bytes);
  hipMalloc(&fresh, bytes);
  hipHostMalloc(&pinned, bytes);
  hipMallocManaged(&managed, bytes);
  hipMemset(device, 0, bytes);
  hipGetSymbolAddress(reinterpret_cast<void**>(&variable), table);

  MISTAKE(null) add<<<1, n>>>(nullptr, n);
  MISTAKE(heap) add<<<1, n>>>(heap.data(), n);
  MISTAKE(stack) add<<<1, n>>>(stack, n);
  MISTAKE(global) readGlobal<<<1, 1>>>(device);
  MISTAKE(freed) hipFree(device), add<<<1, n>>>(device, n);
  MISTAKE(pastEnd) add<<<2, n>>>(device, n + 1);
  MISTAKE(beforeStart) add<<<1, n>>>(device - 1, n);
  MISTAKE(pastVariable) add<<<1, n>>>(variable, 9);
  MISTAKE(unwritten) add<<<1, n>>>(fresh, n);
  MISTAKE(unwrittenTotal) count<<<1, n>>>(fresh);
  MISTAKE(shortCopy) hipMemcpy(fresh, stack, n, hipMemcpyHostToDevice), add<<<1, n>>>(fresh, n);
  MISTAKE(copiedUnwritten) hipMemcpy(device, fresh, bytes, hipMemcpyDefault), add<<<1, n>>>(device, n);
  MISTAKE(otherStream) add<<<1, n, 0, stream>>>(device, n), add<<<1, n>>>(device, n);
  MISTAKE(otherDevice) hipSetDevice(1), add<<<1, n>>>(device, n);
  MISTAKE(misaligned) wide<<<1, 1>>>(device);
  MISTAKE(byValue) byValue<<<1, 33>>>(reinterpret_cast<float4*>(device));
  MISTAKE(noBarrier) noBarrier<<<1, n>>>(device);
  MISTAKE(noSecondBarrier) noSecondBarrier<<<1, n>>>(device);
  MISTAKE(lockstep) lockstep<<<1, 32>>>(device);
  MISTAKE(sameScalar) sameScalar<<<1, n>>>(device);
  MISTAKE(halfTile) halfTile<<<2, n>>>(device);
  MISTAKE(smallTile) smallTile<<<1, n>>>();
  MISTAKE(dynamicTile) dynamicTile<<<1, n, n>>>();
  MISTAKE(earlyReturn) earlyReturn<<<1, n>>>();
  MISTAKE(twoBarriers) twoBarriers<<<1, n>>>();
  MISTAKE(asserts) asserts<<<1, n>>>();
  MISTAKE(traps) traps<<<1, 1>>>();
  MISTAKE(divides) divides<<<1, 1>>>(device);
  MISTAKE(neverLaunched) neverLaunched();
  MISTAKE(lostUpdate) lostUpdate<<<1, n>>>(device);
  MISTAKE(lostBetweenBlocks) lostUpdate<<<n, 1>>>(device);
  MISTAKE(lostInShared) lostInShared<<<1, n>>>(device);
  MISTAKE(lostOnTwoLines) lostOnTwoLines<<<1, n>>>(device);
  MISTAKE(shiftInPlace) shiftInPlace<<<1, n - 1>>>(device);
  MISTAKE(oneIndex) oneIndex<<<2, n>>>(device);
  MISTAKE(clearsLate) clearsLate<<<1, n>>>(device);
  MISTAKE(readsTotalEarly) readsTotalEarly<<<1, 2>>>(reinterpret_cast<float*>(device));
  MISTAKE(readsMaximumEarly) readsMaximumEarly<<<1, n>>>(device);
  MISTAKE(otherBlock) otherBlock<<<2, 1>>>(device);
  MISTAKE(twoWriters) store<<<1, 1, 0, stream>>>(device, 1), store<<<1, 1>>>(device, 2);
  MISTAKE(overtakesCopy) hipMemcpyAsync(pinned, device, bytes, hipMemcpyDefault, stream), store<<<1, 1>>>(device, 2);
  MISTAKE(freedInStream) hipFreeAsync(device, stream), add<<<1, n, 0, stream>>>(device, n);
  MISTAKE(byReference) byReference<<<1, 1>>>(stack[0], device);
  MISTAKE(pastNew) pastNew<<<1, 1>>>(device);
  MISTAKE(notCooperative) notCooperative<<<2, n>>>();
  MISTAKE(functionArgument) callArgument<<<1, 1>>>(twice, device);  // expect functionArgument: host-code-in-kernel
  MISTAKE(managedObject) virtualCall<<<1, 1>>>(new (managed) Shape, device);
  MISTAKE(copiedObject) {
    const Shape shape;
    hipMemcpy(fresh, &shape, sizeof shape, hipMemcpyHostToDevice);
    virtualCall<<<1, 1>>>(reinterpret_cast<Shape*>(fresh), device);
  }
  MISTAKE(functionTable) {
    const Function table[] = {twice};
    hipMemcpy(fresh, table, sizeof table, hipMemcpyHostToDevice);
    callFromTable<<<1, 1>>>(reinterpret_cast<Function*>(fresh), device);
  }
  MISTAKE(graphBranches) {
    int count = n;
    void* arguments[] = {&device, &count};
    const hipKernelNodeParams launch{dim3(n), nullptr, reinterpret_cast<void*>(add), dim3(1), arguments, 0};
    hipGraph_t graph;
    hipGraphExec_t executable;
    hipGraphNode_t node;
    hipGraphCreate(&graph, 0);
    for (int i = 0; i < 2; ++i) hipGraphAddKernelNode(&node, graph, nullptr, 0, &launch);
    hipGraphInstantiateWithFlags(&executable, graph, 0);
    hipGraphLaunch(executable, stream);
  }

  MISTAKE(hostRead) return device[3];  // expect hostRead: device-memory-on-host
  MISTAKE(hostVariable) table[1] = 2;  // expect hostVariable: device-memory-on-host
  MISTAKE(hostMemset) memset(device, 0, 16);  // expect hostMemset: device-memory-on-host
  MISTAKE(hostWrite) fwrite(device, 4, n, stdout);  // expect hostWrite: device-memory-on-host
  MISTAKE(pastPinned) pinned[n] = 0;  // expect pastPinned: out-of-bounds
  MISTAKE(direction) hipMemcpy(stack, device, bytes, hipMemcpyHostToDevice);  // expect direction: copy-direction
  MISTAKE(longCopy) hipMemcpy(device + 1, stack, bytes, hipMemcpyHostToDevice);  // expect longCopy: copy-size
  MISTAKE(smallHost) hipMemcpy(stack + 1, device, bytes, hipMemcpyDeviceToHost);  // expect smallHost: copy-size
  MISTAKE(freeHost) hipFree(stack);  // expect freeHost: invalid-free
  MISTAKE(freeTwice) hipFree(device), hipFree(device);  // expect freeTwice: invalid-free
  MISTAKE(unwrittenResult) {
    hipMemcpy(heap.data(), fresh, bytes, hipMemcpyDeviceToHost);
    return heap[5];  // expect unwrittenResult: uninitialised-device-memory
  }
  MISTAKE(earlyPinned) {
    hipMemcpyAsync(pinned, device, bytes, hipMemcpyDeviceToHost, stream);
    hipStreamSynchronize(nullptr);
    return pinned[5];  // expect earlyPinned: missing-synchronisation
  }
  MISTAKE(earlyPageable) {
    hipMemcpyAsync(heap.data(), device, bytes, hipMemcpyDeviceToHost, stream);
    return heap[5];  // expect earlyPageable: missing-synchronisation
  }
  MISTAKE(earlyManaged) {
    add<<<1, n>>>(managed, n);
    return managed[5];  // expect earlyManaged: missing-synchronisation
  }
  MISTAKE(earlyReuse) {
    hipMemcpyAsync(device, pinned, bytes, hipMemcpyHostToDevice, stream);
    pinned[5] = 1;  // expect earlyReuse: missing-synchronisation
  }
  MISTAKE(earlyInput) {
    *managed = 1;
    byReference<<<1, 1>>>(*managed, device);
    *managed = 2;  // expect earlyInput: missing-synchronisation
  }
  MISTAKE(earlyCopy) {
    add<<<1, n, 0, stream>>>(device, n);
    hipMemcpy(stack, device, bytes, hipMemcpyDeviceToHost);  // expect earlyCopy: missing-synchronisation
  }
  hipFree(device);
  hipFree(managed);
  hipHostFree(pinned);
}
