// PTX's floating-point instructions. Halves and bfloat16s stay in integers, as in its registers.
// NOLINTBEGIN(readability-duplicate-include): each function is copied out alone.
#include <hip/hip_runtime.h>

#include "narrow_floats.hip"
#include "ptx_integers.hip"

// hipify_ptx_ftz: flushes a subnormal number to a zero of its sign.
__device__ inline float hipify_ptx_ftz(float value) {
  return fabsf(value) < __FLT_MIN__ ? copysignf(0, value) : value;
}

// hipify_ptx_sat: clamps to the range from 0 to 1. A NaN becomes 0.
template <typename T>
__device__ inline T hipify_ptx_sat(T value) {
  return value > 1 ? 1 : value > 0 ? value : 0;
}

// hipify_ptx_relu: a negative number becomes 0.
__device__ inline float hipify_ptx_relu(float value) { return value <= 0 ? 0 : value; }

// hipify_ptx_fmin: the lesser number, where -0 is less than 0. A NaN loses unless `NanWins`.
template <bool NanWins, typename T>
__device__ inline T hipify_ptx_fmin(T a, T b) {
  if (a != a) return NanWins ? a : b;
  if (b != b) return NanWins ? b : a;
  return a < b || (a == b && copysign(1.0, double{a}) < 0) ? a : b;
}

// hipify_ptx_fmax: the greater number, likewise.
template <bool NanWins, typename T>
__device__ inline T hipify_ptx_fmax(T a, T b) {
  return -hipify_ptx_fmin<NanWins>(-a, -b);
}

// hipify_ptx_div_approx: multiplies by the reciprocal, which is 0 if the divisor is huge.
__device__ inline float hipify_ptx_div_approx(float a, float b) {
  return fabsf(b) > 8.50705917e37F ? a * copysignf(0, b) : a / b;
}

// hipify_ptx_upper_word: a double without its lower word, and with no subnormal value.
__device__ inline double hipify_ptx_upper_word(double value) {
  if (fabs(value) < __DBL_MIN__) return copysign(0.0, value);
  return hipify_ptx_bits<double>(hipify_ptx_bits<uint64_t>(value) >> 32 << 32);
}

// hipify_ptx_is_subnormal: whether a number is below the normal ones, and not zero.
template <typename T>
__device__ inline bool hipify_ptx_is_subnormal(T value) {
  return value != 0 && fabs(double{value}) < (sizeof(T) == 4 ? __FLT_MIN__ : __DBL_MIN__);
}

// hipify_ptx_to_integer: rounds and saturates. A double's NaN becomes the top bit alone.
template <typename Integer, hipify_rounding Mode, typename T>
__device__ inline Integer hipify_ptx_to_integer(T value) {
  if (sizeof(T) == 8 && value != value) return Integer(1ULL << (8 * sizeof(Integer) - 1));
  return hipify_to_integer<Integer, Mode>(value);
}

// hipify_ptx_from_integer: rounds an integer to a float or a double.
template <typename T, hipify_rounding Mode, typename Integer>
__device__ inline T hipify_ptx_from_integer(Integer value) {
  const T nearest = static_cast<T>(value);
  // A double holds each of these parts exactly.
  const Integer low = value & Integer(65535);
  const double excess = static_cast<double>(value - low) - nearest;
  return hipify_round<Mode>(nearest, excess + static_cast<double>(low));
}

// hipify_ptx_from_double: rounds a double to a float.
template <hipify_rounding Mode>
__device__ inline float hipify_ptx_from_double(double value) {
  const float nearest = static_cast<float>(value);
  return hipify_round<Mode>(nearest, value - nearest);
}

// hipify_ptx_unless_tiny: `scaled(1)`, or zero if it is normal only because it was rounded to the
// fewer digits of a subnormal number. `scaled(2)`, which is twice as large, has all its digits.
template <typename Scaled>
__device__ inline float hipify_ptx_unless_tiny(Scaled scaled) {
  const float result = scaled(1.0F);
  const bool isTiny = fabsf(result) == __FLT_MIN__ && fabsf(scaled(2.0F)) < 2 * __FLT_MIN__;
  return isTiny ? copysignf(0, result) : result;
}

// hipify_ptx_mul_ftz: a product that is to be flushed.
template <hipify_rounding Mode>
__device__ inline float hipify_ptx_mul_ftz(float a, float b) {
  return hipify_ptx_unless_tiny([=](float scale) { return hipify_product<Mode>(scale * a, b); });
}

// hipify_ptx_fma_ftz: a fused product and sum that is to be flushed.
template <hipify_rounding Mode>
__device__ inline float hipify_ptx_fma_ftz(float a, float b, float c) {
  return hipify_ptx_unless_tiny(
      [=](float scale) { return hipify_fmaf<Mode>(scale * a, b, scale * c); });
}

// hipify_ptx_div_ftz: a quotient that is to be flushed.
template <hipify_rounding Mode>
__device__ inline float hipify_ptx_div_ftz(float a, float b) {
  return hipify_ptx_unless_tiny([=](float scale) { return hipify_quotient<Mode>(scale * a, b); });
}

// hipify_ptx_from_double_ftz: rounds a double to a float that is to be flushed.
template <hipify_rounding Mode>
__device__ inline float hipify_ptx_from_double_ftz(double value) {
  return hipify_ptx_unless_tiny(
      [=](float scale) { return hipify_ptx_from_double<Mode>(scale * value); });
}

// hipify_ptx_tf32: rounds a float to 10 bits of fraction, with ties away from zero.
template <bool StaysFinite>
__device__ inline uint32_t hipify_ptx_tf32(float value) {
  const uint32_t bits = hipify_ptx_bits<uint32_t>(value);
  const bool isFinite = (bits & 0x7f800000) != 0x7f800000;
  const uint32_t rounded = (isFinite ? bits + 0x1000 : bits) & ~0x1fffU;
  return StaysFinite && (rounded & 0x7f800000) == 0x7f800000 ? rounded - 0x2000 : rounded;
}

// hipify_ptx_f16: the format of a half.
#include <hip/hip_fp16.h>
struct hipify_ptx_f16 {
  static constexpr uint16_t kInfinity = 0x7c00;
  static constexpr uint16_t kLeastNormal = 0x400;
  __device__ static float value(uint16_t bits) {
    return __half2float(hipify_ptx_bits<__half>(bits));
  }
  template <hipify_rounding Mode>
  __device__ static uint16_t bits(float value) {
    const __half rounded = Mode == hipify_rn ? __float2half(value) : hipify_to_half<Mode>(value);
    return hipify_ptx_bits<uint16_t>(rounded);
  }
};

// hipify_ptx_bf16: the format of a bfloat16.
struct hipify_ptx_bf16 {
  static constexpr uint16_t kInfinity = 0x7f80;
  static constexpr uint16_t kLeastNormal = 0x80;
  __device__ static float value(uint16_t bits) {
    return hipify_ptx_bits<float>(uint32_t(bits) << 16);
  }
  template <hipify_rounding Mode>
  __device__ static uint16_t bits(float value) {
    if (value != value) return 0x7fff;
    const uint32_t word = hipify_ptx_bits<uint32_t>(value);
    if (Mode == hipify_rn) return (word + 0x7fff + (word >> 16 & 1)) >> 16;
    const bool goesOutwards = Mode == (value < 0 ? hipify_rd : hipify_ru);
    return (goesOutwards ? word + 0xffff : word) >> 16;
  }
};

// hipify_ptx_widen: the value of the low 16 bits of a register, perhaps flushed.
template <typename Format, bool Flushes = false>
__device__ inline float hipify_ptx_widen(uint32_t bits) {
  return Format::value(Flushes && (bits & Format::kInfinity) == 0 ? bits & 0x8000 : bits);
}

// hipify_ptx_narrow: rounds a float to 16 bits, perhaps to the greatest number and no further.
template <typename Format, hipify_rounding Mode = hipify_rn, bool StaysFinite = false>
__device__ inline uint16_t hipify_ptx_narrow(float value) {
  const uint16_t bits = Format::template bits<Mode>(value);
  return StaysFinite && (bits & 0x7fff) == Format::kInfinity ? bits - 1 : bits;
}

// hipify_ptx_fma_to_odd: a * b + c, as a float that rounds to 16 bits as the exact result would.
__device__ inline float hipify_ptx_fma_to_odd(float a, float b, float c) {
  const double product = hipify_times<double>(a, b);
  const double sum = hipify_plus<double>(product, c);
  const float nearest = static_cast<float>(sum);
  if (hipify_ptx_bits<uint32_t>(nearest) % 2 == 1) return nearest;
  const double error = sum - nearest + hipify_sum_error<double>(product, c);
  return error > 0 ? hipify_round<hipify_ru>(nearest, error)
                   : hipify_round<hipify_rd>(nearest, error);
}

// hipify_ptx_halves: applies an operation on floats to each 16-bit number of its registers.
template <typename Format, bool Flushes, typename Operation, typename Word, typename... Words>
__device__ inline Word hipify_ptx_halves(Operation operation, Word first, Words... others) {
  Word result = 0;
  for (unsigned shift = 0; shift < 8 * sizeof(Word); shift += 16) {
    const float value = operation(hipify_ptx_widen<Format, Flushes>(first >> shift),
                                  hipify_ptx_widen<Format, Flushes>(others >> shift)...);
    // Doubled, a number just below the normal ones is rounded to all its digits.
    const bool isTiny = (hipify_ptx_narrow<Format>(2 * value) & 0x7fff) < 2 * Format::kLeastNormal;
    result |= uint32_t(hipify_ptx_narrow<Format>(Flushes && isTiny ? copysignf(0, value) : value))
              << shift;
  }
  return result;
}
// NOLINTEND(readability-duplicate-include)
