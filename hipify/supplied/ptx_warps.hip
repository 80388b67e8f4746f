// PTX's instructions that span a warp of 32 lanes: shuffles and products of matrices.
#include <hip/hip_runtime.h>

#include "lanes.hip"
#include "ptx_memory.hip"

// hipify_ptx_shfl_mode: how shfl finds the lane to read.
enum hipify_ptx_shfl_mode { hipify_ptx_up, hipify_ptx_down, hipify_ptx_bfly, hipify_ptx_idx };

// hipify_ptx_shfl_source: the lane that shfl reads, or -1 if that is out of bounds. `bounds` has
// the last lane in its first byte, and the bits that number a segment in its second.
__device__ inline int hipify_ptx_shfl_source(hipify_ptx_shfl_mode mode, int step, int bounds) {
  const int lane = static_cast<int>(hipify_lane());
  const int segment = bounds >> 8 & 31;
  const int limit = (lane & segment) | (bounds & 31 & ~segment);
  step &= 31;
  if (mode == hipify_ptx_up) return lane - step >= limit ? lane - step : -1;
  const int source = mode == hipify_ptx_down   ? lane + step
                     : mode == hipify_ptx_bfly ? lane ^ step
                                               : (lane & segment) | (step & ~segment);
  return source <= limit ? source : -1;
}

// hipify_ptx_shfl: the value of the lane `source`, or this lane's own if that is -1.
__device__ inline uint32_t hipify_ptx_shfl(uint32_t value, int source, uint32_t mask = ~0U) {
  return hipify_shfl(mask, value, source < 0 ? static_cast<int>(hipify_lane()) : source);
}

// hipify_mma_halves: adds the products of the two 16-bit numbers in each of two registers.
template <typename Format>
struct hipify_mma_halves {
  __device__ static float add(float sum, uint32_t a, uint32_t b) {
    sum = fmaf(hipify_ptx_widen<Format>(a), hipify_ptx_widen<Format>(b), sum);
    return fmaf(hipify_ptx_widen<Format>(a >> 16), hipify_ptx_widen<Format>(b >> 16), sum);
  }
};

// hipify_mma_tf32: the same for one float, whose last 13 bits do not count.
struct hipify_mma_tf32 {
  __device__ static float add(float sum, uint32_t a, uint32_t b) {
    return fmaf(hipify_ptx_bits<float>(a >> 13 << 13), hipify_ptx_bits<float>(b >> 13 << 13), sum);
  }
};

// hipify_mma_f64: the same for one double.
struct hipify_mma_f64 {
  __device__ static double add(double sum, double a, double b) { return fma(a, b, sum); }
};

// hipify_mma_integers: the same for integers of 4 or 8 bits, with the signedness of A and B.
template <int Bits, typename A, typename B>
struct hipify_mma_integers {
  __device__ static int64_t add(int64_t sum, uint32_t a, uint32_t b) {
    int32_t products = 0;
    for (int first = 0; first < 32; first += Bits) {
      products += int32_t(hipify_ptx_bfe(A(a), first, Bits) * hipify_ptx_bfe(B(b), first, Bits));
    }
    return sum + products;
  }
};

// hipify_mma_bits: the same for single bits, whose product is their "and" or their "xor".
template <bool IsAnd>
struct hipify_mma_bits {
  __device__ static int64_t add(int64_t sum, uint32_t a, uint32_t b) {
    return sum + __popc(IsAnd ? a & b : a ^ b);
  }
};

// hipify_mma: adds a product of matrices to `sums`, in the layout of mma.sync. Four lanes hold a
// row of A or a column of B, in `Steps` registers each. A lane has two sums for each 8 rows.
template <typename Product, int Rows, int Steps, typename Sum, typename Word>
__device__ inline void hipify_mma(Sum* sums, const Word* a, const Word* b) {
  const int lane = static_cast<int>(hipify_lane());
#pragma unroll
  for (int step = 0; step < Steps; ++step) {
#pragma unroll 1
    for (int holder = 0; holder < 4; ++holder) {
      const Word left = hipify_shfl(~0U, b[step], lane % 4 * 8 + holder);
      const Word right = hipify_shfl(~0U, b[step], lane % 4 * 8 + 4 + holder);
#pragma unroll
      for (int block = 0; block < Rows / 8; ++block) {
        const Word row = hipify_shfl(~0U, a[step * (Rows / 8) + block], lane / 4 * 4 + holder);
        sums[2 * block] = Product::add(sums[2 * block], row, left);
        sums[2 * block + 1] = Product::add(sums[2 * block + 1], row, right);
      }
    }
  }
}

// hipify_mma_quads: mma.m8n8k4 of halves, where each pair of quads, 16 lanes apart, has a product
// of its own. A lane holds four numbers of a row or column, which may run along K or across it.
template <bool AIsAlong, bool BIsAlong, bool CIsFloat, bool DIsFloat>
__device__ inline void hipify_mma_quads(float* sums, const uint32_t* a, const uint32_t* b) {
  const int lane = static_cast<int>(hipify_lane());
  const auto holder = [=](int line) { return (lane & 12) + line % 4 + line / 4 * 16; };
  const auto element = [=](const uint32_t* words, bool isAlong, int line, int k) {
    const uint64_t four = uint64_t(words[1]) << 32 | words[0];
    const uint64_t held = hipify_shfl(~0U, four, holder(isAlong ? line : line / 4 * 4 + k));
    return hipify_ptx_widen<hipify_ptx_f16>(held >> 16 * (isAlong ? k : line % 4));
  };
  float c[8];
  for (int i = 0; i < 8; ++i) c[i] = sums[i];
  for (int i = 0; i < 8; ++i) {
    const int row = (DIsFloat ? (lane & 1) + (i & 2) : lane % 4) + lane / 16 * 4;
    const int column = DIsFloat ? (i & 5) + (lane & 2) : i;
    if (DIsFloat && !CIsFloat) {
      const float even = hipify_shfl(~0U, c[i & 5], holder(row));
      const float odd = hipify_shfl(~0U, c[(i & 5) + 2], holder(row));
      sums[i] = (lane & 2) != 0 ? odd : even;
    }
    for (int k = 0; k < 4; ++k) {
      sums[i] = fmaf(element(a, AIsAlong, row, k), element(b, BIsAlong, column, k), sums[i]);
    }
  }
}

// hipify_ptx_movmatrix: transposes a matrix of 8 by 8 16-bit numbers, two to a lane.
__device__ inline uint32_t hipify_ptx_movmatrix(uint32_t pair) {
  const int lane = static_cast<int>(hipify_lane());
  const int holder = lane % 4 * 8 + lane / 8;
  const int shift = lane / 4 % 2 * 16;
  const uint32_t low = hipify_shfl(~0U, pair, holder) >> shift & 0xffff;
  return hipify_shfl(~0U, pair, holder + 4) >> shift << 16 | low;
}

// hipify_ptx_ldmatrix: loads such a matrix. Its rows' offsets are in the 8 lanes from `firstLane`.
template <bool Transposes>
__device__ inline uint32_t hipify_ptx_ldmatrix(uint32_t offset, int firstLane) {
  const int lane = static_cast<int>(hipify_lane());
  hipify_syncwarp();
  const uint32_t row = hipify_shfl(~0U, offset, firstLane + lane / 4);
  const uint32_t pair =
      hipify_ptx_load<uint32_t>(hipify_cvta_shared_to_generic(row + lane % 4 * 4));
  hipify_syncwarp();
  return Transposes ? hipify_ptx_movmatrix(pair) : pair;
}
