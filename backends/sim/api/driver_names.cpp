// Functions of the driver's API that ROCm has as other names for the runtime's.
#include <string_view>

#include "backends/runtime/api/call.h"

namespace {

/// Unlike the runtime's functions, these refuse a code that they do not know.
hipError_t describe(hipError_t error, const char* description, const char** result) {
  const bool isKnown =
      error == hipErrorUnknown || std::string_view(hipGetErrorName(error)) != "hipErrorUnknown";
  if (!result || !isKnown) return hipErrorInvalidValue;
  *result = description;
  return hipSuccess;
}

}  // namespace

extern "C" {

hipError_t hipDrvGetErrorName(hipError_t error, const char** name) {
  return describe(error, hipGetErrorName(error), name);
}

hipError_t hipDrvGetErrorString(hipError_t error, const char** text) {
  return describe(error, hipGetErrorString(error), text);
}

hipError_t hipMemAllocHost(void** pointer, size_t bytes) {
  return hipHostMalloc(pointer, bytes, 0);
}
}
