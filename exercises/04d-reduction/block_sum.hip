// The sum of an array.
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kBlockSize = 256;

__global__ void reduce(int n, const double* x, double* sum) {
  // TODO: add up the block's values first, so that only one thread of it needs an atomic.
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(sum, x[i]);
}

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int n = run.option("-n", 1 << 20, 1 << 14);
  const int repeats = run.option("-i", 10, 1);
  const std::vector<double> x = run.input<double>("x", n);

  const size_t bytes = n * sizeof(double);
  double* deviceX = nullptr;
  double* deviceSum = nullptr;
  CHECK(hipMalloc(&deviceX, bytes));
  CHECK(hipMalloc(&deviceSum, sizeof(double)));
  CHECK(hipMemcpy(deviceX, x.data(), bytes, hipMemcpyHostToDevice));

  const int blocks = (n + kBlockSize - 1) / kBlockSize;
  const double seconds = harness::fastest(repeats, [&] {
    CHECK(hipMemset(deviceSum, 0, sizeof(double)));
    reduce<<<blocks, kBlockSize>>>(n, deviceX, deviceSum);
    CHECK(hipGetLastError());
  });

  double sum = 0;
  CHECK(hipMemcpy(&sum, deviceSum, sizeof(double), hipMemcpyDeviceToHost));
  CHECK(hipFree(deviceX));
  CHECK(hipFree(deviceSum));
  run.output("sum", &sum, 1);
  run.reportBandwidth("reduction", bytes, seconds);
  std::printf("sum %.17g\n", sum);
}
