// Calls of the driver, the profiler, NVML and cuBLASLt that ROCm lacks or does not carry out.
#include <hip/hip_runtime.h>

// hipify_old_launch: the driver's first way to launch, which keeps arguments with the function.
#ifdef __NVCC__
#include <cuda.h>
#else
#include <cstring>
#include <map>
#include <mutex>
#include <vector>
struct hipify_launch_state {
  dim3 block;
  unsigned sharedBytes = 0;
  size_t argumentBytes = 0;
  std::vector<char> arguments = std::vector<char>(4096);
};
inline hipify_launch_state& hipify_launch_of(hipFunction_t function) {
  static std::mutex mutex;
  static std::map<hipFunction_t, hipify_launch_state> launches;
  const std::lock_guard<std::mutex> lock(mutex);
  return launches[function];
}
inline hipError_t cuFuncSetBlockShape(hipFunction_t function, int x, int y, int z) {
  hipify_launch_of(function).block = dim3(x, y, z);
  return hipSuccess;
}
inline hipError_t cuFuncSetSharedSize(hipFunction_t function, unsigned bytes) {
  hipify_launch_of(function).sharedBytes = bytes;
  return hipSuccess;
}
inline hipError_t cuParamSetSize(hipFunction_t function, unsigned bytes) {
  hipify_launch_state& launch = hipify_launch_of(function);
  if (bytes > launch.arguments.size()) return hipErrorInvalidValue;
  launch.argumentBytes = bytes;
  return hipSuccess;
}
inline hipError_t cuParamSetv(hipFunction_t function, int offset, const void* value,
                              unsigned bytes) {
  std::vector<char>& arguments = hipify_launch_of(function).arguments;
  if (offset < 0 || size_t(offset) + bytes > arguments.size()) return hipErrorInvalidValue;
  std::memcpy(arguments.data() + offset, value, bytes);
  return hipSuccess;
}
inline hipError_t cuParamSeti(hipFunction_t function, int offset, unsigned value) {
  return cuParamSetv(function, offset, &value, sizeof value);
}
inline hipError_t cuParamSetf(hipFunction_t function, int offset, float value) {
  return cuParamSetv(function, offset, &value, sizeof value);
}
inline hipError_t cuLaunchGridAsync(hipFunction_t function, int width, int height,
                                    hipStream_t stream) {
  hipify_launch_state& launch = hipify_launch_of(function);
  void* extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, launch.arguments.data(),
                   HIP_LAUNCH_PARAM_BUFFER_SIZE, &launch.argumentBytes, HIP_LAUNCH_PARAM_END};
  return hipModuleLaunchKernel(function, width, height, 1, launch.block.x, launch.block.y,
                               launch.block.z, launch.sharedBytes, stream, nullptr, extra);
}
inline hipError_t cuLaunchGrid(hipFunction_t function, int width, int height) {
  return cuLaunchGridAsync(function, width, height, nullptr);
}
inline hipError_t cuLaunch(hipFunction_t function) { return cuLaunchGrid(function, 1, 1); }
#endif

// hipify_create_context: makes the context and, as CUDA does, makes its device the current one.
#ifdef __NVCC__
#define hipify_create_context hipCtxCreate
#else
static inline hipError_t hipify_create_context(hipCtx_t* context, unsigned flags, int device) {
  const hipError_t status = hipCtxCreate(context, flags, device);
  return status == hipSuccess ? hipCtxSetCurrent(*context) : status;
}
#endif

// hipify_start_profiler: ROCm's own call only fails, and its profilers record the whole run.
#ifdef __NVCC__
#include <cuda_profiler_api.h>
#define hipify_start_profiler cudaProfilerStart
#else
static inline hipError_t hipify_start_profiler(void) { return hipSuccess; }
#endif

// hipify_stop_profiler: ROCm's own call only fails, and its profilers record the whole run.
#ifdef __NVCC__
#include <cuda_profiler_api.h>
#define hipify_stop_profiler cudaProfilerStop
#else
static inline hipError_t hipify_stop_profiler(void) { return hipSuccess; }
#endif

// hipify_nvml: those of NVML's questions about a device that HIP's runtime can answer, in C.
typedef hipError_t nvmlReturn_t;
typedef int nvmlDevice_t;
typedef enum { NVML_CLOCK_GRAPHICS, NVML_CLOCK_SM, NVML_CLOCK_MEM } nvmlClockType_t;
#define NVML_SUCCESS hipSuccess
#define NVML_DEVICE_NAME_BUFFER_SIZE 64
#define nvmlInit() hipInit(0)
#define nvmlInit_v2 nvmlInit
#define nvmlErrorString hipGetErrorString
#define nvmlDeviceGetHandleByIndex(index, device) hipDeviceGet(device, (int)(index))
#define nvmlDeviceGetHandleByPciBusId(id, device) hipDeviceGetByPCIBusId(device, id)
#define nvmlDeviceGetName(device, name, length) hipDeviceGetName(name, (int)(length), device)
#define nvmlDeviceGetClockInfo nvmlDeviceGetMaxClockInfo
static inline nvmlReturn_t nvmlShutdown(void) { return hipSuccess; }
static inline nvmlReturn_t nvmlDeviceGetCount(unsigned* count) {
  return hipGetDeviceCount((int*)count);
}
static inline nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t clock,
                                                     unsigned* megahertz) {
  int kilohertz = 0;
  const hipError_t status = hipDeviceGetAttribute(
      &kilohertz,
      clock == NVML_CLOCK_MEM ? hipDeviceAttributeMemoryClockRate : hipDeviceAttributeClockRate,
      device);
  *megahertz = (unsigned)kilohertz / 1000;
  return status;
}

// hipify_scale_type: hipBLASLt fixes the type of alpha and beta when a product is described.
#ifndef __NVCC__
enum hipify_scale_type { CUBLASLT_MATMUL_DESC_SCALE_TYPE };
template <typename Description>
auto hipblasLtMatmulDescSetAttribute(Description description, hipify_scale_type, const void* type,
                                     size_t) -> decltype(hipblasLtMatmulDescDestroy(description)) {
  using Status = decltype(hipblasLtMatmulDescDestroy(description));
  return *static_cast<const hipDataType*>(type) == HIP_R_32F ? Status::HIPBLAS_STATUS_SUCCESS
                                                             : Status::HIPBLAS_STATUS_NOT_SUPPORTED;
}
#endif
