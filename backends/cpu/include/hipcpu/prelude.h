// What the language itself provides. hipcc-cpu puts this before every source.
#pragma once

#ifdef __HIP_CPU_DEVICE_CHECK__
// Clang parses the source as GPU code, only to find calls from device code to host functions.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __launch_bounds__(...)
#define HIPCPU_BEGIN_BOTH_SIDES _Pragma("clang force_cuda_host_device begin")
#define HIPCPU_END_BOTH_SIDES _Pragma("clang force_cuda_host_device end")
#else
// These survive preprocessing, for the driver to rewrite.
#define __global__ __global__
#define __device__ __device__
#define __host__ __host__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#define HIPCPU_BEGIN_BOTH_SIDES
#define HIPCPU_END_BOTH_SIDES
#endif
#define __forceinline__ inline
#define __grid_constant__
#define __align__(bytes) __attribute__((aligned(bytes)))
#ifdef __HIP_CPU_CUDA__
#define __inline_hint__
#define __maxnreg__(registers)
#define __builtin_align__(bytes) __align__(bytes)
#else
// HIP's compiler defines this with its own min and max, and hipify-cpp's repair of them tests it.
#define __CLANG_HIP_MATH_H__
#endif

// A library's header may declare the handles by hand, so as not to include the vendor's.
namespace hipcpu {
struct Stream;
struct Event;
}  // namespace hipcpu
#define ihipStream_t hipcpu::Stream
#define ihipEvent_t hipcpu::Event
#define CUstream_st hipcpu::Stream
#define CUevent_st hipcpu::Event

// Clang's builtins that GPU sources use.
#ifndef __clang__
#define __builtin_assume(condition) static_cast<void>(0)
// g++ would ignore this attribute, and leave a scalar.
#define ext_vector_type(size) _Pragma("GCC error \"ext_vector_type needs HIPCC_CPU_CXX=clang++\"")
#define __ext_vector_type__(size) ext_vector_type(size)
#define __is_integral(...) ::std::is_integral<__VA_ARGS__>::value
#define __is_floating_point(...) ::std::is_floating_point<__VA_ARGS__>::value
#endif

#ifndef __HIP_CPU_DEVICE_CHECK__
// The compiler's hooks do not see inside the C library, so its calls go through the runtime.
extern "C" {
[[noreturn]] void __assert_fail(const char*, const char*, unsigned, const char*) noexcept
    __asm__("hipcpu_assert_fail");
#ifdef __HIP_CPU_CHECKS__
struct _IO_FILE;
void* memcpy(void*, const void*, __SIZE_TYPE__) noexcept __asm__("hipcpu_memcpy");
void* memmove(void*, const void*, __SIZE_TYPE__) noexcept __asm__("hipcpu_memmove");
void* memset(void*, int, __SIZE_TYPE__) noexcept __asm__("hipcpu_memset");
int memcmp(const void*, const void*, __SIZE_TYPE__) noexcept __asm__("hipcpu_memcmp");
__SIZE_TYPE__ fwrite(const void*, __SIZE_TYPE__, __SIZE_TYPE__, _IO_FILE*) __asm__("hipcpu_fwrite");
__SIZE_TYPE__ fread(void*, __SIZE_TYPE__, __SIZE_TYPE__, _IO_FILE*) __asm__("hipcpu_fread");
#endif
}
#endif

#ifdef __HIP_CPU_DEVICE_CHECK__
// The device has the mathematical functions, wherever a source includes them. It lacks
// <stdlib.h>'s.
#include <stdlib.h>
HIPCPU_BEGIN_BOTH_SIDES
#include <math.h>
HIPCPU_END_BOTH_SIDES
#endif

#include "variables.h"
