// Launching and describing a kernel by its address. Part of api.h.
#pragma once

namespace hipcpu {
// It has HIP's members in another order, so it has its own function.
struct CudaFuncAttributes {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA;
  int maxDynamicSharedSizeBytes, preferredShmemCarveout;
};
}  // namespace hipcpu

#ifdef __HIP_CPU_CUDA__
using cudaFuncAttributes = hipcpu::CudaFuncAttributes;
#else
struct hipFuncAttributes {
  int binaryVersion, cacheModeCA;
  size_t constSizeBytes, localSizeBytes;
  int maxDynamicSharedSizeBytes, maxThreadsPerBlock, numRegs, preferredShmemCarveout, ptxVersion;
  size_t sharedSizeBytes;
};
#endif

HIPCPU_CALL(LaunchKernel, const void* kernel, dim3 grid, dim3 block, void** arguments,
            size_t sharedBytes = 0, HIPCPU_STREAM);
HIPCPU_CALL(LaunchCooperativeKernel, const void* kernel, dim3 grid, dim3 block, void** arguments,
            HIPCPU_EITHER(unsigned, size_t) sharedBytes = 0, HIPCPU_STREAM);
HIPCPU_OWN_CALL(FuncGetAttributes, HIPCPU_NAME(FuncAttributes) * attributes, const void* kernel);
HIPCPU_CALL(FuncSetAttribute, const void* kernel, HIPCPU_NAME(FuncAttribute) attribute, int value);
HIPCPU_CALL(FuncSetCacheConfig, const void* kernel,
            HIPCPU_EITHER(hipFuncCache_t, cudaFuncCache) preference);
HIPCPU_CALL(FuncSetSharedMemConfig, const void* kernel, HIPCPU_NAME(SharedMemConfig) preference);
HIPCPU_CALL(OccupancyMaxActiveBlocksPerMultiprocessor, int* blocks, const void* kernel,
            int blockSize, size_t sharedBytes);
HIPCPU_CALL(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags, int* blocks, const void* kernel,
            int blockSize, size_t sharedBytes, unsigned flags = 0);
HIPCPU_CALL(OccupancyMaxPotentialBlockSize, int* gridSize, int* blockSize, const void* kernel,
            size_t sharedBytes = 0, int blockSizeLimit = 0);

/// The block size that keeps the most threads on a compute unit.
extern "C" HIPCPU_STATUS hipcpu_best_block_size(int* gridSize, int* blockSize, const void* kernel,
                                                size_t (*sharedBytesFor)(int, void*), void* data,
                                                int limit);

// C++ converts no function to `const void*` by itself.
template <typename... P>
HIPCPU_WRAPPER HIPCPU_NAME(LaunchKernel)(void (*kernel)(P...), dim3 grid, dim3 block,
                                         void** arguments, size_t sharedBytes = 0, HIPCPU_STREAM) {
  return HIPCPU_NAME(LaunchKernel)((const void*)kernel, grid, block, arguments, sharedBytes,
                                   stream);
}
template <typename... P>
HIPCPU_WRAPPER HIPCPU_NAME(LaunchCooperativeKernel)(void (*kernel)(P...), dim3 grid, dim3 block,
                                                    void** arguments, size_t sharedBytes = 0,
                                                    HIPCPU_STREAM) {
  return HIPCPU_NAME(LaunchCooperativeKernel)((const void*)kernel, grid, block, arguments,
                                              sharedBytes, stream);
}
template <typename... P>
HIPCPU_WRAPPER HIPCPU_NAME(FuncGetAttributes)(HIPCPU_NAME(FuncAttributes) * attributes,
                                              void (*kernel)(P...)) {
  return HIPCPU_NAME(FuncGetAttributes)(attributes, (const void*)kernel);
}
template <typename... P>
HIPCPU_WRAPPER HIPCPU_NAME(FuncSetAttribute)(void (*kernel)(P...),
                                             HIPCPU_NAME(FuncAttribute) attribute, int value) {
  return HIPCPU_NAME(FuncSetAttribute)((const void*)kernel, attribute, value);
}
template <typename... P>
HIPCPU_WRAPPER HIPCPU_NAME(FuncSetCacheConfig)(void (*kernel)(P...),
                                               HIPCPU_EITHER(hipFuncCache_t, cudaFuncCache)
                                                   preference) {
  return HIPCPU_NAME(FuncSetCacheConfig)((const void*)kernel, preference);
}
template <typename... P>
HIPCPU_WRAPPER HIPCPU_NAME(FuncSetSharedMemConfig)(void (*kernel)(P...),
                                                   HIPCPU_NAME(SharedMemConfig) preference) {
  return HIPCPU_NAME(FuncSetSharedMemConfig)((const void*)kernel, preference);
}
template <typename... P>
HIPCPU_WRAPPER HIPCPU_NAME(OccupancyMaxActiveBlocksPerMultiprocessor)(int* blocks,
                                                                      void (*kernel)(P...),
                                                                      int blockSize,
                                                                      size_t sharedBytes) {
  return HIPCPU_NAME(OccupancyMaxActiveBlocksPerMultiprocessor)(blocks, (const void*)kernel,
                                                                blockSize, sharedBytes);
}
template <typename... P>
HIPCPU_WRAPPER HIPCPU_NAME(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags)(
    int* blocks, void (*kernel)(P...), int blockSize, size_t sharedBytes, unsigned flags) {
  return HIPCPU_NAME(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags)(
      blocks, (const void*)kernel, blockSize, sharedBytes, flags);
}
template <typename... P>
HIPCPU_WRAPPER HIPCPU_NAME(OccupancyMaxPotentialBlockSize)(int* gridSize, int* blockSize,
                                                           void (*kernel)(P...),
                                                           size_t sharedBytes = 0,
                                                           int blockSizeLimit = 0) {
  return HIPCPU_NAME(OccupancyMaxPotentialBlockSize)(gridSize, blockSize, (const void*)kernel,
                                                     sharedBytes, blockSizeLimit);
}
template <typename Kernel>
HIPCPU_WRAPPER HIPCPU_NAME(OccupancyMaxPotentialBlockSizeWithFlags)(int* gridSize, int* blockSize,
                                                                    Kernel kernel,
                                                                    size_t sharedBytes = 0,
                                                                    int blockSizeLimit = 0,
                                                                    unsigned /*flags*/ = 0) {
  return HIPCPU_NAME(OccupancyMaxPotentialBlockSize)(gridSize, blockSize, (const void*)kernel,
                                                     sharedBytes, blockSizeLimit);
}
template <typename SharedBytesFor, typename Kernel>
HIPCPU_WRAPPER HIPCPU_NAME(OccupancyMaxPotentialBlockSizeVariableSMem)(
    int* gridSize, int* blockSize, Kernel kernel, SharedBytesFor sharedBytesFor,
    int blockSizeLimit = 0) {
  const auto ask = [](int threads, void* function) -> size_t {
    return (*static_cast<SharedBytesFor*>(function))(threads);
  };
  return hipcpu_best_block_size(gridSize, blockSize, (const void*)kernel, ask, &sharedBytesFor,
                                blockSizeLimit);
}
template <typename SharedBytesFor, typename Kernel>
HIPCPU_WRAPPER HIPCPU_NAME(OccupancyMaxPotentialBlockSizeVariableSMemWithFlags)(
    int* gridSize, int* blockSize, Kernel kernel, SharedBytesFor sharedBytesFor,
    int blockSizeLimit = 0, unsigned /*flags*/ = 0) {
  return HIPCPU_NAME(OccupancyMaxPotentialBlockSizeVariableSMem)(gridSize, blockSize, kernel,
                                                                 sharedBytesFor, blockSizeLimit);
}
