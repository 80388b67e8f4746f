#include <cooperative_groups.h>

#include "conformance.h"

__global__ void waitForFlag(volatile int* flag) {
  while (*flag == 0) {
  }
  flag[1] = 7;
}
__global__ void __launch_bounds__(256) tiled(int* out) {
  __shared__ int tile[5000];
  tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  *out = tile[*out];
}
__global__ void nothing() {}
__global__ void otherNothing() {}
__global__ void rotate(int* a, int* b) {
  const auto grid = cooperative_groups::this_grid();
  const int i = grid.thread_rank(), n = grid.size();
  for (int sweep = 0; sweep < 6; ++sweep) {
    b[i] = a[(i + 77) % n] + a[i] % 5 + i;
    grid.sync();
    int* old = a;
    a = b, b = old;
  }
}
__global__ void lockPerThread(int* lock, volatile int* total) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
  *total = *total + 1;
  __threadfence();
  atomicExch(lock, 0);
}
__global__ void say(int value) { printf("kernel %d\n", value); }
__global__ void doubles(int& value) { value *= 2; }

void notReady() {
  cudaStream_t stream;
  cudaEvent_t event;
  int* flag;
  float milliseconds;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaEventCreate(&event);
  cudaMallocHost(&flag, 8);
  flag[0] = flag[1] = 0;
  waitForFlag<<<1, 1, 0, stream>>>(flag);
  cudaEventRecord(event, stream);
  CODE(cudaStreamQuery(stream));
  CODE(cudaGetLastError());
  CODE(cudaEventQuery(event));
  CODE(cudaGetLastError());
  CODE(cudaEventElapsedTime(&milliseconds, event, event));
  CODE(cudaGetLastError());
  CODE(cudaStreamQuery(nullptr));
  *static_cast<volatile int*>(flag) = 1;
  CODE(cudaEventSynchronize(event));
  std::printf("%d\n", flag[1]);
  unsigned flags = 0;
  CODE(cudaHostGetFlags(&flags, flag));
  int least, greatest;
  cudaDeviceGetStreamPriorityRange(&least, &greatest);
  std::printf("flags %u, priorities %d to %d\n", flags, least, greatest);
  cudaFreeHost(flag);
}

void ownedArguments() {
  const Array<int> data(2);
  int* device;
  int source = 21;
  cudaMalloc(&device, 4);
  cudaMemcpyAsync(device, &source, 4, cudaMemcpyHostToDevice, cudaStreamPerThread);
  source = 0;
  doubles<<<1, 1, 0, cudaStreamPerThread>>>(*device);
  cudaMemcpyAsync(data.data, device, 4, cudaMemcpyDefault, cudaStreamLegacy);
  say<<<1, 1>>>(1);
  std::printf("host\n");
  cudaDeviceSynchronize();
  std::printf("%d\n", data[0]);
  cudaFree(device);
}

void kernels() {
  cudaFuncAttributes attributes;
  int blocks = 0, grid = 0, block = 0, units = 0;
  CODE(cudaFuncGetAttributes(&attributes, tiled));
  std::printf("%zu %d %d\n", attributes.sharedSizeBytes, attributes.maxThreadsPerBlock, attributes.maxDynamicSharedSizeBytes);
  cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0);
  for (const int threads : {32, 96, 256, 1000, 1024, 1025}) {
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, threads, 0);
    std::printf("%d threads: %d blocks\n", threads, blocks);
  }
  CODE(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 32, 50000));
  std::printf("%d\n", blocks);
  CODE(cudaOccupancyMaxPotentialBlockSize(&grid, &block, nothing, 0, 700));
  std::printf("%d of %d\n", grid / units, block);
  CODE(cudaOccupancyMaxPotentialBlockSize(&grid, &block, tiled));
  std::printf("%d\n", block);
  CODE(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));
  CODE(cudaLaunchKernel(nothing, 1, 1, nullptr, 60000));
  CODE(cudaLaunchKernel(otherNothing, 1, 1, nullptr, 60000));
  CODE(cudaLaunchCooperativeKernel(nothing, 2 * units, 1024, nullptr));
  CODE(cudaLaunchCooperativeKernel(nothing, 2 * units + 1, 1024, nullptr));

  Array<int> a(20 * 96), b(20 * 96), cells(2);
  void* arguments[] = {&a.data, &b.data};
  CODE(cudaLaunchCooperativeKernel(reinterpret_cast<void*>(rotate), 20, 96, arguments));
  show("grid barriers", a);
  lockPerThread<<<4, 64>>>(cells.data, cells.data + 1);
  cudaDeviceSynchronize();
  std::printf("%d\n", cells[1]);
}

void pools() {
  cudaMemPool_t pool, current;
  cudaMemPoolProps properties{};
  CODE(cudaMemPoolCreate(&pool, &properties));
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {cudaMemLocationTypeDevice, 0};
  CODE(cudaMemPoolCreate(&pool, &properties));
  const auto showUse = [&] {
    std::uint64_t used, high, reserved;
    cudaStreamSynchronize(nullptr);
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used);
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &high);
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReservedMemCurrent, &reserved);
    std::printf("used %zu, at most %zu, reserves %d\n", used, high, reserved != 0);
  };
  char *first, *second;
  CODE(cudaMallocFromPoolAsync(&first, 4096, pool, nullptr));
  CODE(cudaDeviceSetMemPool(0, pool));
  CODE(cudaMallocAsync(&second, 8192, nullptr));
  CODE(cudaFreeAsync(first, nullptr));
  showUse();
  std::uint64_t threshold = UINT64_MAX;
  CODE(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold));
  CODE(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &threshold));
  CODE(cudaFreeAsync(second, nullptr));
  showUse();
  CODE(cudaMemPoolTrimTo(pool, 0));
  showUse();
  CODE(cudaMemPoolDestroy(pool));
  cudaDeviceGetMemPool(&current, 0);
  cudaDeviceGetDefaultMemPool(&pool, 0);
  std::printf("default again: %d\n", current == pool);
  CODE(cudaMemPoolDestroy(pool));
}

int main() {
  notReady();
  ownedArguments();
  kernels();
  pools();
}
