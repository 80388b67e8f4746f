// How bright is the sky?
#include <vector>

#include "survey.cuh"

// Each block counts in shared memory first, where atomics are cheap.
__global__ void countLevels(Image image, unsigned* counts) {
  extern __shared__ unsigned own[];
  for (int level = threadIdx.x; level < kLevels; level += blockDim.x) own[level] = 0;
  __syncthreads();
  for (int y = blockIdx.x; y < image.height; y += gridDim.x) {
    for (int x = threadIdx.x; x < image.width; x += blockDim.x) atomicAdd(&own[image.at(x, y)], 1);
  }
  __syncthreads();
  for (int level = threadIdx.x; level < kLevels; level += blockDim.x) {
    if (own[level] != 0) atomicAdd(&counts[level], own[level]);
  }
}

int levelAbove(Image image, double share) {
  constexpr int kBytes = kLevels * sizeof(unsigned);
  unsigned* deviceCounts = nullptr;
  CHECK(cudaMalloc(&deviceCounts, kBytes));
  CHECK(cudaMemset(deviceCounts, 0, kBytes));
  (void)cudaFuncSetAttribute(countLevels, cudaFuncAttributeMaxDynamicSharedMemorySize, kBytes);
  countLevels<<<(image.height + 31) / 32, 256, kBytes>>>(image, deviceCounts);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaGetLastError());
  std::vector<unsigned> counts(kLevels);
  CHECK(cudaMemcpy(counts.data(), deviceCounts, kBytes, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(deviceCounts));

  double missing = share * image.width * image.height;
  for (int level = 0; level < kLevels; ++level) {
    missing -= counts[level];
    if (missing <= 0) return level;
  }
  return kLevels - 1;
}
