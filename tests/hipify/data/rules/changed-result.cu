__device__ int fewer(unsigned a) { return __popc(a) - 9; }  // expect: changed-result
__device__ int cast(unsigned a) { return int(__popc(a)); }
__device__ float lower(float a) { return __fadd_rd(a, 1); }  // expect: changed-result
__device__ float exact(float a) { return __fmul_rn(a, a) + 1; }  // expect: changed-result
void fast(cublasHandle_t h) { cublasSetMathMode(h, CUBLAS_TF32_TENSOR_OP_MATH); }  // expect: changed-result
// gives: return int(__popc(a)) - 9;
// gives: hipify_fadd<hipify_rd>(a, 1)
// gives: hipify_fmul_rn(a, a) + 1
void leave(CUcontext* context) { cuCtxPopCurrent(context); }  // expect: changed-result
void await() { cuCtxSynchronize(); }
// gives: void await() { hipDeviceSynchronize(); }
