// c = a * b for row-major matrices, with one thread for each element of c.
#include <hip/hip_runtime.h>

#include "dgemm_driver.h"

constexpr int kTile = 16;

__global__ void dgemm(int m, int n, int k, const double* a, const double* b, double* c) {
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int column = blockIdx.x * kTile + x;
  const int row = blockIdx.y * kTile + y;
  if (row >= m || column >= n) return;
  double sum = 0;
  // TODO: a block reads the same values many times. Keep tiles of a and b in shared memory.
  for (int l = 0; l < k; ++l) sum += a[row * k + l] * b[l * n + column];
  c[row * n + column] = sum;
}

void multiply(int m, int n, int k, const double* a, const double* b, double* c) {
  const dim3 blocks((n + kTile - 1) / kTile, (m + kTile - 1) / kTile);
  dgemm<<<blocks, dim3(kTile, kTile)>>>(m, n, k, a, b, c);
  CHECK(hipGetLastError());
}

int main(int argc, char** argv) { return harness::runDgemm(argc, argv, "dgemm_tiled", multiply); }
