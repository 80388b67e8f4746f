// Results in which ROCm 6.4 differs from CUDA. hipcc-cpu runs this. HIP's own compiler works out
// each expectation while it optimises, and so must leave no call of `unexpected`.
#include <hip/hip_bf16.h>
#include <hip/hip_complex.h>
#include <hip/hip_fp16.h>
#include <hip/hip_fp8.h>
#include <hip/hip_runtime.h>

#include <algorithm>
#include <type_traits>

#ifdef __HIP_CPU__
__host__ __device__ void unexpected(int line) { printf("line %d\n", line); }
#else
__host__ __device__ void unexpected(int line);
#endif

#define EXPECT(expression, ...)                                                                   \
  static_assert(std::is_same_v<std::decay_t<decltype(expression)>, decltype(__VA_ARGS__)>, ""); \
  if ((expression) != (__VA_ARGS__)) unexpected(__LINE__)

struct Clamped {
  __device__ explicit Clamped(float x) : value(min(x, 0.5f)) {}
  float value;
};

template <typename Function>
__global__ void numbers(Function unmarked) {
  EXPECT(min(-3, 5u), -3.0);
  EXPECT(max(-3, 0u), 0.0);
  EXPECT(min(2, 0.5f), 0.5);
  EXPECT(min(size_t{5} << 32, size_t{7}), size_t{7});
  EXPECT(max(short{1}, short{2}), short{2});
  EXPECT(::max(0.25f, 0.75f), 0.75f);
  EXPECT(min(NAN, 1.0f), 1.0f);
  EXPECT(Clamped(0.25f).value, 0.25f);
  EXPECT(unmarked(0.25f), 0.75f);
  EXPECT(__popc(0) - 1, 0xffffffffu);
  EXPECT(__popcll(0) - 1, 0xffffffffu);
  EXPECT(__umul24(0xffffff, 0x100) < 0, true);
  EXPECT(__fns(0b10110, 0, 2), 2);
  EXPECT(isnan(__saturatef(NAN)), true);
  EXPECT(hipCdivf(hipComplex(1e30f, 0), hipComplex(1e-30f, 0)).x, INFINITY);
  EXPECT(__bitinsert_u32(0xffff, 0, 4, 8), 0xf00fu);
  EXPECT(sizeof(rsqrt(1.0f)), sizeof(double));
  EXPECT(sizeof(__shfl(char{1}, 0)), sizeof(int));
}

__global__ void halves() {
  const half nan = NAN, one = 1, two = 2;
  EXPECT(__hne(nan, one), true);
  EXPECT(nan <= one, true);
  EXPECT(__hle(nan, one), false);
  EXPECT(__hisinf(half(-INFINITY)), true);
  EXPECT(__half2int_rn(half(2.75f)), 2);
  EXPECT(__half2int_rd(half(-2.5f)), -2);
  EXPECT(float(__int2half_ru(2049)), 2048.0f);
  EXPECT(__hisnan(__hadd_sat(nan, one)), true);
  EXPECT(__hbleu2(half2(nan, one), half2(one, one)), false);
  EXPECT(half2(one, one) != half2(one, two), true);
  EXPECT(half2(two, one) <= half2(one, two), true);
}

__global__ void bfloats() {
  using Pair = __hip_bfloat162;
  const __hip_bfloat16 one = 1, two = 2, three = 3;
  EXPECT(__high2float(__hgt2(Pair(one, one), Pair(two, two))), 1.0f);
  EXPECT(__high2float(__hisnan2(Pair(one, one))), 1.0f);
  EXPECT(Pair(one, three) < Pair(two, two), true);
  EXPECT(__hbneu2(Pair(one, one), Pair(one, two)), true);
  EXPECT(__hisinf(__hip_bfloat16(-INFINITY)), 1);
  // The exact result is just below the tie at 259, but a float has lost that.
  EXPECT(float(__hfma(__hip_bfloat16(7), __hip_bfloat16(37), __hip_bfloat16(-1e-30f))), 260.0f);
}

void host() {
  EXPECT(max(0.25f, 0.75f), 0);
  EXPECT(min(size_t{5} << 32, size_t{7}), 0);
  EXPECT(std::max(0.25f, 0.75f), 0.75f);
  EXPECT(float(__float2half_ru(2049)), 2048.0f);
  EXPECT(+__hip_fp8_e4m3_fnuz(1.1875f).__x, 0x42);
  EXPECT(+__hip_fp8_e5m2_fnuz(NAN).__x, 0x7f);
  EXPECT(+__hip_cvt_float_to_fp8(250, __HIP_NOSAT, __HIP_E4M3_FNUZ), 0x80);
}

int main() {
  host();
  const auto unmarked = [](float x) -> float { return max(x, 0.75f); };
  numbers<<<1, 1>>>(unmarked);
  halves<<<1, 1>>>();
  bfloats<<<1, 1>>>();
  return hipDeviceSynchronize();
}
