// Memory pools and stream-ordered allocation. Part of api.h.
#pragma once

namespace hipcpu {
struct MemoryPool;
}
using HIPCPU_NAME(MemPool_t) = hipcpu::MemoryPool*;

enum HIPCPU_NAME(MemPoolAttr) : int {
  HIPCPU_NAME(MemPoolReuseFollowEventDependencies) = 1,
  HIPCPU_NAME(MemPoolReuseAllowOpportunistic) = 2,
  HIPCPU_NAME(MemPoolReuseAllowInternalDependencies) = 3,
  HIPCPU_NAME(MemPoolAttrReleaseThreshold) = 4,
  HIPCPU_NAME(MemPoolAttrReservedMemCurrent) = 5,
  HIPCPU_NAME(MemPoolAttrReservedMemHigh) = 6,
  HIPCPU_NAME(MemPoolAttrUsedMemCurrent) = 7,
  HIPCPU_NAME(MemPoolAttrUsedMemHigh) = 8,
};
enum HIPCPU_NAME(MemLocationType) : int {
  HIPCPU_NAME(MemLocationTypeInvalid),
  HIPCPU_NAME(MemLocationTypeDevice),
};
enum HIPCPU_NAME(MemAccessFlags) : int {
  HIPCPU_NAME(MemAccessFlagsProtNone) = 0,
  HIPCPU_NAME(MemAccessFlagsProtRead) = 1,
  HIPCPU_NAME(MemAccessFlagsProtReadWrite) = 3,
};
enum HIPCPU_NAME(MemAllocationType) : int {
  HIPCPU_NAME(MemAllocationTypeInvalid),
  HIPCPU_NAME(MemAllocationTypePinned),
};
enum HIPCPU_NAME(MemAllocationHandleType) : int {
  HIPCPU_NAME(MemHandleTypeNone),
  HIPCPU_NAME(MemHandleTypePosixFileDescriptor),
  HIPCPU_NAME(MemHandleTypeWin32),
};

struct HIPCPU_NAME(MemLocation) {
  HIPCPU_NAME(MemLocationType) type;
  int id;
};
struct HIPCPU_NAME(MemAccessDesc) {
  HIPCPU_NAME(MemLocation) location;
  HIPCPU_NAME(MemAccessFlags) flags;
};
struct HIPCPU_NAME(MemPoolProps) {
  HIPCPU_NAME(MemAllocationType) allocType;
  HIPCPU_NAME(MemAllocationHandleType) handleTypes;
  HIPCPU_NAME(MemLocation) location;
  void* win32SecurityAttributes;
  size_t maxSize;
  unsigned char reserved[56];
};

HIPCPU_CALL(MallocAsync, void** pointer, size_t bytes, hipcpu::Stream* stream);
HIPCPU_CALL(MallocFromPoolAsync, void** pointer, size_t bytes, hipcpu::MemoryPool* pool,
            hipcpu::Stream* stream);
HIPCPU_CALL(FreeAsync, void* pointer, hipcpu::Stream* stream);
HIPCPU_CALL(MemPoolCreate, hipcpu::MemoryPool** pool, const HIPCPU_NAME(MemPoolProps) * properties);
HIPCPU_CALL(MemPoolDestroy, hipcpu::MemoryPool* pool);
HIPCPU_CALL(MemPoolTrimTo, hipcpu::MemoryPool* pool, size_t bytesToKeep);
HIPCPU_CALL(MemPoolGetAttribute, hipcpu::MemoryPool* pool, HIPCPU_NAME(MemPoolAttr) attribute,
            void* value);
HIPCPU_CALL(MemPoolSetAttribute, hipcpu::MemoryPool* pool, HIPCPU_NAME(MemPoolAttr) attribute,
            void* value);
HIPCPU_CALL(MemPoolGetAccess, HIPCPU_NAME(MemAccessFlags) * flags, hipcpu::MemoryPool* pool,
            HIPCPU_NAME(MemLocation) * location);
HIPCPU_CALL(MemPoolSetAccess, hipcpu::MemoryPool* pool, const HIPCPU_NAME(MemAccessDesc) * list,
            size_t count);
HIPCPU_CALL(DeviceGetDefaultMemPool, hipcpu::MemoryPool** pool, int device);
HIPCPU_CALL(DeviceGetMemPool, hipcpu::MemoryPool** pool, int device);
HIPCPU_CALL(DeviceSetMemPool, int device, hipcpu::MemoryPool* pool);

template <typename T>
HIPCPU_WRAPPER HIPCPU_NAME(MallocAsync)(T** pointer, size_t bytes, hipcpu::Stream* stream) {
  return HIPCPU_NAME(MallocAsync)((void**)pointer, bytes, stream);
}
template <typename T>
HIPCPU_WRAPPER HIPCPU_NAME(MallocFromPoolAsync)(T** pointer, size_t bytes, hipcpu::MemoryPool* pool,
                                                hipcpu::Stream* stream) {
  return HIPCPU_NAME(MallocFromPoolAsync)((void**)pointer, bytes, pool, stream);
}
template <typename T>
HIPCPU_WRAPPER HIPCPU_NAME(MallocAsync)(T** pointer, size_t bytes, hipcpu::MemoryPool* pool,
                                        hipcpu::Stream* stream) {
  return HIPCPU_NAME(MallocFromPoolAsync)((void**)pointer, bytes, pool, stream);
}
