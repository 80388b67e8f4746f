#include <hip/hip_runtime.h>
void release(void* p) { cudaFree(p); }
__device__ int head(int value) { return __shfl_sync(0xffffffff, value, 0); }  // expect: mixed-dialect
#ifdef __HIP_PLATFORM_AMD__
__device__ int tail(int value) { return __shfl(value, warpSize - 1); }
#endif
// gives: hipFree(p);
// gives: __shfl(value, 0, 32);
// gives: __shfl(value, warpSize - 1);
