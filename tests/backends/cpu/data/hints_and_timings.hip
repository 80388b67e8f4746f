#include <hip/hip_runtime.h>

constexpr int kPageInts = 1024;

__global__ void touch(int* pages) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  atomicAdd(&count, 1);
  if (threadIdx.x < 4) atomicAdd(&pages[threadIdx.x * kPageInts], 1);
}

int main() {
  int* pages;
  hipEvent_t start, stop;
  float milliseconds;
  hipMallocManaged(&pages, 4 * kPageInts * sizeof(int));
  hipEventCreate(&start);
  hipEventCreate(&stop);
  for (int page = 0; page < 4; ++page) pages[page * kPageInts] = 0;
  hipMemPrefetchAsync(pages, 3 * kPageInts * sizeof(int), 0, nullptr);
  hipEventRecord(start);
  touch<<<1, 64>>>(pages);  // One fault.
  hipEventRecord(stop);
  hipMemPrefetchAsync(pages, 2 * kPageInts * sizeof(int), hipCpuDeviceId, nullptr);
  hipDeviceSynchronize();
  for (int page = 0; page < 4; ++page) ++pages[page * kPageInts];  // Two more.
  hipEventElapsedTime(&milliseconds, start, stop);
  hipFree(pages);
}
