cudaError_t status;
#if defined(__NVCC__)
#endif
#ifdef __CUDACC__
#elif defined(__HIPCC__)
#endif
// gives: #if defined(__HIPCC__)
// gives: #ifdef __CUDACC__
