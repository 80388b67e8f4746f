// What cuBLAS answers to wrong arguments.
#include <cublas_v2.h>

#include "conformance.h"

#define STATUS(...) std::printf("%s: %s\n", #__VA_ARGS__, cublasGetStatusName(__VA_ARGS__))

int main() {
  cublasHandle_t handle;
  cublasCreate(&handle);
  constexpr cublasOperation_t opN = CUBLAS_OP_N, opT = CUBLAS_OP_T;
  for (const int code : {0, 1, 2, 3, 7, 8, 11, 13, 14, 15, 16}) {
    const auto status = static_cast<cublasStatus_t>(code);
    std::printf("%s: %s\n", cublasGetStatusName(status), cublasGetStatusString(status));
  }
  Array<float> first(64), second(64);
  float *x = first.data, *y = second.data, one = 1;
  STATUS(cublasSaxpy(nullptr, 1, &one, x, 1, y, 1));
  STATUS(cublasSaxpy(handle, -1, &one, x, 1, y, 1));
  STATUS(cublasSgemm(handle, opN, opN, 0, 0, 0, &one, x, 1, x, 1, &one, y, 1));
  STATUS(cublasSgemm(handle, opN, opN, 0, 0, 0, &one, x, 0, x, 0, &one, y, 0));
  STATUS(cublasSgemm(handle, opN, opN, -1, 2, 2, &one, x, 2, x, 2, &one, y, 2));
  STATUS(cublasSgemm(handle, opT, opN, 2, 2, 3, &one, x, 2, x, 3, &one, y, 2));
  STATUS(cublasSgemm(handle, cublasOperation_t(112), opN, 2, 2, 2, &one, x, 2, x, 2, &one, y, 2));
  STATUS(cublasSgemmStridedBatched(handle, opN, opN, 2, 2, 2, &one, x, 2, 4, x, 2, 4, &one, y, 2, 4, -1));
  STATUS(cublasSgemv(handle, opN, 2, 2, &one, x, 2, x, 0, &one, y, 1));
  STATUS(cublasSsymv(handle, CUBLAS_FILL_MODE_FULL, 2, &one, x, 2, x, 1, &one, y, 1));
  STATUS(cublasSgeam(handle, opT, opN, 2, 2, &one, y, 2, &one, x, 2, y, 2));
  STATUS(cublasGemmEx(handle, opN, opN, 2, 2, 2, &one, x, CUDA_R_32F, 2, x, CUDA_R_16F, 2, &one, y, CUDA_R_32F, 2, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  STATUS(cublasGemmEx(handle, opN, opN, 2, 2, 2, &one, x, CUDA_R_32F, 2, x, CUDA_R_32F, 2, &one, y, CUDA_R_32F, 2, CUBLAS_COMPUTE_32F_FAST_TF32, CUBLAS_GEMM_DEFAULT_TENSOR_OP));
  STATUS(cublasGemmEx(handle, opN, opN, 2, 2, 2, &one, x, CUDA_R_16F, 2, x, CUDA_R_16F, 2, &one, y, CUDA_R_32F, 2, CUDA_R_32F, CUBLAS_GEMM_DEFAULT));
  STATUS(cublasSgemmEx(handle, opN, opN, 2, 2, 2, &one, x, CUDA_R_16F, 2, x, CUDA_R_16F, 2, &one, y, CUDA_R_32F, 2));
  STATUS(cublasDotEx(handle, 2, x, CUDA_R_16F, 1, x, CUDA_R_16F, 1, &one, CUDA_R_16F, CUDA_R_16F));
  STATUS(cublasSetVector(2, 4, &one, 0, x, 1));
  STATUS(cublasSetMatrix(2, 2, 4, y, 1, x, 2));
  STATUS(cublasSetPointerMode(handle, cublasPointerMode_t(5)));
  STATUS(cublasSetMathMode(handle, CUBLAS_TF32_TENSOR_OP_MATH));
  STATUS(cublasSetMathMode(handle, cublasMath_t(7)));
  STATUS(cublasDestroy(handle));
}
