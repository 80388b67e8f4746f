// How bright is the sky?
#include <vector>

#include "survey.cuh"

constexpr int kPart = kLevels / 2;  // The counters of so many levels fit in 64 KiB.

// Each block counts one part of the levels in shared memory first, where atomics are cheap.
__global__ void countLevels(Image image, unsigned* counts) {
  __shared__ unsigned own[kPart];
  const int lowest = blockIdx.y * kPart;
  for (int level = threadIdx.x; level < kPart; level += blockDim.x) own[level] = 0;
  __syncthreads();
  for (int y = blockIdx.x; y < image.height; y += gridDim.x) {
    for (int x = threadIdx.x; x < image.width; x += blockDim.x) {
      const int level = image.at(x, y) - lowest;
      if (level >= 0 && level < kPart) atomicAdd(&own[level], 1);
    }
  }
  __syncthreads();
  for (int level = threadIdx.x; level < kPart; level += blockDim.x) {
    if (own[level] != 0) atomicAdd(&counts[lowest + level], own[level]);
  }
}

int levelAbove(Image image, double share) {
  constexpr int kBytes = kLevels * sizeof(unsigned);
  unsigned* deviceCounts = nullptr;
  CHECK(hipMalloc(&deviceCounts, kBytes));
  CHECK(hipMemset(deviceCounts, 0, kBytes));
  countLevels<<<dim3((image.height + 31) / 32, kLevels / kPart), 256>>>(image, deviceCounts);
  CHECK(hipGetLastError());
  std::vector<unsigned> counts(kLevels);
  CHECK(hipMemcpy(counts.data(), deviceCounts, kBytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(deviceCounts));

  double missing = share * image.width * image.height;
  for (int level = 0; level < kLevels; ++level) {
    missing -= counts[level];
    if (missing <= 0) return level;
  }
  return kLevels - 1;
}
