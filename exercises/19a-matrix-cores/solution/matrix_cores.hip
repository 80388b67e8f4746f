// c = a * b for row-major matrices, on gfx90a. Each block is one wavefront.
#include <hip/hip_runtime.h>

#include "dgemm_driver.h"

constexpr int kLanes = 64;
constexpr int kSide = 16;  // A tile of c has kSide by kSide sums, four in each lane.
constexpr int kTiles = 2;  // A wavefront computes kTiles by kTiles tiles.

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
  Four sums[kTiles][kTiles] = {};
  for (int l = 0; l < k; l += 4) {
    double ofA[kTiles], ofB[kTiles];
    for (int i = 0; i < kTiles; ++i) {
      ofA[i] = at(a, m, k, top + i * kSide + x, l + y);
      ofB[i] = at(b, k, n, l + y, left + i * kSide + x);
    }
    for (int i = 0; i < kTiles; ++i) {
      for (int j = 0; j < kTiles; ++j) {
        sums[i][j] = __builtin_amdgcn_mfma_f64_16x16x4f64(ofA[i], ofB[j], sums[i][j], 0, 0, 0);
      }
    }
  }
  for (int i = 0; i < kTiles; ++i) {
    for (int j = 0; j < kTiles; ++j) {
      for (int s = 0; s < 4; ++s) {
        const int row = top + i * kSide + y + 4 * s;
        const int column = left + j * kSide + x;
        if (row < m && column < n) c[row * n + column] = sums[i][j][s];
      }
    }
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
