// b[n][m] is the transpose of a[m][n]. Step 3 of 3: one spare element in each row of the tile
// spreads its columns over all the banks of shared memory.
#include <cuda_runtime.h>

#include <vector>

#include "harness.h"

constexpr int kTile = 64;
constexpr int kBlockRows = 8;

__global__ void transpose(int m, int n, const float* a, float* b) {
  __shared__ float tile[kTile][kTile + 1];
  const int top = blockIdx.y * kTile;
  const int left = blockIdx.x * kTile;
  const int x = threadIdx.x;
  for (int step = 0; step < kTile; step += kBlockRows) {
    const int y = step + threadIdx.y;
    tile[y][x] = top + y < m && left + x < n ? a[(top + y) * n + left + x] : 0;
  }
  __syncthreads();
  for (int step = 0; step < kTile; step += kBlockRows) {
    const int y = step + threadIdx.y;
    if (left + y < n && top + x < m) b[(left + y) * m + top + x] = tile[x][y];
  }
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
  CHECK(cudaMalloc(&deviceA, bytes));
  CHECK(cudaMalloc(&deviceB, bytes));
  CHECK(cudaMemcpy(deviceA, a.data(), bytes, cudaMemcpyHostToDevice));

  const dim3 blocks((n + kTile - 1) / kTile, (m + kTile - 1) / kTile);
  const double seconds = harness::fastest(repeats, [&] {
    transpose<<<blocks, dim3(kTile, kBlockRows)>>>(m, n, deviceA, deviceB);
    CHECK(cudaGetLastError());
  });

  CHECK(cudaMemcpy(b.data(), deviceB, bytes, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(deviceA));
  CHECK(cudaFree(deviceB));
  run.output("b", b);
  run.reportBandwidth("transpose", 2.0 * bytes, seconds);
}
