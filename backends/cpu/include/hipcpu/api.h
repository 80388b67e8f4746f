// The runtime API. The library defines HIP's names; CUDA's are declared as labels for them.
#pragma once

#include "api_types.h"
#include "launch.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and parameter lists.
#define HIPCPU_STATUS HIPCPU_NAME(Error_t)
#define HIPCPU_KIND HIPCPU_NAME(MemcpyKind)
#define HIPCPU_STREAM hipcpu::Stream* stream = nullptr
#define HIPCPU_CALL(name, ...) \
  extern "C" HIPCPU_STATUS HIPCPU_NAME(name)(__VA_ARGS__) __asm__("hip" #name)
// For a function that differs between the dialects.
#define HIPCPU_OWN_CALL(name, ...) extern "C" HIPCPU_STATUS HIPCPU_NAME(name)(__VA_ARGS__)
// Inlined even at -O0, so that a report names the caller's line.
#define HIPCPU_WRAPPER [[gnu::always_inline]] inline HIPCPU_STATUS
// NOLINTEND(bugprone-macro-parentheses)

// Errors and versions
HIPCPU_OWN_CALL(GetLastError);
HIPCPU_OWN_CALL(PeekAtLastError);
extern "C" const char* HIPCPU_NAME(GetErrorName)(HIPCPU_STATUS error);
extern "C" const char* HIPCPU_NAME(GetErrorString)(HIPCPU_STATUS error);
extern "C" HIPCPU_STATUS HIPCPU_NAME(RuntimeGetVersion)(int* version);
extern "C" HIPCPU_STATUS HIPCPU_NAME(DriverGetVersion)(int* version);

// Devices
HIPCPU_CALL(GetDeviceCount, int* count);
HIPCPU_CALL(GetDevice, int* device);
HIPCPU_CALL(SetDevice, int device);
HIPCPU_CALL(SetDeviceFlags, unsigned flags);
HIPCPU_CALL(DeviceGetPCIBusId, char* text, int length, int device);
HIPCPU_CALL(DeviceSynchronize);
HIPCPU_CALL(DeviceReset);
HIPCPU_CALL(DeviceGetLimit, size_t* value, HIPCPU_EITHER(hipLimit_t, cudaLimit) limit);
HIPCPU_CALL(DeviceSetLimit, HIPCPU_EITHER(hipLimit_t, cudaLimit) limit, size_t value);
HIPCPU_CALL(DeviceSetCacheConfig, HIPCPU_EITHER(hipFuncCache_t, cudaFuncCache) preference);
HIPCPU_CALL(DeviceSetSharedMemConfig, HIPCPU_NAME(SharedMemConfig) preference);
HIPCPU_CALL(DeviceCanAccessPeer, int* can, int device, int peer);
HIPCPU_CALL(DeviceEnablePeerAccess, int peer, unsigned flags);
HIPCPU_CALL(DeviceDisablePeerAccess, int peer);
HIPCPU_CALL(ProfilerStart);
HIPCPU_CALL(ProfilerStop);

// Memory
HIPCPU_CALL(Malloc, void** pointer, size_t bytes);
HIPCPU_CALL(MallocManaged, void** pointer, size_t bytes, unsigned flags = 1);
HIPCPU_CALL(MallocHost, void** pointer, size_t bytes, unsigned flags = 0);
HIPCPU_CALL(HostAlloc, void** pointer, size_t bytes, unsigned flags = 0);
HIPCPU_CALL(MallocPitch, void** pointer, size_t* pitch, size_t width, size_t height);
HIPCPU_CALL(Malloc3D, HIPCPU_NAME(PitchedPtr) * pointer, HIPCPU_NAME(Extent) extent);
HIPCPU_CALL(Free, void* pointer);
HIPCPU_CALL(FreeHost, void* pointer);
HIPCPU_CALL(HostRegister, void* pointer, size_t bytes, unsigned flags);
HIPCPU_CALL(HostUnregister, void* pointer);
HIPCPU_CALL(HostGetDevicePointer, void** device, void* host, unsigned flags);
HIPCPU_CALL(HostGetFlags, unsigned* flags, void* pointer);
HIPCPU_CALL(MemGetInfo, size_t* free, size_t* total);
HIPCPU_CALL(MemPrefetchAsync, const void* pointer, size_t bytes, int device, HIPCPU_STREAM);
HIPCPU_CALL(MemAdvise, const void* pointer, size_t bytes, HIPCPU_NAME(MemoryAdvise) advice,
            int device);
HIPCPU_CALL(PointerGetAttributes,
            HIPCPU_EITHER(hipPointerAttribute_t, cudaPointerAttributes) * attributes,
            const void* pointer);
HIPCPU_CALL(GetSymbolAddress, void** pointer, const void* symbol);
HIPCPU_CALL(GetSymbolSize, size_t* bytes, const void* symbol);

// Copies
HIPCPU_CALL(MemcpyAsync, void* to, const void* from, size_t bytes, HIPCPU_KIND kind, HIPCPU_STREAM);
HIPCPU_CALL(Memcpy2D, void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
            size_t height, HIPCPU_KIND kind);
HIPCPU_CALL(Memcpy2DAsync, void* to, size_t toPitch, const void* from, size_t fromPitch,
            size_t width, size_t height, HIPCPU_KIND kind, HIPCPU_STREAM);
HIPCPU_CALL(Memcpy3D, const HIPCPU_NAME(Memcpy3DParms) * copy);
HIPCPU_CALL(Memcpy3DAsync, const HIPCPU_NAME(Memcpy3DParms) * copy, HIPCPU_STREAM);
HIPCPU_CALL(MemcpyPeer, void* to, int toDevice, const void* from, int fromDevice, size_t bytes);
HIPCPU_CALL(MemcpyPeerAsync, void* to, int toDevice, const void* from, int fromDevice, size_t bytes,
            HIPCPU_STREAM);
HIPCPU_CALL(MemcpyToSymbol, const void* symbol, const void* from, size_t bytes, size_t offset = 0,
            HIPCPU_KIND kind = HIPCPU_NAME(MemcpyHostToDevice));
HIPCPU_CALL(MemcpyFromSymbol, void* to, const void* symbol, size_t bytes, size_t offset = 0,
            HIPCPU_KIND kind = HIPCPU_NAME(MemcpyDeviceToHost));
HIPCPU_CALL(MemcpyToSymbolAsync, const void* symbol, const void* from, size_t bytes, size_t offset,
            HIPCPU_KIND kind, HIPCPU_STREAM);
HIPCPU_CALL(MemcpyFromSymbolAsync, void* to, const void* symbol, size_t bytes, size_t offset,
            HIPCPU_KIND kind, HIPCPU_STREAM);
HIPCPU_CALL(Memset, void* to, int value, size_t bytes);
HIPCPU_CALL(MemsetAsync, void* to, int value, size_t bytes, HIPCPU_STREAM);
HIPCPU_CALL(Memset2D, void* to, size_t pitch, int value, size_t width, size_t height);
HIPCPU_CALL(Memset2DAsync, void* to, size_t pitch, int value, size_t width, size_t height,
            HIPCPU_STREAM);
HIPCPU_CALL(Memset3D, HIPCPU_NAME(PitchedPtr) to, int value, HIPCPU_NAME(Extent) extent);
HIPCPU_CALL(Memset3DAsync, HIPCPU_NAME(PitchedPtr) to, int value, HIPCPU_NAME(Extent) extent,
            HIPCPU_STREAM);

// Between processes. These return an error here.
struct HIPCPU_NAME(IpcMemHandle_t) {
  char reserved[64];
};
struct HIPCPU_NAME(IpcEventHandle_t) {
  char reserved[64];
};
constexpr unsigned HIPCPU_NAME(IpcMemLazyEnablePeerAccess) = 1;
HIPCPU_CALL(IpcGetMemHandle, HIPCPU_NAME(IpcMemHandle_t) * handle, void* pointer);
HIPCPU_CALL(IpcOpenMemHandle, void** pointer, HIPCPU_NAME(IpcMemHandle_t) handle, unsigned flags);
HIPCPU_CALL(IpcCloseMemHandle, void* pointer);
HIPCPU_CALL(IpcGetEventHandle, HIPCPU_NAME(IpcEventHandle_t) * handle, hipcpu::Event* event);
HIPCPU_CALL(IpcOpenEventHandle, hipcpu::Event** event, HIPCPU_NAME(IpcEventHandle_t) handle);

// Streams and events
HIPCPU_CALL(StreamCreate, hipcpu::Stream** stream);
HIPCPU_CALL(StreamCreateWithFlags, hipcpu::Stream** stream, unsigned flags);
HIPCPU_CALL(StreamCreateWithPriority, hipcpu::Stream** stream, unsigned flags, int priority);
HIPCPU_CALL(StreamDestroy, hipcpu::Stream* stream);
HIPCPU_CALL(StreamSynchronize, hipcpu::Stream* stream);
HIPCPU_CALL(StreamQuery, hipcpu::Stream* stream);
HIPCPU_CALL(StreamGetFlags, hipcpu::Stream* stream, unsigned* flags);
HIPCPU_CALL(StreamGetPriority, hipcpu::Stream* stream, int* priority);
HIPCPU_CALL(StreamGetDevice, hipcpu::Stream* stream, int* device);
HIPCPU_CALL(StreamAttachMemAsync, hipcpu::Stream* stream, void* pointer, size_t bytes = 0,
            unsigned flags = HIPCPU_NAME(MemAttachSingle));
HIPCPU_CALL(StreamWaitEvent, hipcpu::Stream* stream, hipcpu::Event* event, unsigned flags = 0);
HIPCPU_CALL(StreamAddCallback, hipcpu::Stream* stream, HIPCPU_NAME(StreamCallback_t) callback,
            void* data, unsigned flags);
HIPCPU_CALL(LaunchHostFunc, hipcpu::Stream* stream, HIPCPU_NAME(HostFn_t) function, void* data);
HIPCPU_CALL(DeviceGetStreamPriorityRange, int* least, int* greatest);
HIPCPU_CALL(EventCreate, hipcpu::Event** event);
HIPCPU_CALL(EventCreateWithFlags, hipcpu::Event** event, unsigned flags);
HIPCPU_CALL(EventDestroy, hipcpu::Event* event);
HIPCPU_CALL(EventRecord, hipcpu::Event* event, HIPCPU_STREAM);
HIPCPU_CALL(EventRecordWithFlags, hipcpu::Event* event, HIPCPU_STREAM, unsigned flags = 0);
HIPCPU_CALL(EventSynchronize, hipcpu::Event* event);
HIPCPU_CALL(EventQuery, hipcpu::Event* event);
HIPCPU_CALL(EventElapsedTime, float* milliseconds, hipcpu::Event* start, hipcpu::Event* stop);

#ifndef __HIP_CPU_CUDA__
HIPCPU_CALL(Init, unsigned flags);
HIPCPU_CALL(DeviceGetName, char* name, int length, int device);
HIPCPU_CALL(HostMalloc, void** pointer, size_t bytes, unsigned flags = 0);
HIPCPU_CALL(HostFree, void* pointer);
HIPCPU_CALL(MemcpyWithStream, void* to, const void* from, size_t bytes, HIPCPU_KIND kind,
            hipcpu::Stream* stream);
HIPCPU_CALL(MemcpyHtoD, void* to, const void* from, size_t bytes);
HIPCPU_CALL(MemcpyDtoH, void* to, const void* from, size_t bytes);
HIPCPU_CALL(MemcpyDtoD, void* to, const void* from, size_t bytes);
HIPCPU_CALL(MemcpyHtoDAsync, void* to, void* from, size_t bytes, hipcpu::Stream* stream);
HIPCPU_CALL(MemcpyDtoHAsync, void* to, void* from, size_t bytes, hipcpu::Stream* stream);
HIPCPU_CALL(MemcpyDtoDAsync, void* to, void* from, size_t bytes, hipcpu::Stream* stream);
HIPCPU_CALL(MemsetD8, void* to, unsigned char value, size_t count);
HIPCPU_CALL(MemsetD8Async, void* to, unsigned char value, size_t count, HIPCPU_STREAM);
HIPCPU_CALL(MemsetD16, void* to, unsigned short value, size_t count);
HIPCPU_CALL(MemsetD16Async, void* to, unsigned short value, size_t count, HIPCPU_STREAM);
HIPCPU_CALL(MemsetD32, void* to, int value, size_t count);
HIPCPU_CALL(MemsetD32Async, void* to, int value, size_t count, HIPCPU_STREAM);
HIPCPU_CALL(ExtMallocWithFlags, void** pointer, size_t bytes, unsigned flags);
HIPCPU_CALL(MemGetAddressRange, void** base, size_t* bytes, void* pointer);
#endif

/// A copy whose buffers have sizes that the compiler knows; an unknown size is the largest.
extern "C" HIPCPU_STATUS hipcpu_copy(void* to, const void* from, size_t bytes, HIPCPU_KIND kind,
                                     size_t toBytes, size_t fromBytes);

#include "api_devices.h"
#include "api_kernels.h"
#include "api_overloads.h"
#include "api_pools.h"
#include "api_textures.h"
// Graphs use the types of pools.
#include "api_graphs.h"

#undef HIPCPU_WRAPPER
#undef HIPCPU_OWN_CALL
#undef HIPCPU_CALL
#undef HIPCPU_STREAM
#undef HIPCPU_KIND
#undef HIPCPU_STATUS
