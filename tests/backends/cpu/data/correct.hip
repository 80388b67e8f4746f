// Correct code that a careless check would report, and lanes that part and meet again.
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_runtime.h>

#include <algorithm>
#include <random>
#include <thread>
#include <vector>

using namespace std;

#define REQUIRE(...) \
  if (!(__VA_ARGS__)) printf("line %d: %s\n", __LINE__, #__VA_ARGS__), exit(1)

struct Padded {
  char tag;
  double value;
};
const float kWeights[] = {1, 2, 3};

__device__ unsigned long long everyone() { return ~0ULL >> (64 - warpSize); }
__device__ __noinline__ unsigned long long present() { return __ballot(1); }

__global__ void reconverge() {
  const int lane = __lane_id();
  const unsigned long long even = everyone() & 0x5555555555555555;
  if (lane % 2 == 0) assert(present() == even);
  assert(present() == everyone());
  if (lane % 2)
    assert(present() == even << 1);
  else
    assert(present() == even);
  for (int round = 0; round < 3; ++round) {
    assert(__all(1) && present() == everyone());
    if (lane == round) continue;
    if (lane < 8) assert(present() == (0xffU & ~(1U << round)));
  }
  int trips = 0;
#pragma unroll
  while (trips < lane % 4) {
    assert(__popcll(present()) == warpSize / 4 * (3 - trips));
    ++trips;
  }
  assert(__shfl_xor(trips, 1) == (lane ^ 1) % 4);
  namespace cg = cooperative_groups;
  assert(cg::tiled_partition<16>(cg::this_thread_block()).shfl(lane, 0) == lane / 16 * 16);
}

__global__ void harmless(Padded* out) {
  __shared__ int flag, counter;
  __shared__ char letters[100];
  __shared__ Padded records[100];
  const int i = threadIdx.x;
  flag = 1;
  if (i == 0) counter = 0;
  letters[i] = "ab"[i % 2];
  records[i].value = kWeights[i % 3] + min(i, 0) + std::max(flag, 0);
  __syncthreads();
  atomicAdd(&counter, letters[99 - i]);
  __syncthreads();
  out[i] = records[i];
  assert(counter == 50 * ('a' + 'b'));
  letters[i] = i;
  __builtin_amdgcn_wave_barrier();
  assert(letters[i ^ 1] == (i ^ 1));
  const float4 sum = make_float4(1, 2, 3, 4) * 2 + float4(1);
  assert(sum == make_float4(3, 5, 7, 9));
}

__global__ void stride(int* data, int first) { data[2 * threadIdx.x + first] += 1; }

__global__ void blockSums(const int* values, int* sums) {
  extern __shared__ int partial[];
  const int size = blockDim.x * blockDim.y * blockDim.z;
  const int i = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  const int block = blockIdx.x + gridDim.x * blockIdx.y;
  partial[i] = values[block * size + i];
  for (int step = 1; step < size; step *= 2) {
    __syncthreads();
    if (i % (2 * step) == 0 && i + step < size) partial[i] += partial[i + step];
  }
  if (i == 0) sums[block] = partial[0];
}

// Threads that share global memory in ways that a GPU orders, or that change nothing.
__global__ void ordered(int* data, int* flag, int* most, char* bytes) {
  int* own = data + blockIdx.x * blockDim.x;
  own[threadIdx.x] = threadIdx.x;
  __syncthreads();
  const int mirrored = own[blockDim.x - 1 - threadIdx.x];
  __syncthreads();
  own[threadIdx.x] = mirrored;
  __builtin_amdgcn_wave_barrier();
  assert(own[threadIdx.x ^ 1] == (mirrored ^ 1));
  *flag = 7;
  assert(*flag == 7);
  if (mirrored > *most) atomicMax(most, mirrored);
  bytes[threadIdx.x * gridDim.x + blockIdx.x] = 1;
}

__global__ void compareAndSwapLoops(int* global) {
  __shared__ int shared;
  if (threadIdx.x == 0) shared = 0;
  __syncthreads();
  for (int* place : {&shared, global}) {
    int seen = *place;
    for (int expected = -1; seen != expected;) {
      expected = seen;
      seen = atomicCAS(place, expected, expected + 2);
    }
  }
  __syncthreads();
  assert(shared == 2 * blockDim.x);
}

// The last block to finish adds up what the others wrote.
__global__ void lastBlockSums(int* parts, unsigned* finished, int* total) {
  __shared__ bool isLast;
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = blockIdx.x;
    __threadfence();
    isLast = atomicAdd(finished, 1) == gridDim.x - 1;
  }
  __syncthreads();
  if (isLast && threadIdx.x < gridDim.x) atomicAdd(total, parts[threadIdx.x]);
}

// One lane takes a lock that is a bit of the data, and the fence comes after it.
__global__ void lockBit(unsigned* node) {
  if (__shfl(threadIdx.x == 1 ? atomicOr(node, 0x100) : 0, 1) & 0x100) return;
  __threadfence();
  if (threadIdx.x == 5) *node = 0x107;
}

void sharedGlobalMemory() {
  int* memory;
  hipMallocManaged(&memory, 4096 * sizeof(int));
  fill_n(memory, 4096, 0);
  ordered<<<8, 128>>>(memory + 1024, memory, memory + 1, reinterpret_cast<char*>(memory + 2048));
  compareAndSwapLoops<<<8, 128>>>(memory + 2);
  lockBit<<<1, 32>>>(reinterpret_cast<unsigned*>(memory + 5));
  lastBlockSums<<<16, 64>>>(memory + 8, reinterpret_cast<unsigned*>(memory + 3), memory + 4);
  hipDeviceSynchronize();
  REQUIRE(memory[1] == 127 && memory[2] == 2048 && memory[4] == 120 && memory[5] == 0x107);
  hipFree(memory);
}

struct Shape {
  __device__ virtual int sides() const { return 3; }
  __device__ virtual ~Shape() {}
};
using Function = int (*)(int);
__device__ int twice(int value) { return 2 * value; }
__device__ int thrice(int value) { return 3 * value; }
__device__ Function deviceTwice = twice;

__global__ void construct(Shape** shape, Function* function) { *shape = new Shape, *function = thrice; }
__global__ void use(Shape** shape, Function first, Function second, int& result) {
  result = first(second((*shape)->sides())) + deviceTwice(1);
  delete *shape;
}

// The device's own addresses may pass through the host.
void deviceCode() {
  struct Cells {
    Shape* shape;
    Function function;
    int result;
  }* cells;
  hipMallocManaged(&cells, sizeof(Cells));
  Function fetched;
  hipMemcpyFromSymbol(&fetched, deviceTwice, sizeof fetched);
  construct<<<1, 1>>>(&cells->shape, &cells->function);
  hipDeviceSynchronize();
  use<<<1, 1>>>(&cells->shape, fetched, cells->function, cells->result);
  hipDeviceSynchronize();
  REQUIRE(cells->result == 20);
  hipFree(cells);
}

// As on a GPU, threads get a copy of an argument's bytes, and run none of its special members.
struct Counted {
  static inline int alive = 0;
  Counted() { ++alive; }
  Counted(const Counted& other) : value(other.value) { ++alive; }
  ~Counted() { --alive; }
  int value = 5;
};
__global__ void takesCounted(Counted counted, int* out) { atomicAdd(out, counted.value++); }
__global__ void setByte(char* byte) { *byte = 1; }
__global__ void addByte(const char* byte, int* out) { atomicAdd(out, *byte); }

void argumentsAndBytes() {
  int* out;
  hipMallocManaged(&out, 2 * sizeof(int));
  out[0] = out[1] = 0;
  takesCounted<<<4, 64>>>(Counted(), out);
  hipStream_t streams[2];
  char* bytes = reinterpret_cast<char*>(out + 1);
  for (int i = 0; i < 2; ++i) hipStreamCreate(&streams[i]), setByte<<<1, 1, 0, streams[i]>>>(bytes + i);
  for (int i = 0; i < 2; ++i) addByte<<<1, 1, 0, streams[i]>>>(bytes + i, out);
  hipDeviceSynchronize();
  REQUIRE(*out == 1282 && Counted::alive == 0);
  hipFree(out);
}

// Any shape of grid and block must give the sums that a plain loop gives.
void randomShapes(unsigned seed) {
  mt19937 random(seed);
  for (int trial = 0; trial < 30; ++trial) {
    const dim3 grid(1 + random() % 5, 1 + random() % 3);
    const dim3 block(1 + random() % 32, 1 + random() % 8, 1 + random() % 4);
    const int size = block.x * block.y * block.z, blocks = grid.x * grid.y;
    int *values, *sums;
    hipMallocManaged(&values, size * blocks * sizeof(int));
    hipMallocManaged(&sums, blocks * sizeof(int));
    generate_n(values, size * blocks, [&] { return random() % 1000; });
    hipLaunchKernelGGL(blockSums, grid, block, size * sizeof(int), 0, values, sums);
    hipDeviceSynchronize();
    for (int i = 0; i < size * blocks; ++i) sums[i / size] -= values[i];
    REQUIRE(count(sums, sums + blocks, 0) == blocks);
    hipFree(values), hipFree(sums);
  }
}

void interleavedStreams() {
  hipStream_t streams[2];
  int *device, *pinned;
  hipMalloc(&device, 256), hipHostMalloc(&pinned, 256);
  hipMemset(device, 0, 256);
  for (int i = 0; i < 2; ++i) hipStreamCreate(&streams[i]);
  // More launches than the runtime has epochs for.
  for (int i = 0; i < 70000; ++i) stride<<<1, 2, 0, streams[i % 2]>>>(device, i % 2);
  hipMemcpyAsync(pinned, device, 8, hipMemcpyDeviceToHost, streams[0] = nullptr);
  hipStreamSynchronize(nullptr);
  hipMemcpyAsync(pinned + 2, device + 2, 8, hipMemcpyDeviceToHost, streams[1]);
  REQUIRE(pinned[0] == 35000 && pinned[1] == 35000);
  hipFree(device), hipHostFree(pinned);
}

int main() {
  reconverge<<<2, 128>>>();
  Padded* records;
  vector<Padded> host(101);
  hipMalloc(&records, 101 * sizeof(Padded));
  harmless<<<3, 100>>>(records);
  hipMemcpy(host.data(), records, 101 * sizeof(Padded), hipMemcpyDeviceToHost);
  REQUIRE(host[98].value == 4);
  hipFree(records);
  thread other(randomShapes, 1);
  randomShapes(2);
  other.join();
  interleavedStreams();
  sharedGlobalMemory();
  deviceCode();
  argumentsAndBytes();
  REQUIRE(hipGetLastError() == hipSuccess);
  puts("correct");
}
