cudaError_t status;
#if defined(__NVCC__)
#endif
#ifdef __CUDACC__
#elif defined(__HIPCC__)
#endif
// gives: #if defined(__HIPCC__)
// gives: #ifdef __CUDACC__
#ifdef __cuda_cuda_h__
#endif
// gives: #ifdef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
