// c = a * b for row-major matrices, on gfx90a. Each block is one wavefront.
#include <hip/hip_runtime.h>

#include "dgemm_driver.h"

constexpr int kLanes = 64;
constexpr int kSide = 16;  // A tile of c has kSide by kSide sums, four in each lane.
// TODO: in step 4, give a wavefront more than one tile.
constexpr int kTiles = 1;  // A wavefront computes kTiles by kTiles tiles.

// Four doubles in neighbouring registers. Index it like an array.
using Four = double __attribute__((vector_size(4 * sizeof(double))));

// An element of a matrix, or zero beyond its edges.
__device__ double at(const double* matrix, int rows, int columns, int row, int column) {
  return row < rows && column < columns ? matrix[row * columns + column] : 0;
}

__global__ void __launch_bounds__(kLanes)
    product(int m, int n, int k, const double* a, const double* b, double* c) {
  const int top = blockIdx.y * kTiles * kSide;
  const int left = blockIdx.x * kTiles * kSide;
  const int x = threadIdx.x % kSide;
  const int y = threadIdx.x / kSide;
  // TODO: each lane works alone here, on four rows of one column. Let the matrix core do it.
  Four sums = {};
  for (int l = 0; l < k; ++l) {
    const double ofB = at(b, k, n, l, left + x);
    for (int s = 0; s < 4; ++s) sums[s] += at(a, m, k, top + 4 * y + s, l) * ofB;
  }
  for (int s = 0; s < 4; ++s) {
    const int row = top + 4 * y + s;
    const int column = left + x;
    if (row < m && column < n) c[row * n + column] = sums[s];
  }
}

void multiply(int m, int n, int k, const double* a, const double* b, double* c) {
  const dim3 blocks((n - 1) / (kTiles * kSide) + 1, (m - 1) / (kTiles * kSide) + 1);
  product<<<blocks, kLanes>>>(m, n, k, a, b, c);
  CHECK(hipGetLastError());
}

int main(int argc, char** argv) {
  return harness::runDgemm(argc, argv, "product", multiply, harness::Units::kMatrix);
}
