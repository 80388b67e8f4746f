// c = a * b for row-major matrices. Step 2 of 4: tiles in shared memory. A block loads each value
// once, and kTile of its threads use it.
// TODO: find what keeps this kernel below its roof, and mend it.
#include <hip/hip_runtime.h>

#include "dgemm_driver.h"

constexpr int kTile = 16;

__global__ void dgemm(int m, int n, int k, const double* a, const double* b, double* c) {
  __shared__ double aTile[kTile][kTile];
  __shared__ double bTile[kTile][kTile];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int column = blockIdx.x * kTile + x;
  const int row = blockIdx.y * kTile + y;
  double sum = 0;
  for (int start = 0; start < k; start += kTile) {
    // Zeros fill what lies outside of the matrices.
    aTile[x][y] = row < m && start + x < k ? a[row * k + start + x] : 0;
    bTile[x][y] = start + y < k && column < n ? b[(start + y) * n + column] : 0;
    __syncthreads();  // The tiles are complete.
    for (int l = 0; l < kTile; ++l) sum += aTile[l][y] * bTile[x][l];
    __syncthreads();  // Everyone has read them.
  }
  if (row < m && column < n) c[row * n + column] = sum;
}

void multiply(int m, int n, int k, const double* a, const double* b, double* c) {
  const dim3 blocks((n + kTile - 1) / kTile, (m + kTile - 1) / kTile);
  dgemm<<<blocks, dim3(kTile, kTile)>>>(m, n, k, a, b, c);
  CHECK(hipGetLastError());
}

int main(int argc, char** argv) { return harness::runDgemm(argc, argv, "dgemm_tiled", multiply); }
