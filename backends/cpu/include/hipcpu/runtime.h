// All of hip_runtime.h and cuda_runtime.h. Every header here is paid for by every compile.
#pragma once

#include <assert.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>
#include <type_traits>
#include <utility>

#include "api.h"

HIPCPU_BEGIN_BOTH_SIDES
#include "device_atomics.h"
#include "device_intrinsics.h"
#include "device_math.h"
#include "device_min_max.h"
#include "device_textures.h"
#include "device_wavefront.h"
#ifdef __HIP_CPU_CUDA__
#include "device_simd.h"
#endif
HIPCPU_END_BOTH_SIDES

// Programs test for these, as cuda-samples' helper_cuda.h does.
#ifdef __HIP_CPU_CUDA__
#define __CUDA_RUNTIME_H__
#else
#define HIP_INCLUDE_HIP_HIP_RUNTIME_H
#endif
