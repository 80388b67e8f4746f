// c = a + b, with one thread for each element.
// TODO: this program reports a fine speed, and computes nothing. Check the three copies.
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kBlockSize = 2048;

__global__ void vectorAdd(int n, const float* a, const float* b, float* c) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  // The last block has spare threads unless n is a multiple of the block size.
  if (i < n) c[i] = a[i] + b[i];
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
  hipMemcpy(deviceA, a.data(), bytes, hipMemcpyHostToDevice);
  hipMemcpy(deviceB, b.data(), bytes, hipMemcpyHostToDevice);

  const int blocks = (n + kBlockSize - 1) / kBlockSize;
  const double seconds = harness::fastest(repeats, [&] {
    vectorAdd<<<blocks, kBlockSize>>>(n, deviceA, deviceB, deviceC);
    // TODO: a launch returns nothing. Ask whether it was refused, and mend what you find.
  });

  hipMemcpy(c.data(), deviceC, bytes, hipMemcpyDeviceToHost);
  CHECK(hipFree(deviceA));
  CHECK(hipFree(deviceB));
  CHECK(hipFree(deviceC));
  run.output("c", c);
  run.reportBandwidth("vectorAdd", 3.0 * bytes, seconds);
}
