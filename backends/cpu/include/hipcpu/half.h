// __half and __half2.
#pragma once

#include "small_float_rounding.h"

#ifdef __HIP_CPU_CUDA__
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__
#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#else
#define HIP_INCLUDE_HIP_HIP_FP16_H
#define HIPRT_ZERO_FP16 __ushort_as_half(0)
#define HIPRT_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define HIPRT_MIN_DENORM_FP16 __ushort_as_half(1)
#define HIPRT_ONE_FP16 __ushort_as_half(0x3c00)
#define HIPRT_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define HIPRT_INF_FP16 __ushort_as_half(0x7c00)
#define HIPRT_NAN_FP16 __ushort_as_half(0x7fff)
#endif

HIPCPU_BEGIN_BOTH_SIDES

struct __half_raw {
  unsigned short x;
};
struct alignas(4) __half2_raw {
  HIPCPU_EITHER(__half_raw, unsigned short) x, y;
};

#define HIPCPU_SMALL __half
#define HIPCPU_PAIR __half2
#define HIPCPU_SMALL_RAW __half_raw
#define HIPCPU_PAIR_RAW __half2_raw
#define HIPCPU_FRACTION_BITS 10
#define HIPCPU_NAMED(before, after) before##half##after
#include "small_float.h"

HIPCPU_FUNCTION __half2 __half2half2(__half a) { return {a, a}; }

#ifdef __HIP_CPU_CUDA__
using __nv_half = __half;
using __nv_half2 = __half2;
using nv_half = __half;
using nv_half2 = __half2;
#else
HIPCPU_FUNCTION __half2 __hisinf2(__half2 a) { return {__hisinf(a.x), __hisinf(a.y)}; }
HIPCPU_FUNCTION __half __ldca(const __half* address) { return *address; }
HIPCPU_FUNCTION __half __ldcg(const __half* address) { return *address; }
HIPCPU_FUNCTION __half __ldcs(const __half* address) { return *address; }
HIPCPU_FUNCTION __half2 __ldca(const __half2* address) { return *address; }
HIPCPU_FUNCTION __half2 __ldcg(const __half2* address) { return *address; }
HIPCPU_FUNCTION __half2 __ldcs(const __half2* address) { return *address; }
#endif

#if !defined(CUDA_NO_HALF) && !defined(HIP_NO_HALF)
using half = __half;
using half2 = __half2;
#endif

HIPCPU_END_BOTH_SIDES
