// cuBLAS, as cublas_v2.h declares it.
#pragma once

#include "bfloat16.h"
#include "blas_routines.h"
#include "complex.h"
#include "cublas_types.h"
#include "half.h"
#include "library_types.h"

// helper_cuda.h looks for this before it prints a status.
#define CUBLAS_API_H_
#define CUBLAS_VER_MAJOR 12
#define CUBLAS_VER_MINOR 6
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VERSION 120600

using cublasHandle_t = struct cublasContext*;
using cublasDataType_t = cudaDataType;

// The types of the table of routines.
namespace hipcpu::blas {
using Handle = cublasHandle_t;
using Operation = cublasOperation_t;
using Fill = cublasFillMode_t;
using Diagonal = cublasDiagType_t;
using Side = cublasSideMode_t;
using PointerMode = cublasPointerMode_t;
using AtomicsMode = cublasAtomicsMode_t;
using MathMode = cublasMath_t;
using Algorithm = cublasGemmAlgo_t;
using Stride = long long;
using Half = __half;
using FloatComplex = cuComplex;
using DoubleComplex = cuDoubleComplex;
using DataType = cudaDataType;
using ComputeType = cublasComputeType_t;
template <typename T>
using Input = const T;

constexpr ComputeType computeTypeOf(DataType type) {
  if (type == CUDA_R_16F) return CUBLAS_COMPUTE_16F;
  if (type == CUDA_R_32F || type == CUDA_C_32F) return CUBLAS_COMPUTE_32F;
  if (type == CUDA_R_64F || type == CUDA_C_64F) return CUBLAS_COMPUTE_64F;
  return type == CUDA_R_32I ? CUBLAS_COMPUTE_32I : ComputeType{};
}
}  // namespace hipcpu::blas

// Programs also call routines by the names that end in _v2, which the real header's macros give.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and parameter lists.
#define HIPCPU_DECLARE(name, parameters, work)                                    \
  namespace hipcpu::blas {                                                        \
  extern "C" cublasStatus_t cublas##name parameters;                              \
  extern "C" cublasStatus_t cublas##name##_v2 parameters __asm__("cublas" #name); \
  }                                                                               \
  using hipcpu::blas::cublas##name;                                               \
  using hipcpu::blas::cublas##name##_v2;
// NOLINTEND(bugprone-macro-parentheses)
HIPCPU_BLAS_ROUTINES_WITHOUT_HANDLE(HIPCPU_DECLARE)
HIPCPU_BLAS_PLAIN_ROUTINES(HIPCPU_DECLARE)
HIPCPU_BLAS_VERSIONED_ROUTINES(HIPCPU_DECLARE)
HIPCPU_BLAS_CUDA_ROUTINES(HIPCPU_DECLARE)
#undef HIPCPU_DECLARE

extern "C" const char* cublasGetStatusName(cublasStatus_t status);
extern "C" const char* cublasGetStatusString(cublasStatus_t status);

// Before CUDA 11, a data type said how to compute. These are inlined even at -O0, so that a
// report names the caller's line.
[[gnu::always_inline]] inline cublasStatus_t cublasGemmEx(
    cublasHandle_t handle, cublasOperation_t transA, cublasOperation_t transB, int m, int n, int k,
    const void* alpha, const void* a, cudaDataType aType, int lda, const void* b,
    cudaDataType bType, int ldb, const void* beta, void* c, cudaDataType cType, int ldc,
    cudaDataType compute, cublasGemmAlgo_t algo) {
  return cublasGemmEx(handle, transA, transB, m, n, k, alpha, a, aType, lda, b, bType, ldb, beta, c,
                      cType, ldc, hipcpu::blas::computeTypeOf(compute), algo);
}

[[gnu::always_inline]] inline cublasStatus_t cublasGemmBatchedEx(
    cublasHandle_t handle, cublasOperation_t transA, cublasOperation_t transB, int m, int n, int k,
    const void* alpha, const void* const a[], cudaDataType aType, int lda, const void* const b[],
    cudaDataType bType, int ldb, const void* beta, void* const c[], cudaDataType cType, int ldc,
    int count, cudaDataType compute, cublasGemmAlgo_t algo) {
  return cublasGemmBatchedEx(handle, transA, transB, m, n, k, alpha, a, aType, lda, b, bType, ldb,
                             beta, c, cType, ldc, count, hipcpu::blas::computeTypeOf(compute),
                             algo);
}

[[gnu::always_inline]] inline cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t transA, cublasOperation_t transB, int m, int n, int k,
    const void* alpha, const void* a, cudaDataType aType, int lda, long long strideA, const void* b,
    cudaDataType bType, int ldb, long long strideB, const void* beta, void* c, cudaDataType cType,
    int ldc, long long strideC, int count, cudaDataType compute, cublasGemmAlgo_t algo) {
  return cublasGemmStridedBatchedEx(handle, transA, transB, m, n, k, alpha, a, aType, lda, strideA,
                                    b, bType, ldb, strideB, beta, c, cType, ldc, strideC, count,
                                    hipcpu::blas::computeTypeOf(compute), algo);
}
