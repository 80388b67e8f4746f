// y = a * x + y, with one thread for each element.
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kBlockSize = 256;

__global__ void saxpy(int n, float a, const float* x, float* y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = a * x[i] + y[i];
}

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int n = run.option("-n", 1 << 26, 1 << 16);
  const int repeats = run.option("-i", 10, 1);
  const float a = run.input<float>("a", 1)[0];
  const std::vector<float> x = run.input<float>("x", n);
  std::vector<float> y = run.input<float>("y", n);

  const size_t bytes = n * sizeof(float);
  float* deviceX = nullptr;
  float* deviceY = nullptr;
  CHECK(hipMalloc(&deviceX, bytes));
  CHECK(hipMalloc(&deviceY, bytes));
  CHECK(hipMemcpy(deviceX, x.data(), bytes, hipMemcpyHostToDevice));
  CHECK(hipMemcpy(deviceY, y.data(), bytes, hipMemcpyHostToDevice));

  // Round up, so that a last, partly filled block covers the end of the array.
  const int blocks = (n + kBlockSize - 1) / kBlockSize;
  const double seconds = harness::fastest(repeats, [&] {
    saxpy<<<blocks, kBlockSize>>>(n, a, deviceX, deviceY);
    CHECK(hipGetLastError());
  });

  CHECK(hipMemcpy(y.data(), deviceY, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(deviceX));
  CHECK(hipFree(deviceY));
  run.output("y", y);
  run.reportBandwidth("saxpy", 3.0 * bytes, seconds);
}
