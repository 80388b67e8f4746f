#include "backends/runtime/blas/status.h"

namespace {

struct StatusName {
  hipblasStatus_t hip;
  const char* hipName;
  cublasStatus_t cuda;
  const char* cudaName;
  const char* cudaText;
};

#define STATUS(hip, cuda, text) \
  {HIPBLAS_STATUS_##hip, "HIPBLAS_STATUS_" #hip, CUBLAS_STATUS_##cuda, "CUBLAS_STATUS_" #cuda, text}
// Where one status of cuBLAS stands for several, its first row has the text.
constexpr StatusName kStatuses[] = {
    STATUS(SUCCESS, SUCCESS, "success"),
    STATUS(NOT_INITIALIZED, NOT_INITIALIZED, "the library was not initialized"),
    STATUS(ALLOC_FAILED, ALLOC_FAILED, "the resource allocation failed"),
    STATUS(INVALID_VALUE, INVALID_VALUE,
           "an unsupported value or parameter was passed to the function"),
    STATUS(MAPPING_ERROR, MAPPING_ERROR, "an access to GPU memory space failed"),
    STATUS(EXECUTION_FAILED, EXECUTION_FAILED, "the function failed to launch on the GPU"),
    STATUS(INTERNAL_ERROR, INTERNAL_ERROR, "an internal operation failed"),
    STATUS(NOT_SUPPORTED, NOT_SUPPORTED, "the requested functionality is not supported"),
    STATUS(ARCH_MISMATCH, ARCH_MISMATCH,
           "the function requires an architectural feature absent from the device"),
    STATUS(HANDLE_IS_NULLPTR, NOT_INITIALIZED, ""),
    STATUS(INVALID_ENUM, INVALID_VALUE, ""),
    STATUS(UNKNOWN, LICENSE_ERROR, "the license check failed")};
#undef STATUS

const char* cudaText(int status, const char* StatusName::* text) {
  for (const StatusName& row : kStatuses) {
    if (row.cuda == status) return row.*text;
  }
  return "unrecognized status";
}

}  // namespace

cublasStatus_t hipcpu::blas::cudaStatusOf(hipblasStatus_t status) { return kStatuses[status].cuda; }

const char* hipblasStatusToString(int status) {
  for (const StatusName& row : kStatuses) {
    if (row.hip == status) return row.hipName;
  }
  return "<undefined hipblasStatus_t value>";
}

const char* cublasGetStatusName(int status) { return cudaText(status, &StatusName::cudaName); }
const char* cublasGetStatusString(int status) { return cudaText(status, &StatusName::cudaText); }
