// Functions of half and bfloat16.
// NOLINTBEGIN(readability-duplicate-include): each function is copied out alone.
#include <hip/hip_runtime.h>

#include "rounding.hip"

// hipify_float2bfloat162_rn: rounds a float into both halves.
#include <hip/hip_bf16.h>
__host__ __device__ inline __hip_bfloat162 hipify_float2bfloat162_rn(float value) {
  return __hip_bfloat162(__float2bfloat16(value), __float2bfloat16(value));
}

// hipify_floats2bfloat162_rn: rounds two floats into a pair.
#include <hip/hip_bf16.h>
__host__ __device__ inline __hip_bfloat162 hipify_floats2bfloat162_rn(float low, float high) {
  return __hip_bfloat162(__float2bfloat16(low), __float2bfloat16(high));
}

// hipify_make_bfloat162: a pair.
#include <hip/hip_bf16.h>
__host__ __device__ inline __hip_bfloat162 hipify_make_bfloat162(__hip_bfloat16 low,
                                                                 __hip_bfloat16 high) {
  return __hip_bfloat162(low, high);
}

// hipify_round_to_odd: a float that rounds to a narrower type as the double itself would.
__host__ __device__ inline float hipify_round_to_odd(double value) {
  float result = static_cast<float>(value);
  unsigned bits = 0;
  __builtin_memcpy(&bits, &result, sizeof(bits));
  if ((result < value || result > value) && bits % 2 == 0) {
    bits += __builtin_fabs(result) < __builtin_fabs(value) ? 1 : -1;
  }
  __builtin_memcpy(&result, &bits, sizeof(bits));
  return result;
}

// hipify_integer2bfloat16: rounds an integer of up to 32 bits.
#include <hip/hip_bf16.h>
__host__ __device__ inline __hip_bfloat16 hipify_integer2bfloat16(double value) {
  return __float2bfloat16(hipify_round_to_odd(value));
}

// hipify_double2half: rounds a double once.
#include <hip/hip_fp16.h>
__host__ __device__ inline __half hipify_double2half(double value) {
  return __float2half(hipify_round_to_odd(value));
}

// hipify_htanh: tanh of a half or a bfloat16.
template <typename T>
__device__ inline T hipify_htanh(T value) {
  return T(tanhf(static_cast<float>(value)));
}

// hipify_h2tanh: tanh of both halves of a pair.
template <typename Pair>
__device__ inline Pair hipify_h2tanh(Pair value) {
  using T = decltype(value.x);
  return Pair(hipify_htanh<T>(value.x), hipify_htanh<T>(value.y));
}

// hipify_hmax2: the greater of each half of two pairs.
#include <hip/hip_fp16.h>
template <typename Pair>
__device__ inline Pair hipify_hmax2(Pair a, Pair b) {
  using T = decltype(a.x);
  return Pair(__hmax(T(a.x), T(b.x)), __hmax(T(a.y), T(b.y)));
}

// hipify_hmin2: the lesser of each half of two pairs.
#include <hip/hip_fp16.h>
template <typename Pair>
__device__ inline Pair hipify_hmin2(Pair a, Pair b) {
  using T = decltype(a.x);
  return Pair(__hmin(T(a.x), T(b.x)), __hmin(T(a.y), T(b.y)));
}

// hipify_to_half: rounds a float or an integer to a half.
#include <hip/hip_fp16.h>
template <hipify_rounding Mode, typename T>
__host__ __device__ inline __half hipify_to_half(T number) {
  const double value = static_cast<double>(number);
  __half nearest = hipify_double2half(value);
  const double excess = fabs(double{__half2float(nearest)}) - fabs(value);
  const bool goesOutwards = Mode == (value < 0 ? hipify_rd : hipify_ru);
  unsigned short bits = 0;
  __builtin_memcpy(&bits, &nearest, sizeof(bits));
  if (goesOutwards && excess < 0) ++bits;
  if (!goesOutwards && Mode != hipify_rn && excess > 0) --bits;
  __builtin_memcpy(static_cast<void*>(&nearest), &bits, sizeof(bits));
  return nearest;
}

// hipify_to_short: __half2short_rn and its kin, for bfloat16 too.
template <hipify_rounding Mode, typename T>
__host__ __device__ inline short hipify_to_short(T value) {
  return hipify_to_integer<short, Mode>(static_cast<float>(value));
}

// hipify_to_ushort: __half2ushort_rn and its kin, for bfloat16 too.
template <hipify_rounding Mode, typename T>
__host__ __device__ inline unsigned short hipify_to_ushort(T value) {
  return hipify_to_integer<unsigned short, Mode>(static_cast<float>(value));
}

// hipify_to_int: __half2int_rn and its kin, for bfloat16 too.
template <hipify_rounding Mode, typename T>
__host__ __device__ inline int hipify_to_int(T value) {
  return hipify_to_integer<int, Mode>(static_cast<float>(value));
}

// hipify_to_uint: __half2uint_rn and its kin, for bfloat16 too.
template <hipify_rounding Mode, typename T>
__host__ __device__ inline unsigned hipify_to_uint(T value) {
  return hipify_to_integer<unsigned, Mode>(static_cast<float>(value));
}

// hipify_to_ll: __half2ll_rn and its kin, for bfloat16 too.
template <hipify_rounding Mode, typename T>
__host__ __device__ inline long long hipify_to_ll(T value) {
  return hipify_to_integer<long long, Mode>(static_cast<float>(value));
}

// hipify_to_ull: __half2ull_rn and its kin, for bfloat16 too.
template <hipify_rounding Mode, typename T>
__host__ __device__ inline unsigned long long hipify_to_ull(T value) {
  return hipify_to_integer<unsigned long long, Mode>(static_cast<float>(value));
}

// hipify_comparison: each bit allows one outcome: less, equal, greater, or a NaN.
enum hipify_comparison {
  hipify_le = 3,
  hipify_gt = 4,
  hipify_ne = 5,
  hipify_ge = 6,
  hipify_ltu = 9,
  hipify_equ = 10,
  hipify_leu = 11,
  hipify_gtu = 12,
  hipify_neu = 13,
  hipify_geu = 14
};

// hipify_compare: compares two halves or two bfloat16s.
template <hipify_comparison Test, typename T>
__host__ __device__ inline bool hipify_compare(T first, decltype(T()) second) {
  const float a = static_cast<float>(first);
  const float b = static_cast<float>(second);
  return (Test & (a < b ? 1 : a == b ? 2 : a > b ? 4 : 8)) != 0;
}

// hipify_compare_each: 1 or 0 for each half of two pairs.
template <hipify_comparison Test, typename Pair>
__host__ __device__ inline Pair hipify_compare_each(Pair a, Pair b) {
  using T = decltype(a.x);
  return Pair(T(hipify_compare<Test>(a.x, b.x) ? 1.0F : 0.0F),
              T(hipify_compare<Test>(a.y, b.y) ? 1.0F : 0.0F));
}

// hipify_compare_both: whether the test holds for both halves of two pairs.
template <hipify_comparison Test, typename Pair>
__host__ __device__ inline bool hipify_compare_both(Pair a, Pair b) {
  return hipify_compare<Test>(a.x, b.x) && hipify_compare<Test>(a.y, b.y);
}

// hipify_at_most: a <= b for any type, and false if a half is NaN.
template <typename A, typename B>
__host__ __device__ inline bool hipify_at_most(A a, B b) {
  return a < b || a == b;
}

// hipify_at_least: a >= b for any type, and false if a half is NaN.
template <typename A, typename B>
__host__ __device__ inline bool hipify_at_least(A a, B b) {
  return b < a || a == b;
}

// hipify_hisnan2: 1 for each half of a pair that is NaN.
template <typename Pair>
__host__ __device__ inline Pair hipify_hisnan2(Pair a) {
  return hipify_compare_each<hipify_neu>(a, a);
}

// hipify_hisinf: 1 for infinity, -1 for its negative, and else 0.
template <typename T>
__host__ __device__ inline int hipify_hisinf(T value) {
  return (static_cast<float>(value) == INFINITY) - (static_cast<float>(value) == -INFINITY);
}

// hipify_hadd_sat: __hadd_sat.
#include <hip/hip_fp16.h>
template <typename T>
__device__ inline T hipify_hadd_sat(T a, decltype(T()) b) {
  return T(hipify_saturatef(static_cast<float>(__hadd(a, b))));
}

// hipify_hadd2_sat: __hadd2_sat.
template <typename Pair>
__device__ inline Pair hipify_hadd2_sat(Pair a, Pair b) {
  return Pair(hipify_hadd_sat(a.x, b.x), hipify_hadd_sat(a.y, b.y));
}

// hipify_hsub_sat: __hsub_sat.
#include <hip/hip_fp16.h>
template <typename T>
__device__ inline T hipify_hsub_sat(T a, decltype(T()) b) {
  return T(hipify_saturatef(static_cast<float>(__hsub(a, b))));
}

// hipify_hsub2_sat: __hsub2_sat.
template <typename Pair>
__device__ inline Pair hipify_hsub2_sat(Pair a, Pair b) {
  return Pair(hipify_hsub_sat(a.x, b.x), hipify_hsub_sat(a.y, b.y));
}

// hipify_hmul_sat: __hmul_sat.
#include <hip/hip_fp16.h>
template <typename T>
__device__ inline T hipify_hmul_sat(T a, decltype(T()) b) {
  return T(hipify_saturatef(static_cast<float>(__hmul(a, b))));
}

// hipify_hmul2_sat: __hmul2_sat.
template <typename Pair>
__device__ inline Pair hipify_hmul2_sat(Pair a, Pair b) {
  return Pair(hipify_hmul_sat(a.x, b.x), hipify_hmul_sat(a.y, b.y));
}

// hipify_hfma_sat: __hfma_sat.
#include <hip/hip_fp16.h>
template <typename T>
__device__ inline T hipify_hfma_sat(T a, decltype(T()) b, decltype(T()) c) {
  return T(hipify_saturatef(static_cast<float>(__hfma(a, b, c))));
}

// hipify_hfma2_sat: __hfma2_sat.
template <typename Pair>
__device__ inline Pair hipify_hfma2_sat(Pair a, Pair b, Pair c) {
  return Pair(hipify_hfma_sat(a.x, b.x, c.x), hipify_hfma_sat(a.y, b.y, c.y));
}

// hipify_hmax_nan: the greater value, or NaN if either is.
#include <hip/hip_fp16.h>
template <typename T>
__device__ inline T hipify_hmax_nan(T a, decltype(T()) b) {
  return __hisnan(a) || __hisnan(b) ? T(NAN) : __hmax(a, b);
}

// hipify_hmin_nan: the lesser value, or NaN if either is.
#include <hip/hip_fp16.h>
template <typename T>
__device__ inline T hipify_hmin_nan(T a, decltype(T()) b) {
  return __hisnan(a) || __hisnan(b) ? T(NAN) : __hmin(a, b);
}

// hipify_bits: a member of a __half2_raw, as the integer that it is in CUDA.
template <typename Member>
__host__ __device__ inline unsigned short& hipify_bits(Member& member) {
  return *reinterpret_cast<unsigned short*>(&member);
}
template <typename Member>
__host__ __device__ inline unsigned short hipify_bits(const Member& member) {
  return *reinterpret_cast<const unsigned short*>(&member);
}
// NOLINTEND(readability-duplicate-include)
