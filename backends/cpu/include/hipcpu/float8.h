// The floating-point types of 8 bits. They have conversions and no arithmetic.
#pragma once

#include "bfloat16.h"
#include "half.h"

#ifdef __HIP_CPU_CUDA__
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__
#define HIPCPU_FP8(name) __nv_##name
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };
#else
#define HIPCPU_FP8(name) __hip_##name
enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE };
enum __hip_fp8_interpretation_t { __HIP_E4M3, __HIP_E5M2, __HIP_E4M3_FNUZ, __HIP_E5M2_FNUZ };
#endif

using HIPCPU_FP8(fp8_storage_t) = unsigned char;
using HIPCPU_FP8(fp8x2_storage_t) = unsigned short;
using HIPCPU_FP8(fp8x4_storage_t) = unsigned;

HIPCPU_BEGIN_BOTH_SIDES

namespace hipcpu {

template <typename T>
unsigned packFloat8(const T& pair, Float8 format, bool saturate = true) {
  return toFloat8(pair.x, format, saturate) | toFloat8(pair.y, format, saturate) << 8;
}
inline float2 unpackFloat8(unsigned bits, Float8 format) {
  return make_float2(fromFloat8(bits & 0xff, format), fromFloat8(bits >> 8 & 0xff, format));
}

// HIP's 16-bit types take the implicit way through float.
template <typename T>
constexpr bool kIsMadeFromFloat8 =
    HIPCPU_EITHER(std::is_arithmetic<T>::value, (std::is_constructible<T, float>::value));

template <typename T>
T convertedFloat8(float value) {
  if constexpr (std::is_integral<T>::value && !std::is_same<T, bool>::value) {
    return converted<T>(truncf(value));
  } else {
    return T(value);
  }
}

}  // namespace hipcpu

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types.
#define HIPCPU_TO_FP8(name, T, Value, Pair, PairValue)                                      \
  HIPCPU_FUNCTION unsigned char HIPCPU_FP8(cvt_##name##_to_fp8)(                            \
      T x, HIPCPU_FP8(saturation_t) saturate, HIPCPU_FP8(fp8_interpretation_t) format) {    \
    return hipcpu::toFloat8(Value(x), hipcpu::Float8(format), saturate);                    \
  }                                                                                         \
  HIPCPU_FUNCTION unsigned short HIPCPU_FP8(cvt_##name##2_to_fp8x2)(                        \
      Pair x, HIPCPU_FP8(saturation_t) saturate, HIPCPU_FP8(fp8_interpretation_t) format) { \
    return hipcpu::packFloat8(PairValue(x), hipcpu::Float8(format), saturate);              \
  }
#define HIPCPU_FP8_TYPES(name, Format)                                                            \
  struct HIPCPU_FP8(fp8_##name) {                                                                 \
    unsigned char __x;                                                                            \
    HIPCPU_FP8(fp8_##name)() = default;                                                           \
    template <typename T, std::enable_if_t<std::is_convertible<T, double>::value, int> = 0,       \
              std::enable_if_t<(sizeof(T) > 1 || !std::is_class<T>::value), int> = 0>             \
    HIPCPU_EITHER(, explicit)                                                                     \
    HIPCPU_FP8(fp8_##name)(T value) : __x(hipcpu::toFloat8(value, Format, true)) {}               \
    HIPCPU_EITHER(, explicit) operator float() const { return hipcpu::fromFloat8(__x, Format); }  \
    template <typename T, std::enable_if_t<hipcpu::kIsMadeFromFloat8<T>, int> = 0>                \
    explicit operator T() const {                                                                 \
      return hipcpu::convertedFloat8<T>(hipcpu::fromFloat8(__x, Format));                         \
    }                                                                                             \
  };                                                                                              \
  struct HIPCPU_FP8(fp8x2_##name) {                                                               \
    unsigned short __x;                                                                           \
    HIPCPU_FP8(fp8x2_##name)() = default;                                                         \
    template <typename Pair, typename = decltype(Pair::y)>                                        \
    HIPCPU_EITHER(, explicit)                                                                     \
    HIPCPU_FP8(fp8x2_##name)(const Pair& pair) : __x(hipcpu::packFloat8(pair, Format)) {}         \
    HIPCPU_EITHER(, explicit) operator float2() const {                                           \
      return hipcpu::unpackFloat8(__x, Format);                                                   \
    }                                                                                             \
    HIPCPU_EITHER(, explicit) operator __half2() const {                                          \
      return __float22half2_rn(hipcpu::unpackFloat8(__x, Format));                                \
    }                                                                                             \
  };                                                                                              \
  struct HIPCPU_FP8(fp8x4_##name) {                                                               \
    unsigned __x;                                                                                 \
    HIPCPU_FP8(fp8x4_##name)() = default;                                                         \
    template <typename Pair, typename = decltype(Pair::y)>                                        \
    HIPCPU_FP8(fp8x4_##name)(const Pair& low, const Pair& high)                                   \
        : __x(hipcpu::packFloat8(low, Format) | hipcpu::packFloat8(high, Format) << 16) {}        \
    template <typename Four, typename = decltype(Four::w)>                                        \
    HIPCPU_EITHER(, explicit)                                                                     \
    HIPCPU_FP8(fp8x4_##name)(const Four& four)                                                    \
        : HIPCPU_FP8(fp8x4_##name)(make_double2(four.x, four.y), make_double2(four.z, four.w)) {} \
    HIPCPU_EITHER(, explicit) operator float4() const {                                           \
      const float2 low = hipcpu::unpackFloat8(__x, Format);                                       \
      const float2 high = hipcpu::unpackFloat8(__x >> 16, Format);                                \
      return make_float4(low.x, low.y, high.x, high.y);                                           \
    }                                                                                             \
  };
// NOLINTEND(bugprone-macro-parentheses)

HIPCPU_TO_FP8(float, float, float, float2, float2)
HIPCPU_TO_FP8(double, double, double, double2, double2)
HIPCPU_TO_FP8(halfraw, __half_raw, __half, __half2_raw, __half2)
HIPCPU_TO_FP8(bfloat16raw, HIPCPU_FP8(bfloat16_raw), hipcpu::Bfloat16, HIPCPU_FP8(bfloat162_raw),
              hipcpu::Bfloat162)

HIPCPU_FUNCTION __half_raw HIPCPU_FP8(cvt_fp8_to_halfraw)(unsigned char x,
                                                          HIPCPU_FP8(fp8_interpretation_t) format) {
  return __half(hipcpu::fromFloat8(x, hipcpu::Float8(format)));
}
HIPCPU_FUNCTION __half2_raw HIPCPU_FP8(cvt_fp8x2_to_halfraw2)(unsigned short x,
                                                              HIPCPU_FP8(fp8_interpretation_t)
                                                                  format) {
  return __float22half2_rn(hipcpu::unpackFloat8(x, hipcpu::Float8(format)));
}

HIPCPU_FP8_TYPES(e4m3, hipcpu::Float8::E4M3)
HIPCPU_FP8_TYPES(e5m2, hipcpu::Float8::E5M2)
#ifndef __HIP_CPU_CUDA__
HIPCPU_FP8_TYPES(e4m3_fnuz, hipcpu::Float8::E4M3Fnuz)
HIPCPU_FP8_TYPES(e5m2_fnuz, hipcpu::Float8::E5M2Fnuz)
#endif

HIPCPU_END_BOTH_SIDES

#undef HIPCPU_FP8_TYPES
#undef HIPCPU_TO_FP8
#undef HIPCPU_FP8
