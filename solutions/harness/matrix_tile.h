// A 16 by 16 tile of sums, which the lanes of one warp or wavefront hold between them. This is the
// part of a matrix kernel that no translator can port: each vendor has its own instructions, and
// deals the elements out to the lanes in its own way. The lane must be threadIdx.x.
#pragma once

#include "harness_device.h"

struct MatrixTile {
  static constexpr int kSide = 16;
#ifdef __NVCC__
  static constexpr int kLanes = 32;
  static constexpr int kPadding = 4;  // Of a row in shared memory, to avoid bank conflicts.
#else
  static constexpr int kLanes = 64;
  static constexpr int kPadding = 1;
#endif
  static constexpr int kSumsPerLane = kSide * kSide / kLanes;

  double sums[kSumsPerLane];

  // row(i) and column(i) say where this lane's sums[i] lies in the tile.
  // addProduct adds a[16][kDepth] * b[kDepth][16], whose rows are aStride and bStride elements
  // apart. All lanes must call it together. A loop of such calls is best unrolled kUnroll times.
#if defined(__NVCC__) && __CUDA_ARCH__ >= 800
  static constexpr int kDepth = 4;
  static constexpr int kUnroll = 4;
  __device__ static int row(int i) { return threadIdx.x / 4 + i / 2 % 2 * 8; }
  __device__ static int column(int i) { return threadIdx.x % 4 * 2 + i % 2 + i / 4 * 8; }

  __device__ void addProduct(const double* a, int aStride, const double* b, int bStride) {
    const int index = threadIdx.x / 4;
    const int depth = threadIdx.x % 4;
    const double upper = a[index * aStride + depth];
    const double lower = a[(index + 8) * aStride + depth];
    for (int half = 0; half < 2; ++half) {
      const double ofB = b[depth * bStride + index + 8 * half];
      double* s = sums + 4 * half;
#if __CUDA_ARCH__ >= 900  // An H100 runs the A100's smaller shape at half the rate.
      asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64"
          " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
          : "+d"(s[0]), "+d"(s[1]), "+d"(s[2]), "+d"(s[3])
          : "d"(upper), "d"(lower), "d"(ofB));
#else
      asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%4}, {%6}, {%0, %1};"
          "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%2, %3}, {%5}, {%6}, {%2, %3};"
          : "+d"(s[0]), "+d"(s[1]), "+d"(s[2]), "+d"(s[3])
          : "d"(upper), "d"(lower), "d"(ofB));
#endif
    }
  }
#elif defined(__gfx90a__)
  static constexpr int kDepth = 4;
  static constexpr int kUnroll = 4;
  __device__ static int row(int i) { return threadIdx.x / 16 + 4 * i; }
  __device__ static int column(int) { return threadIdx.x % 16; }

  __device__ void addProduct(const double* a, int aStride, const double* b, int bStride) {
    using Four = double __attribute__((ext_vector_type(4)));
    const int index = threadIdx.x % 16;
    const int depth = threadIdx.x / 16;
    Four s = {sums[0], sums[1], sums[2], sums[3]};
    s = __builtin_amdgcn_mfma_f64_16x16x4f64(a[index * aStride + depth], b[depth * bStride + index],
                                             s, 0, 0, 0);
    for (int i = 0; i < 4; ++i) sums[i] = s[i];
  }
#else  // No FP64 matrix instructions, as on gfx906 and the CPU back end.
  static constexpr int kDepth = 1;
  static constexpr int kUnroll = 1;  // With more, gfx906 runs out of registers.
  __device__ static int row(int i) { return threadIdx.x / 8 + i / 2 * (kLanes / 8); }
  __device__ static int column(int i) { return threadIdx.x % 8 + i % 2 * 8; }

  __device__ void addProduct(const double* a, int aStride, const double* b, int /*bStride*/) {
    for (int i = 0; i < kSumsPerLane; ++i) sums[i] += a[row(i) * aStride] * b[column(i)];
  }
#endif
};
