// The statuses of both vendors, and their names.
#pragma once

#include "backends/cpu/include/hipcpu/cublas_types.h"
#include "backends/cpu/include/hipcpu/hipblas_types.h"

namespace hipcpu::blas {
cublasStatus_t cudaStatusOf(hipblasStatus_t status);
}

extern "C" {
const char* hipblasStatusToString(int status);
const char* cublasGetStatusName(int status);
const char* cublasGetStatusString(int status);
}
