// c = a * b for row-major matrices. Step 3 of 4: tiles in registers. A thread computes 8 by 8
// elements, so 16 reads of shared memory feed 64 multiply-adds, while the next slices load.
#include <hip/hip_runtime.h>

#include "dgemm_driver.h"

// A block computes kRows by kColumns elements, from slices of a and b that are kDepth deep.
constexpr int kRows = 128;
constexpr int kColumns = 128;
#ifdef __HIP_PLATFORM_AMD__
constexpr int kDepth = 8;  // Leaves room for a second block in a compute unit's 64 KiB of LDS.
#else
constexpr int kDepth = 16;
#endif
constexpr int kPatch = 8;
constexpr int kThreadRows = kRows / kPatch;
constexpr int kThreadColumns = kColumns / kPatch;
constexpr int kThreads = kThreadRows * kThreadColumns;

// The slice of a is transposed. Padding spreads the writes to it over the banks.
struct alignas(16) Slices {
  double a[kDepth][kRows + 2];
  double b[kDepth][kColumns];
};

// A thread's share of the slices, on its way from global to shared memory.
struct Share {
  static constexpr int kOfA = kRows * kDepth / kThreads;
  static constexpr int kOfB = kColumns * kDepth / kThreads;
  double a[kOfA];
  double b[kOfB];

  // Rows and columns past the edge repeat the last one; their sums are never stored.
  template <bool kPartial>
  __device__ void load(int m, int n, int k, const double* wholeA, const double* wholeB, int start) {
    const int top = blockIdx.y * kRows + threadIdx.x / kDepth;
    const int aDepth = start + threadIdx.x % kDepth;
    for (int i = 0; i < kOfA; ++i) {
      const int row = min(top + i * (kThreads / kDepth), m - 1);
      a[i] = kPartial && aDepth < 0 ? 0 : wholeA[row * k + aDepth];
    }
    const int column = blockIdx.x * kColumns + threadIdx.x % kColumns;
    for (int i = 0; i < kOfB; ++i) {
      const int bDepth = start + threadIdx.x / kColumns + i * (kThreads / kColumns);
      b[i] = kPartial && bDepth < 0 ? 0 : wholeB[bDepth * n + min(column, n - 1)];
    }
  }

  __device__ void store(Slices& slices) const {
    const unsigned t = threadIdx.x;
    for (int i = 0; i < kOfA; ++i)
      slices.a[t % kDepth][t / kDepth + i * (kThreads / kDepth)] = a[i];
    for (int i = 0; i < kOfB; ++i)
      slices.b[t / kColumns + i * (kThreads / kColumns)][t % kColumns] = b[i];
  }
};

// A thread's rows and columns come in pairs, which one 16-byte read fetches. Two neighbouring
// threads share their columns, so that one broadcast serves both.
__device__ int patchRow(int i) {
  const int y = threadIdx.x / (2 * kThreadColumns) * 2 + threadIdx.x % 2;
  return 2 * (i / 2 * kThreadRows + y) + i % 2;
}

__device__ int patchColumn(int j) {
  const int x = threadIdx.x / 2 % kThreadColumns;
  return 2 * (j / 2 * kThreadColumns + x) + j % 2;
}

struct Operands {
  double a[kPatch];
  double b[kPatch];

  __device__ void read(const Slices& slices, int depth) {
    for (int i = 0; i < kPatch; ++i) a[i] = slices.a[depth][patchRow(i)];
    for (int j = 0; j < kPatch; ++j) b[j] = slices.b[depth][patchColumn(j)];
  }

  // Back and forth, so that each multiply-add shares an operand with the one before it.
  __device__ void addProductsTo(double (&sums)[kPatch][kPatch]) const {
    for (int j = 0; j < kPatch; ++j) {
      for (int step = 0; step < kPatch; ++step) {
        const int i = j % 2 == 0 ? step : kPatch - 1 - step;
        sums[i][j] += a[i] * b[j];
      }
    }
  }
};

__global__ void __launch_bounds__(kThreads)
    dgemm(int m, int n, int k, const double* __restrict__ a, const double* __restrict__ b,
          double* __restrict__ c) {
  __shared__ Slices slices;
  double sums[kPatch][kPatch] = {};
  Share share;
  // Operands are read one step before their use, so the wait for them overlaps with arithmetic.
  Operands held = {};
  // The partial slice comes first, so that the loop needs no check of the depth.
  const int first = (k - 1) % kDepth + 1 - kDepth;
  share.load<true>(m, n, k, a, b, first);
  for (int start = first; start < k; start += kDepth) {
    __syncthreads();
    share.store(slices);
    held.addProductsTo(sums);
    __syncthreads();
    held.read(slices, 0);
    if (start + kDepth < k) share.load<false>(m, n, k, a, b, start + kDepth);
    // Unrolled, the compiler mixes the steps, and fewer multiply-adds share an operand.
#pragma unroll 1
    for (int depth = 1; depth < kDepth; ++depth) {
      held.addProductsTo(sums);
      held.read(slices, depth);
    }
  }
  held.addProductsTo(sums);

#pragma unroll
  for (int i = 0; i < kPatch; ++i) {
    for (int j = 0; j < kPatch; ++j) {
      const int row = blockIdx.y * kRows + patchRow(i);
      const int column = blockIdx.x * kColumns + patchColumn(j);
      if (row < m && column < n) c[row * n + column] = sums[i][j];
    }
  }
}

void multiply(int m, int n, int k, const double* a, const double* b, double* c) {
  const dim3 blocks((n + kColumns - 1) / kColumns, (m + kRows - 1) / kRows);
  dgemm<<<blocks, kThreads>>>(m, n, k, a, b, c);
  CHECK(hipGetLastError());
}

int main(int argc, char** argv) { return harness::runDgemm(argc, argv, "dgemm_tuned", multiply); }
