// A device's settings. Part of api.h.
#pragma once

HIPCPU_CALL(GetDeviceFlags, unsigned* flags);
HIPCPU_CALL(DeviceGetCacheConfig, HIPCPU_EITHER(hipFuncCache_t, cudaFuncCache) * preference);
HIPCPU_CALL(DeviceGetSharedMemConfig, HIPCPU_NAME(SharedMemConfig) * preference);
HIPCPU_CALL(DeviceGetByPCIBusId, int* device, const char* text);

#ifdef __HIP_CPU_CUDA__
// The names from before CUDA 4, which CUDA 12 still has.
HIPCPU_WRAPPER cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
HIPCPU_WRAPPER cudaThreadExit() { return cudaDeviceReset(); }
HIPCPU_WRAPPER cudaThreadSetLimit(cudaLimit limit, size_t value) {
  return cudaDeviceSetLimit(limit, value);
}
HIPCPU_WRAPPER cudaThreadGetLimit(size_t* value, cudaLimit limit) {
  return cudaDeviceGetLimit(value, limit);
}
HIPCPU_WRAPPER cudaThreadSetCacheConfig(cudaFuncCache preference) {
  return cudaDeviceSetCacheConfig(preference);
}
#endif
