// __nv_bfloat16 or __hip_bfloat16, and its pair.
#pragma once

#include "small_float_rounding.h"

#ifdef __HIP_CPU_CUDA__
#include "half.h"

#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#else
#define HIPRT_ZERO_BF16 __ushort_as_bfloat16(0)
#define HIPRT_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define HIPRT_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define HIPRT_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define HIPRT_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define HIPRT_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define HIPRT_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#endif

#define HIPCPU_SMALL HIPCPU_EITHER(__hip_bfloat16, __nv_bfloat16)
#define HIPCPU_PAIR HIPCPU_EITHER(__hip_bfloat162, __nv_bfloat162)
#define HIPCPU_SMALL_RAW HIPCPU_EITHER(__hip_bfloat16_raw, __nv_bfloat16_raw)
#define HIPCPU_PAIR_RAW HIPCPU_EITHER(__hip_bfloat162_raw, __nv_bfloat162_raw)
#define HIPCPU_FRACTION_BITS 7
#define HIPCPU_NAMED(before, after) before##bfloat16##after

HIPCPU_BEGIN_BOTH_SIDES

struct HIPCPU_SMALL_RAW {
  unsigned short x;
};
struct alignas(4) HIPCPU_PAIR_RAW {
  unsigned short x, y;
};

#include "small_float.h"

namespace hipcpu {
using Bfloat16 = HIPCPU_EITHER(__hip_bfloat16, __nv_bfloat16);
using Bfloat162 = HIPCPU_EITHER(__hip_bfloat162, __nv_bfloat162);
}  // namespace hipcpu

HIPCPU_FUNCTION hipcpu::Bfloat162 __bfloat162bfloat162(hipcpu::Bfloat16 a) { return {a, a}; }

#ifdef __HIP_CPU_CUDA__
using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;
#endif

HIPCPU_END_BOTH_SIDES
