// The sum of an array.
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kBlockSize = 256;
constexpr int kMostBlocks = 4096;

// This thread's place in its wavefront.
__device__ int laneId() {
  // Threads fill wavefronts in order, and this block has one dimension.
  return threadIdx.x % warpSize;
}

// The value of the lane `offset` places further on.
__device__ double shuffleDown(double value, int offset) {
  // HIP's shuffle takes a double, and spans the wavefront whatever its width.
  return __shfl_down(value, offset);
}

// Lane 0 gets the sum over its wavefront.
__device__ double wavefrontSum(double value) {
  for (int offset = warpSize / 2; offset > 0; offset /= 2) {
    value += shuffleDown(value, offset);
  }
  return value;
}

__global__ void reduce(int n, const double* x, double* sum) {
  // warpSize is no constant expression, so leave room for the narrowest wavefronts.
  __shared__ double partials[kBlockSize / 32];
  const int lane = laneId();
  const int wavefront = threadIdx.x / warpSize;

  double value = 0;
  const int stride = gridDim.x * blockDim.x;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) value += x[i];
  value = wavefrontSum(value);
  if (lane == 0) partials[wavefront] = value;
  __syncthreads();

  if (wavefront == 0) {
    value = wavefrontSum(lane < kBlockSize / warpSize ? partials[lane] : 0);
    if (lane == 0) atomicAdd(sum, value);
  }
}

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int n = run.option("-n", 1 << 26, 1 << 14);
  const int repeats = run.option("-i", 10, 1);
  const std::vector<double> x = run.input<double>("x", n);

  const size_t bytes = n * sizeof(double);
  double* deviceX = nullptr;
  double* deviceSum = nullptr;
  CHECK(hipMalloc(&deviceX, bytes));
  CHECK(hipMalloc(&deviceSum, sizeof(double)));
  CHECK(hipMemcpy(deviceX, x.data(), bytes, hipMemcpyHostToDevice));

  // Few blocks, so that few atomics compete.
  const int needed = (n + kBlockSize - 1) / kBlockSize;
  const int blocks = needed < kMostBlocks ? needed : kMostBlocks;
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
  std::printf("sum %.15g\n", sum);
}
