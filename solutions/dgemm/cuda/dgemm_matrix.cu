// c = a * b for row-major matrices, on the matrix units. As in dgemm_tuned, a block passes slices
// of a and b through shared memory, but here a whole warp multiplies at once: see matrix_tile.h.
#include <cuda_runtime.h>

#include "dgemm_driver.h"
#include "matrix_tile.h"

// A block computes kRows by kColumns elements, from slices of a and b that are kDepth deep. It is
// small enough for two to share a compute unit, so that one multiplies while the other waits.
constexpr int kRows = 128;
constexpr int kColumns = 64;
constexpr int kDepth = 16;
constexpr int kWarpsDown = 2;
constexpr int kWarpsAcross = 2;
constexpr int kThreads = MatrixTile::kLanes * kWarpsAcross * kWarpsDown;
constexpr int kSide = MatrixTile::kSide;
constexpr int kTilesDown = kRows / kWarpsDown / kSide;
constexpr int kTilesAcross = kColumns / kWarpsAcross / kSide;
constexpr int kStrideA = kDepth + MatrixTile::kPadding;
constexpr int kStrideB = kColumns + MatrixTile::kPadding;

struct alignas(16) Slices {
  double a[kRows][kStrideA];
  double b[kDepth][kStrideB];
};

// A thread's share of a slice, on its way from global to shared memory, in packs of kPack values.
template <int kHeight, int kWidth, int kPack>
struct Share {
  struct alignas(kPack * sizeof(double)) Pack {
    double values[kPack];
  };
  static constexpr int kPacksAcross = kWidth / kPack;
  static constexpr int kRowStep = kThreads / kPacksAcross;
  static constexpr int kPacks = kHeight / kRowStep;

  const int thread = threadIdx.x + MatrixTile::kLanes * (threadIdx.y + kWarpsAcross * threadIdx.z);
  const int x = thread % kPacksAcross * kPack;
  const int y = thread / kPacksAcross;
  Pack packs[kPacks];

  // Whatever lies past the matrix's edge counts as zero.
  __device__ void load(const double* matrix, int rows, int columns, int top, int left) {
    for (int i = 0; i < kPacks; ++i) {
      const int row = top + y + i * kRowStep;
      const int column = left + x;
      packs[i] = {};
      if (row < rows && column < columns) {
        packs[i] = *reinterpret_cast<const Pack*>(&matrix[row * columns + column]);
      }
    }
  }

  __device__ void store(double (&slice)[kHeight][kWidth + MatrixTile::kPadding]) const {
    for (int i = 0; i < kPacks; ++i) {
      for (int j = 0; j < kPack; ++j) slice[y + i * kRowStep][x + j] = packs[i].values[j];
    }
  }
};

// The 2 asks CUDA for two blocks on a multiprocessor, and HIP for two wavefronts on each of four
// SIMDs, which with blocks of four wavefronts is the same.
template <int kPack>
__global__ void __launch_bounds__(kThreads, 2)
    dgemm(int m, int n, int k, const double* __restrict__ a, const double* __restrict__ b,
          double* __restrict__ c) {
  __shared__ Slices slices;
  const int top = blockIdx.y * kRows;
  const int left = blockIdx.x * kColumns;
  const int warpTop = threadIdx.z * kTilesDown * kSide;
  const int warpLeft = threadIdx.y * kTilesAcross * kSide;
  MatrixTile tiles[kTilesDown][kTilesAcross] = {};
  Share<kRows, kDepth, kPack> ofA;
  Share<kDepth, kColumns, kPack> ofB;
  ofA.load(a, m, k, top, 0);
  ofB.load(b, k, n, 0, left);

  for (int start = 0; start < k; start += kDepth) {
    ofA.store(slices.a);
    ofB.store(slices.b);
    __syncthreads();  // The slices are complete, and the next ones can start on their way.
    ofA.load(a, m, k, top, start + kDepth);
    ofB.load(b, k, n, start + kDepth, left);
#pragma unroll MatrixTile::kUnroll
    for (int depth = 0; depth < kDepth; depth += MatrixTile::kDepth) {
      for (int i = 0; i < kTilesDown; ++i) {
        for (int j = 0; j < kTilesAcross; ++j) {
          tiles[i][j].addProduct(&slices.a[warpTop + i * kSide][depth], kStrideA,
                                 &slices.b[depth][warpLeft + j * kSide], kStrideB);
        }
      }
    }
    __syncthreads();  // Everyone has finished with them.
  }

#pragma unroll
  for (int i = 0; i < kTilesDown; ++i) {
#pragma unroll
    for (int j = 0; j < kTilesAcross; ++j) {
      for (int s = 0; s < MatrixTile::kSumsPerLane; ++s) {
        const int row = top + warpTop + i * kSide + MatrixTile::row(s);
        const int column = left + warpLeft + j * kSide + MatrixTile::column(s);
        if (row < m && column < n) c[row * n + column] = tiles[i][j].sums[s];
      }
    }
  }
}

void multiply(int m, int n, int k, const double* a, const double* b, double* c) {
  const dim3 blocks((n + kColumns - 1) / kColumns, (m + kRows - 1) / kRows);
  const dim3 threads(MatrixTile::kLanes, kWarpsAcross, kWarpsDown);
  // A load of 16 bytes must be aligned, so it needs rows of an even length.
  if (n % 2 == 0 && k % 2 == 0) {
    dgemm<2><<<blocks, threads>>>(m, n, k, a, b, c);
  } else {
    dgemm<1><<<blocks, threads>>>(m, n, k, a, b, c);
  }
  CHECK(cudaGetLastError());
}

int main(int argc, char** argv) {
  return harness::runDgemm(argc, argv, "dgemm_matrix", multiply, harness::Units::kMatrix);
}
