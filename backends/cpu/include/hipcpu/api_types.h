// The runtime API's types and constants, under the names of the source's dialect. HIP's have the
// numbers and the binary layout of ROCm 6.4.
#pragma once

#include <stddef.h>

#include "vector_types.h"

#ifdef __HIP_CPU_CUDA__
#define HIPCPU_NAME(name) cuda##name
#define HIPCPU_EITHER(hip, cuda) cuda
#define __DRIVER_TYPES_H__
#define __CUDA_RUNTIME_API_H__
#else
#define HIPCPU_NAME(name) hip##name
#define HIPCPU_EITHER(hip, cuda) hip
#define HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
#endif

namespace hipcpu {
struct Stream;
struct Event;
}  // namespace hipcpu
using HIPCPU_NAME(Stream_t) = hipcpu::Stream*;
using HIPCPU_NAME(Event_t) = hipcpu::Event*;

enum HIPCPU_EITHER(hipError_t, cudaError) : int {
#ifdef __HIP_CPU_CUDA__
#define HIPCPU_HIP_ERROR(code, name, text)
#define HIPCPU_CUDA_ERROR(code, name, text) cuda##name = (code),
#else
#define HIPCPU_HIP_ERROR(code, name, text) hip##name = (code),
#define HIPCPU_CUDA_ERROR(code, name, text)
#endif
#include "errors.def"
#ifndef __HIP_CPU_CUDA__
  hipErrorMemoryAllocation = hipErrorOutOfMemory,
  hipErrorInitializationError = hipErrorNotInitialized,
  hipErrorMapBufferObjectFailed = hipErrorMapFailed,
  hipErrorInvalidResourceHandle = hipErrorInvalidHandle,
  hipErrorTbd = hipErrorRuntimeOther + 1,
#endif
};
#ifdef __HIP_CPU_CUDA__
using cudaError_t = cudaError;
#endif

#include "api_properties.h"

enum HIPCPU_NAME(MemcpyKind) : int {
  HIPCPU_NAME(MemcpyHostToHost),
  HIPCPU_NAME(MemcpyHostToDevice),
  HIPCPU_NAME(MemcpyDeviceToHost),
  HIPCPU_NAME(MemcpyDeviceToDevice),
  HIPCPU_NAME(MemcpyDefault),
};

enum HIPCPU_NAME(MemoryType) : int {
  HIPCPU_NAME(MemoryTypeUnregistered),
  HIPCPU_NAME(MemoryTypeHost),
  HIPCPU_NAME(MemoryTypeDevice),
  HIPCPU_NAME(MemoryTypeManaged),
#ifndef __HIP_CPU_CUDA__
  hipMemoryTypeArray = 10,
  hipMemoryTypeUnified = 11,
#endif
};

enum HIPCPU_NAME(MemoryAdvise) : int {
  HIPCPU_NAME(MemAdviseSetReadMostly) = 1,
  HIPCPU_NAME(MemAdviseUnsetReadMostly) = 2,
  HIPCPU_NAME(MemAdviseSetPreferredLocation) = 3,
  HIPCPU_NAME(MemAdviseUnsetPreferredLocation) = 4,
  HIPCPU_NAME(MemAdviseSetAccessedBy) = 5,
  HIPCPU_NAME(MemAdviseUnsetAccessedBy) = 6,
#ifndef __HIP_CPU_CUDA__
  hipMemAdviseSetCoarseGrain = 100,
  hipMemAdviseUnsetCoarseGrain = 101,
#endif
};

enum HIPCPU_NAME(MemRangeAttribute) : int {
  HIPCPU_NAME(MemRangeAttributeReadMostly) = 1,
  HIPCPU_NAME(MemRangeAttributePreferredLocation) = 2,
  HIPCPU_NAME(MemRangeAttributeAccessedBy) = 3,
  HIPCPU_NAME(MemRangeAttributeLastPrefetchLocation) = 4,
};

enum HIPCPU_EITHER(hipFuncCache_t, cudaFuncCache) : int {
  HIPCPU_NAME(FuncCachePreferNone),
  HIPCPU_NAME(FuncCachePreferShared),
  HIPCPU_NAME(FuncCachePreferL1),
  HIPCPU_NAME(FuncCachePreferEqual),
};

enum HIPCPU_NAME(SharedMemConfig) : int {
  HIPCPU_NAME(SharedMemBankSizeDefault),
  HIPCPU_NAME(SharedMemBankSizeFourByte),
  HIPCPU_NAME(SharedMemBankSizeEightByte),
};

enum HIPCPU_NAME(FuncAttribute) : int {
  HIPCPU_NAME(FuncAttributeMaxDynamicSharedMemorySize) = 8,
  HIPCPU_NAME(FuncAttributePreferredSharedMemoryCarveout) = 9,
};

#ifdef __HIP_CPU_CUDA__
enum cudaSharedCarveout : int {
  cudaSharedmemCarveoutDefault = -1,
  cudaSharedmemCarveoutMaxL1 = 0,
  cudaSharedmemCarveoutMaxShared = 100,
};
#endif

enum HIPCPU_EITHER(hipLimit_t, cudaLimit) : int {
  HIPCPU_NAME(LimitStackSize),
  HIPCPU_NAME(LimitPrintfFifoSize),
  HIPCPU_NAME(LimitMallocHeapSize),
#ifdef __HIP_CPU_CUDA__
  cudaLimitDevRuntimeSyncDepth,
  cudaLimitDevRuntimePendingLaunchCount,
  cudaLimitMaxL2FetchGranularity,
  cudaLimitPersistingL2CacheSize,
#endif
};

constexpr unsigned HIPCPU_NAME(StreamDefault) = 0, HIPCPU_NAME(StreamNonBlocking) = 1;
constexpr unsigned HIPCPU_NAME(EventDefault) = 0, HIPCPU_NAME(EventBlockingSync) = 1,
                   HIPCPU_NAME(EventDisableTiming) = 2, HIPCPU_NAME(EventInterprocess) = 4;
constexpr unsigned HIPCPU_NAME(EventRecordDefault) = 0, HIPCPU_NAME(EventRecordExternal) = 1;
constexpr unsigned HIPCPU_NAME(EventWaitDefault) = 0, HIPCPU_NAME(EventWaitExternal) = 1;
constexpr unsigned HIPCPU_NAME(HostAllocDefault) = 0, HIPCPU_NAME(HostAllocPortable) = 1,
                   HIPCPU_NAME(HostAllocMapped) = 2, HIPCPU_NAME(HostAllocWriteCombined) = 4;
constexpr unsigned HIPCPU_NAME(HostRegisterDefault) = 0, HIPCPU_NAME(HostRegisterPortable) = 1,
                   HIPCPU_NAME(HostRegisterMapped) = 2, HIPCPU_NAME(HostRegisterIoMemory) = 4,
                   HIPCPU_NAME(HostRegisterReadOnly) = 8;
constexpr unsigned HIPCPU_NAME(MemAttachGlobal) = 1, HIPCPU_NAME(MemAttachHost) = 2,
                   HIPCPU_NAME(MemAttachSingle) = 4;
constexpr unsigned HIPCPU_NAME(DeviceScheduleAuto) = 0, HIPCPU_NAME(DeviceScheduleSpin) = 1,
                   HIPCPU_NAME(DeviceScheduleYield) = 2,
                   HIPCPU_NAME(DeviceScheduleBlockingSync) = 4, HIPCPU_NAME(DeviceScheduleMask) = 7,
                   HIPCPU_NAME(DeviceMapHost) = 8, HIPCPU_NAME(DeviceLmemResizeToMax) = 16;
constexpr unsigned HIPCPU_NAME(OccupancyDefault) = 0,
                   HIPCPU_NAME(OccupancyDisableCachingOverride) = 1;
constexpr int HIPCPU_NAME(CpuDeviceId) = -1, HIPCPU_NAME(InvalidDeviceId) = -2;
#ifdef __HIP_CPU_CUDA__
#define cudaStreamLegacy (reinterpret_cast<cudaStream_t>(1))
#define cudaStreamPerThread (reinterpret_cast<cudaStream_t>(2))
constexpr unsigned cudaDeviceBlockingSync = 4, cudaDeviceMask = 0xff, cudaPeerAccessDefault = 0;
#else
#define hipStreamLegacy (reinterpret_cast<hipStream_t>(1))
#define hipStreamPerThread (reinterpret_cast<hipStream_t>(2))
constexpr unsigned hipEventDisableSystemFence = 0x20000000, hipEventReleaseToDevice = 0x40000000,
                   hipEventReleaseToSystem = 0x80000000;
constexpr unsigned hipDeviceMallocDefault = 0, hipDeviceMallocFinegrained = 1,
                   hipDeviceMallocUncached = 3;
constexpr unsigned hipHostMallocDefault = 0, hipHostMallocPortable = 1, hipHostMallocMapped = 2,
                   hipHostMallocWriteCombined = 4, hipHostMallocNumaUser = 0x20000000,
                   hipHostMallocCoherent = 0x40000000, hipHostMallocNonCoherent = 0x80000000;
using hipDeviceptr_t = void*;
#endif

struct HIPCPU_EITHER(hipPointerAttribute_t, cudaPointerAttributes) {
  HIPCPU_NAME(MemoryType) type;
  int device;
  void* devicePointer;
  void* hostPointer;
#ifdef __HIP_CPU_CUDA__
  long reserved[8];
#else
  int isManaged;
  unsigned allocationFlags;
#endif
};

struct HIPCPU_NAME(Array);
using HIPCPU_NAME(Array_t) = HIPCPU_NAME(Array) *;

struct HIPCPU_NAME(Extent) {
  size_t width, height, depth;
};
struct HIPCPU_NAME(Pos) {
  size_t x, y, z;
};
struct HIPCPU_NAME(PitchedPtr) {
  void* ptr;
  size_t pitch, xsize, ysize;
};
struct HIPCPU_NAME(Memcpy3DParms) {
  HIPCPU_NAME(Array_t) srcArray;
  HIPCPU_NAME(Pos) srcPos;
  HIPCPU_NAME(PitchedPtr) srcPtr;
  HIPCPU_NAME(Array_t) dstArray;
  HIPCPU_NAME(Pos) dstPos;
  HIPCPU_NAME(PitchedPtr) dstPtr;
  HIPCPU_NAME(Extent) extent;
  HIPCPU_NAME(MemcpyKind) kind;
};

constexpr HIPCPU_NAME(Extent)
    HIPCPU_EITHER(make_hipExtent, make_cudaExtent)(size_t width, size_t height, size_t depth) {
  return {width, height, depth};
}
constexpr HIPCPU_NAME(Pos) HIPCPU_EITHER(make_hipPos, make_cudaPos)(size_t x, size_t y, size_t z) {
  return {x, y, z};
}
constexpr HIPCPU_NAME(PitchedPtr)
    HIPCPU_EITHER(make_hipPitchedPtr, make_cudaPitchedPtr)(void* pointer, size_t pitch,
                                                           size_t width, size_t height) {
  return {pointer, pitch, width, height};
}

using HIPCPU_NAME(HostFn_t) = void (*)(void*);
using HIPCPU_NAME(StreamCallback_t) = void (*)(hipcpu::Stream*, HIPCPU_NAME(Error_t), void*);
