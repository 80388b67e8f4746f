__device__ void guards(int* p) {
#ifdef __CUDA_ARCH__  // expect: arch-guard
  *p = 1;
#endif
#if __CUDA_ARCH__ < 350  // expect: arch-guard
  *p = 2;
#endif
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
  *p = 3;
#endif
#if __CUDA_ARCH__ >= 800  // expect: arch-guard
  *p = 4;
#endif
#if __CUDA_ARCH__ >= 300  // expect: arch-guard
  asm("mov.u32 %0, %%smid;" : "=r"(*p));  // expect: inline-ptx
#else
  *p = 5;
#endif
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  *p = 6;
#endif
}
// gives: #ifdef __HIP_DEVICE_COMPILE__
// gives: #if !defined(__HIP_DEVICE_COMPILE__) /* __CUDA_ARCH__ < 350 */
// gives: #if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
// gives: #if __CUDA_ARCH__ >= 800
// gives: #if __CUDA_ARCH__ >= 300
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
#error needs bfloat16
#endif
// gives: #if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
__device__ int banks() { return __CUDA_ARCH__ >= 200 ? 32 : 16; }  // expect: arch-guard
// gives: return 700 /* __CUDA_ARCH__ */ >= 200 ? 32 : 16;
#ifdef __CUDA_ARCH__  // expect: arch-guard
#include "device_numbers.h"
#else
#include "host_numbers.h"
#endif
