// CUB's histogram, with the input and the timing of the histogram solutions, for speed.py.
#include <cuda_runtime.h>

#include <cub/device/device_histogram.cuh>
#include <vector>

#include "harness.h"

constexpr int kBins = 256;

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int n = run.option("-n", 1 << 28);
  const int repeats = run.option("-i", 10);
  const std::vector<unsigned char> x = run.input<unsigned char>("x", n);
  std::vector<unsigned> counts(kBins);

  const size_t countBytes = kBins * sizeof(unsigned);
  unsigned char* deviceX = nullptr;
  unsigned* deviceCounts = nullptr;
  CHECK(cudaMalloc(&deviceX, n));
  CHECK(cudaMalloc(&deviceCounts, countBytes));
  CHECK(cudaMemcpy(deviceX, x.data(), n, cudaMemcpyHostToDevice));

  void* scratch = nullptr;
  size_t scratchBytes = 0;
  const auto histogram = [&] {
    CHECK(cub::DeviceHistogram::HistogramEven(scratch, scratchBytes, deviceX, deviceCounts,
                                              kBins + 1, 0, kBins, n));
  };
  histogram();  // Without scratch memory, CUB only says how much it needs.
  CHECK(cudaMalloc(&scratch, scratchBytes));
  const double seconds = harness::fastest(repeats, histogram);

  CHECK(cudaMemcpy(counts.data(), deviceCounts, countBytes, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(scratch));
  CHECK(cudaFree(deviceX));
  CHECK(cudaFree(deviceCounts));
  run.output("counts", counts);
  run.reportBandwidth("histogram", n, seconds);
}
