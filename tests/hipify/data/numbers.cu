// Once it is optimised, each check must be a call of right().
#include <cuda_fp16.h>

__host__ __device__ void right(int line);
__host__ __device__ void wrong(int line);
#define EXPECT(condition) (condition) ? right(__LINE__) : wrong(__LINE__)

template <typename T>
__host__ __device__ T larger(T a, T b) { return max(a, b); }

__host__ __device__ inline void bothSides() {
  EXPECT(larger(0.25f, 0.75f) == 0.75f);
  EXPECT(min(size_t(5) << 32, size_t(1) << 20) == 1048576);
  EXPECT(min(-3, 5u) == 5);
  EXPECT(max(-3, 0u) == 4294967293u);
}

void host() { bothSides(); }

__global__ void device() {
  bothSides();
  const __half nan = __float2half(__builtin_nanf("")), one = __float2half(1);
  EXPECT(!(nan <= one));
  EXPECT(!(nan >= one));
  EXPECT(!__hne(nan, one));
  EXPECT(__popc(0) - 1 < 0);
  EXPECT(__popcll(0) - 1 < 0);
}
