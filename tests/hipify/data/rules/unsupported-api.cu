#include <cuda_fp6.h>  // expect: unsupported-api
__device__ float __fadd_rz(float a, float b) { return a + b; }
__device__ float own(float a) { return __fadd_rz(a, a); }
__device__ float lacking(__half2 a) { return __hmax2_nan(a, a).x; }  // expect: unsupported-api
bool stalled(cudaError_t status) {
  switch (status) {
    case cudaErrorLaunchTimeout:
    case cudaErrorSystemNotReady:  // expect: unsupported-api
      return true;
  }
  return cudaCtxResetPersistingL2Cache();  // expect: unsupported-api
}
// gives: /* case cudaErrorSystemNotReady: */
void scale(cublasLtMatmulDesc_t d, cudaDataType t) {
  cublasLtMatmulDescSetAttribute(d, CUBLASLT_MATMUL_DESC_SCALE_TYPE, &t, 4);  // expect: unsupported-api
}
// gives: enum hipify_scale_type
