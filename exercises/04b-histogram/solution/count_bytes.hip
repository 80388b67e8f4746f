// Counts how often each value of a byte occurs.
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kBins = 256;
constexpr int kBlockSize = 256;
constexpr int kValuesPerThread = 64;

__global__ void histogram(int n, const unsigned char* x, unsigned* counts) {
  __shared__ unsigned blockCounts[kBins];
  for (int bin = threadIdx.x; bin < kBins; bin += blockDim.x) blockCounts[bin] = 0;
  __syncthreads();  // The counters are clear.

  const int stride = gridDim.x * blockDim.x;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
    atomicAdd(&blockCounts[x[i]], 1);
  }
  __syncthreads();  // Everyone has counted.

  for (int bin = threadIdx.x; bin < kBins; bin += blockDim.x) {
    atomicAdd(&counts[bin], blockCounts[bin]);
  }
}

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int n = run.option("-n", 1 << 26, 1 << 16);
  const int repeats = run.option("-i", 10, 1);
  const std::vector<unsigned char> x = run.input<unsigned char>("x", n);
  std::vector<unsigned> counts(kBins);

  const size_t countBytes = kBins * sizeof(unsigned);
  unsigned char* deviceX = nullptr;
  unsigned* deviceCounts = nullptr;
  CHECK(hipMalloc(&deviceX, n));
  CHECK(hipMalloc(&deviceCounts, countBytes));
  CHECK(hipMemcpy(deviceX, x.data(), n, hipMemcpyHostToDevice));

  const int valuesPerBlock = kBlockSize * kValuesPerThread;
  const int blocks = (n + valuesPerBlock - 1) / valuesPerBlock;
  const double seconds = harness::fastest(repeats, [&] {
    CHECK(hipMemset(deviceCounts, 0, countBytes));
    histogram<<<blocks, kBlockSize>>>(n, deviceX, deviceCounts);
    CHECK(hipGetLastError());
  });

  CHECK(hipMemcpy(counts.data(), deviceCounts, countBytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(deviceX));
  CHECK(hipFree(deviceCounts));
  run.output("counts", counts);
  run.reportBandwidth("histogram", n, seconds);
  int counted = 0;
  for (const unsigned count : counts) counted += count;
  std::printf("counted %d of %d values\n", counted, n);
}
