// What a kernel may do beyond arithmetic. The expected values follow from the language alone.
#include <hip/hip_runtime.h>
#include <hip/hip_cooperative_groups.h>

#include "expect.h"

__device__ int counter = 5;
__device__ int* toCounter = &counter;
__constant__ short table[3];
__managed__ double total = 0.5;

void variables() {
  const short values[] = {1, 20, 300};
  hipMemcpyToSymbol(HIP_SYMBOL(table), values, sizeof values);
  total += 1;
  onDevice(1, 3, [] __device__(int i) {
    atomicAdd(toCounter, table[i]);
    atomicAdd(&total, table[2]);
  });
  int result = 0;
  hipMemcpyFromSymbol(&result, HIP_SYMBOL(counter), sizeof result);
  EXPECT(result == 326 && total == 901.5);
}

__global__ void coordinates(u32* out) {
  const u32 thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  const u32 block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
  out[block * 105 + thread] = block * 105 + thread + gridDim.z * blockDim.z;
}

__global__ void reverse(int* data) {
  extern __shared__ int dynamic[];
  __shared__ char fixed[130];
  dynamic[threadIdx.x] = threadIdx.x;
  fixed[threadIdx.x] = -int(threadIdx.x % 100);
  __syncthreads();
  int own[2] = {7, 8};
  // One flat load reaches LDS, scratch and global memory.
  int* volatile any = threadIdx.x % 3 == 0 ? &dynamic[129 - threadIdx.x] : threadIdx.x % 3 == 1 ? &own[1] : &data[130];
  data[threadIdx.x] = *any + fixed[129 - threadIdx.x] + __syncthreads_count(threadIdx.x % 2);
}

void memory() {
  Managed<u32> out(24 * 105);
  coordinates<<<dim3(2, 3, 4), dim3(7, 5, 3)>>>(out);
  Managed<int> data(131);
  data[130] = 1000;
  reverse<<<1, 130, 130 * sizeof(int)>>>(data);
  hipDeviceSynchronize();
  for (int i = 0; i < 24 * 105; ++i) EXPECT(out[i] == i + 12, i);
  for (int i = 0; i < 130; ++i)
    EXPECT(data[i] == (i % 3 == 0 ? 129 - i : i % 3 == 1 ? 8 : 1000) - (129 - i) % 100 + 65, i);
}

template <typename T>
__device__ void update(T* cells, int i) {
  atomicAdd(&cells[0], T(i));
  atomicMax(&cells[1], T(i * 7 % 100));
  atomicMin(&cells[2], T(i + 3));
  if constexpr (std::is_integral_v<T>) {
    atomicOr(&cells[3], T(1) << i % 20);
    atomicXor(&cells[4], T(i * i));
    for (T seen = 0, old = 1; old != seen;) seen = atomicCAS(&cells[5], old = seen, T(seen + 2));
  }
}

template <typename T>
void atomics() {
  Managed<T> cells(12);
  T* global = cells;
  global[2] = 50;
  onDevice(1, 200, [=] __device__(int i) {
    __shared__ T shared[6];
    if (i < 6) shared[i] = global[i];
    __syncthreads();
    update(global, i);
    update(shared, i);
    __syncthreads();
    if (i < 6) global[6 + i] = shared[i];
  });
  int squares = 0;
  for (int i = 0; i < 200; ++i) squares ^= i * i;
  const int wanted[] = {19900, 99, 3, 0xfffff, squares, 400};
  for (int i = 0; i < 12; ++i) EXPECT(global[i] == wanted[i % 6] || (!std::is_integral_v<T> && i % 6 > 2), i);
}

void lanes() {
  Managed<u64> results(6 * 64);
  u64* out = results;
  onDevice(1, 64, [=] __device__(int i) {
    out[i] = __shfl(i * 3, 63 - i);
    out[64 + i] = __shfl_up(i, 2, 16);
    out[128 + i] = __shfl_xor(i * 0.5, 33) * 2;
    if (i % 3 == 0) out[192 + i] = __ballot(i % 2);
    out[256 + i] = __lane_id() + 100 * __all(i < 64) + 1000 * __any(i == 64);
  });
  for (int i = 0; i < 64; ++i) {
    EXPECT(out[i] == 3 * (63 - i) && out[64 + i] == (i % 16 < 2 ? i : i - 2), i);
    EXPECT(out[128 + i] == (i ^ 33) && out[256 + i] == i + 100, i);
    EXPECT(out[192 + i] == (i % 3 == 0 ? 0x8208208208208208 : 0), i);
  }
}

struct Shape {
  __device__ virtual int sides() const { return 0; }
};
struct Square : Shape {
  __device__ int sides() const override { return 4; }
};
__device__ __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

void callsAndHeap() {
  Managed<int> results(70);
  int* out = results;
  onDevice(1, 70, [=] __device__(int i) {
    Shape* shape = i % 2 ? new Square : new Shape;
    int* volatile block = static_cast<int*>(malloc(i == 3 ? 100000 : 4 * (i + 1)));
    block[i] = fibonacci(i % 8);
    out[i] = block[i] + 100 * shape->sides();
    free(block);
    delete shape;
  });
  const int numbers[] = {0, 1, 1, 2, 3, 5, 8, 13};
  for (int i = 0; i < 70; ++i) EXPECT(out[i] == numbers[i % 8] + 400 * (i % 2), i);
}

__global__ void rotate(int* ring) {
  for (int step = 0; step < 3; ++step) {
    // Clang 22 moves a load that is the same for all lanes past the barrier.
    const int next = ring[(blockIdx.x + 1 + threadIdx.x) % gridDim.x];
    cooperative_groups::this_grid().sync();
    if (threadIdx.x == 0) ring[blockIdx.x] = next;
    cooperative_groups::this_grid().sync();
  }
}

void waiting() {
  Managed<int> cells(20);
  int* ring = cells;
  for (int i = 0; i < 20; ++i) ring[i] = i;
  void* arguments[] = {&ring};
  hipLaunchCooperativeKernel(rotate, dim3(20), dim3(128), arguments, 0, nullptr);
  hipDeviceSynchronize();
  for (int i = 0; i < 20; ++i) EXPECT(ring[i] == (i + 3) % 20, i);

  // Each wavefront waits for the one after it, in its own block or the next.
  ring[0] = 15;
  onDevice(8, 128, [=] __device__(int i) {
    while (atomicAdd(ring, 0) != i / 64) {}
    if (i % 64 == 0) atomicSub(ring, 1);
  });
  EXPECT(ring[0] == -1);
}

int main() {
  variables();
  memory();
  atomics<u32>();
  atomics<u64>();
  atomics<double>();
  lanes();
  callsAndHeap();
  waiting();
  onDevice(1, 3, [] __device__(int i) {
    if (i > 0) printf("%d %-7s|%*.2f %llx %c%%\n", -i, "a rather long text that needs several packets to arrive" + 50, 6, i / 4.0, 1ULL << 40, 'a' + i);
  });
  return done();
}
