// Counts how often each value of a byte occurs. Step 2 of 2: each block counts in shared memory,
// and adds to the global counters only once, at its end.
#include <cuda_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kBins = 256;
constexpr int kBlockSize = 256;
constexpr int kMostBlocks = 8192;

// One load fetches all the values of a chunk.
constexpr int kChunkSize = 16;
struct alignas(kChunkSize) Chunk {
  unsigned char values[kChunkSize];
};

__global__ void histogram(int n, const unsigned char* x, unsigned* counts) {
  __shared__ unsigned blockCounts[kBins];
  for (int bin = threadIdx.x; bin < kBins; bin += kBlockSize) blockCounts[bin] = 0;
  __syncthreads();  // The counters are clear.

  const int first = blockIdx.x * kBlockSize + threadIdx.x;
  const int chunks = n / kChunkSize;
  for (int i = first; i < chunks; i += gridDim.x * kBlockSize) {
    const Chunk chunk = reinterpret_cast<const Chunk*>(x)[i];
    for (const unsigned char value : chunk.values) atomicAdd(&blockCounts[value], 1);
  }
  const int leftOver = chunks * kChunkSize + first;
  if (leftOver < n) atomicAdd(&blockCounts[x[leftOver]], 1);
  __syncthreads();  // Everyone has counted.

  for (int bin = threadIdx.x; bin < kBins; bin += kBlockSize) {
    atomicAdd(&counts[bin], blockCounts[bin]);
  }
}

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int n = run.option("-n", 1 << 28, 1 << 16);
  const int repeats = run.option("-i", 10, 1);
  const std::vector<unsigned char> x = run.input<unsigned char>("x", n);
  std::vector<unsigned> counts(kBins);

  const size_t countBytes = kBins * sizeof(unsigned);
  unsigned char* deviceX = nullptr;
  unsigned* deviceCounts = nullptr;
  CHECK(cudaMalloc(&deviceX, n));
  CHECK(cudaMalloc(&deviceCounts, countBytes));
  CHECK(cudaMemcpy(deviceX, x.data(), n, cudaMemcpyHostToDevice));

  // Few blocks, so that few global atomics compete.
  const int needed = n / (kBlockSize * kChunkSize) + 1;
  const int blocks = needed < kMostBlocks ? needed : kMostBlocks;
  const double seconds = harness::fastest(repeats, [&] {
    CHECK(cudaMemset(deviceCounts, 0, countBytes));
    histogram<<<blocks, kBlockSize>>>(n, deviceX, deviceCounts);
    CHECK(cudaGetLastError());
  });

  CHECK(cudaMemcpy(counts.data(), deviceCounts, countBytes, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(deviceX));
  CHECK(cudaFree(deviceCounts));
  run.output("counts", counts);
  run.reportBandwidth("histogram", n, seconds);
}
