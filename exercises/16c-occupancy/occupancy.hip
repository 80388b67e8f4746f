// c = a * b for row-major matrices. Each thread works on kRows by kColumns elements of c at once,
// so that every value that it loads serves several of them.
#include <hip/hip_runtime.h>

#include <cstdio>

#include "dgemm_driver.h"

constexpr int kSide = 16;  // A block has kSide by kSide threads.
// TODO: choose how much a thread takes on.
constexpr int kRows = 8;
constexpr int kColumns = 8;

// A thread's elements lie kSide apart, so that neighbouring lanes use neighbouring addresses.
// TODO: tell the compiler how large a block is.
__global__ void product(int m, int n, int k, const double* a, const double* b, double* c) {
  const int top = blockIdx.y * kSide * kRows + threadIdx.y;
  const int left = blockIdx.x * kSide * kColumns + threadIdx.x;
  double sums[kRows][kColumns] = {};
  for (int l = 0; l < k; ++l) {
    // Past the edge, the last row or column is used again. Those sums are never stored.
    double ofA[kRows], ofB[kColumns];
    for (int i = 0; i < kRows; ++i) ofA[i] = a[min(top + i * kSide, m - 1) * k + l];
    for (int j = 0; j < kColumns; ++j) ofB[j] = b[l * n + min(left + j * kSide, n - 1)];
    for (int i = 0; i < kRows; ++i) {
      for (int j = 0; j < kColumns; ++j) sums[i][j] += ofA[i] * ofB[j];
    }
  }
  // TODO: these loops keep sums out of the registers.
  const int bottom = min(top + kRows * kSide, m);
  const int right = min(left + kColumns * kSide, n);
  for (int row = top; row < bottom; row += kSide) {
    for (int column = left; column < right; column += kSide) {
      c[row * n + column] = sums[(row - top) / kSide][(column - left) / kSide];
    }
  }
}

void multiply(int m, int n, int k, const double* a, const double* b, double* c) {
  const dim3 blocks((n - 1) / (kSide * kColumns) + 1, (m - 1) / (kSide * kRows) + 1);
  product<<<blocks, dim3(kSide, kSide)>>>(m, n, k, a, b, c);
  CHECK(hipGetLastError());
}

// Asks the runtime what the compiler gave the kernel, and how much of it fits on a compute unit.
void describeKernel() {
  constexpr int kThreads = kSide * kSide;
  constexpr size_t kDynamicSharedBytes = 0;
  hipFuncAttributes kernel;
  CHECK(hipFuncGetAttributes(&kernel, reinterpret_cast<const void*>(product)));
  int blocks = 0;
  CHECK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, product, kThreads,
                                                     kDynamicSharedBytes));
  std::printf("%d registers, %zu bytes of scratch, %d wavefronts on a compute unit\n",
              kernel.numRegs, kernel.localSizeBytes,
              blocks * kThreads / harness::currentDevice().wavefront);
}

int main(int argc, char** argv) {
  const int status = harness::runDgemm(argc, argv, "product", multiply);
  describeKernel();
  return status;
}
