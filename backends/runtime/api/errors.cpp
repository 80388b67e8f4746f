// The names and texts of the error codes, in each dialect.
#include <span>

#include "backends/cpu/include/hipcpu/api.h"

namespace {

struct ErrorText {
  int code;
  const char* name;
  const char* text;
};

constexpr ErrorText kHipErrors[] = {
#define HIPCPU_HIP_ERROR(code, name, text) {code, "hip" #name, text},
#define HIPCPU_CUDA_ERROR(code, name, text)
#include "backends/cpu/include/hipcpu/errors.def"
    {-1, "hipErrorUnknown", "unknown error"}};

constexpr ErrorText kCudaErrors[] = {
#define HIPCPU_HIP_ERROR(code, name, text)
#define HIPCPU_CUDA_ERROR(code, name, text) {code, "cuda" #name, text},
#include "backends/cpu/include/hipcpu/errors.def"
    {-1, "unrecognized error code", "unrecognized error code"}};

// The last entry stands for every other code.
const ErrorText& find(std::span<const ErrorText> errors, int code) {
  for (const ErrorText& error : errors) {
    if (error.code == code) return error;
  }
  return errors.back();
}

}  // namespace

const char* hipGetErrorName(hipError_t error) { return find(kHipErrors, error).name; }
const char* hipGetErrorString(hipError_t error) { return find(kHipErrors, error).text; }

extern "C" {
const char* cudaGetErrorName(int error) { return find(kCudaErrors, error).name; }
const char* cudaGetErrorString(int error) { return find(kCudaErrors, error).text; }
}
