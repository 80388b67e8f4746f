// b[n][m] is the transpose of a[m][n].
#include <hip/hip_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kTile = 64;
constexpr int kBlockRows = 8;

__global__ void transpose(int m, int n, const float* a, float* b) {
  // TODO: read a along its rows, and write b along its rows too.
  const int column = blockIdx.x * kTile + threadIdx.x;
  const int row = blockIdx.y * kBlockRows + threadIdx.y;
  if (row < m && column < n) b[column * m + row] = a[row * n + column];
}

int main(int argc, char** argv) {
  harness::Run run(argc, argv);
  const int m = run.option("-m", 8192, 256);
  const int n = run.option("-n", 8192, 256);
  const int repeats = run.option("-i", 10, 1);
  const std::vector<float> a = run.input<float>("a", static_cast<size_t>(m) * n);
  std::vector<float> b(a.size());

  const size_t bytes = a.size() * sizeof(float);
  float* deviceA = nullptr;
  float* deviceB = nullptr;
  CHECK(hipMalloc(&deviceA, bytes));
  CHECK(hipMalloc(&deviceB, bytes));
  CHECK(hipMemcpy(deviceA, a.data(), bytes, hipMemcpyHostToDevice));

  const dim3 blocks((n + kTile - 1) / kTile, (m + kBlockRows - 1) / kBlockRows);
  const double seconds = harness::fastest(repeats, [&] {
    transpose<<<blocks, dim3(kTile, kBlockRows)>>>(m, n, deviceA, deviceB);
    CHECK(hipGetLastError());
  });

  CHECK(hipMemcpy(b.data(), deviceB, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(deviceA));
  CHECK(hipFree(deviceB));
  run.output("b", b);
  run.reportBandwidth("transpose", 2.0 * bytes, seconds);
}
