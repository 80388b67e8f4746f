// Counts how often each value of a byte occurs.
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kBins = 256;
constexpr int kBlockSize = 256;

__global__ void histogram(int n, const unsigned char* x, unsigned* counts) {
  // TODO: lose no counts, and let few updates go to global memory.
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) counts[x[i]] += 1;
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

  const int blocks = (n + kBlockSize - 1) / kBlockSize;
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
