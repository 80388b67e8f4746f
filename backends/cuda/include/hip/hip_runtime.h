// HIP's kernel language for nvcc, so that HIP sources run on NVIDIA GPUs without ROCm.
#pragma once

#include <stdint.h>  // As ROCm's header does.

#include "hip_runtime_api.h"

#if defined(__CUDACC__) && !defined(__HIPCC__)
#define __HIPCC__ 1
#endif
#ifdef __CUDA_ARCH__
#define __HIP_DEVICE_COMPILE__ 1
#endif

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(symbol) symbol
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

// clang-format off
#define hipLaunchKernelGGL(kernel, blocks, threads, sharedBytes, stream, ...) \
  do { kernel<<<blocks, threads, sharedBytes, stream>>>(__VA_ARGS__); } while (0)
// clang-format on

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

// CUDA has dropped the forms without a mask. Ours wait for every lane that has not exited.
// They are renamed, since CUDA's headers still declare the old names in the host's pass.
#ifdef __CUDACC__
#define HIP_WITH_ALL_LANES(name)                                       \
  template <typename... Arguments>                                     \
  __device__ __forceinline__ auto hip_##name(Arguments... arguments) { \
    return __##name##_sync(0xffffffffU, arguments...);                 \
  }
HIP_WITH_ALL_LANES(shfl)
HIP_WITH_ALL_LANES(shfl_up)
HIP_WITH_ALL_LANES(shfl_down)
HIP_WITH_ALL_LANES(shfl_xor)
HIP_WITH_ALL_LANES(ballot)
HIP_WITH_ALL_LANES(any)
HIP_WITH_ALL_LANES(all)
#undef HIP_WITH_ALL_LANES

#define __shfl hip_shfl
#define __shfl_up hip_shfl_up
#define __shfl_down hip_shfl_down
#define __shfl_xor hip_shfl_xor
#define __ballot hip_ballot
#define __any hip_any
#define __all hip_all

__device__ __forceinline__ unsigned __lane_id() {
  return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) % warpSize;
}
#endif

#ifdef __CUDA_ARCH__
#define __builtin_trap __trap
#define __builtin_debugtrap __brkpt
#endif

#define unsafeAtomicAdd atomicAdd
