// c = a + b, with one thread for each element.
// TODO: on a GPU its numbers are right, and yet it has a serious bug. Find it.
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kBlockSize = 256;

__global__ void vectorAdd(int n, const float* a, const float* b, float* c) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float sum = i < n ? a[i] + b[i] : 0;
  c[i] = sum;
}

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int n = run.option("-n", 1 << 26, 1 << 16);
  const int repeats = run.option("-i", 10, 1);
  const std::vector<float> a = run.input<float>("a", n);
  const std::vector<float> b = run.input<float>("b", n);
  std::vector<float> c(n);

  const size_t bytes = n * sizeof(float);
  float* deviceA = nullptr;
  float* deviceB = nullptr;
  float* deviceC = nullptr;
  CHECK(hipMalloc(&deviceA, bytes));
  CHECK(hipMalloc(&deviceB, bytes));
  CHECK(hipMalloc(&deviceC, bytes));
  CHECK(hipMemcpy(deviceA, a.data(), bytes, hipMemcpyHostToDevice));
  CHECK(hipMemcpy(deviceB, b.data(), bytes, hipMemcpyHostToDevice));

  const int blocks = (n + kBlockSize - 1) / kBlockSize;
  const double seconds = harness::fastest(repeats, [&] {
    vectorAdd<<<blocks, kBlockSize>>>(n, deviceA, deviceB, deviceC);
    CHECK(hipGetLastError());
  });

  CHECK(hipMemcpy(c.data(), deviceC, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(deviceA));
  CHECK(hipFree(deviceB));
  CHECK(hipFree(deviceC));
  run.output("c", c);
  run.reportBandwidth("vectorAdd", 3.0 * bytes, seconds);
}
