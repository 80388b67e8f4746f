// Memory pools and stream-ordered allocation.
#include "backends/runtime/api/pools.h"

#include <deque>

#include "backends/runtime/api/enqueue.h"
#include "backends/runtime/api/memory.h"
#include "backends/runtime/memory/stream_ordered.h"
#include "backends/runtime/record/recording.h"

using namespace hipcpu;

namespace {

struct Pools {
  Pools() {
    for (int device = 0; isDevice(device); ++device) current[device] = &add(device);
  }
  MemoryPool& add(int device) {
    MemoryPool& pool = all.emplace_back(MemoryPool{device});
    pool.isOpenTo[device] = true;
    return pool;
  }

  std::deque<MemoryPool> all;  ///< The first are the devices' default pools.
  MemoryPool* current[kMaxDevices] = {};
};

Pools& pools() {
  static Pools* const instance = new Pools;
  return *instance;
}

bool isPool(const MemoryPool* handle) {
  return std::ranges::any_of(pools().all,
                             [&](const MemoryPool& pool) { return &pool == handle && pool.alive; });
}

bool isOnADevice(hipMemLocation location) {
  return location.type == hipMemLocationTypeDevice && isDevice(location.id);
}

hipError_t allocateInStream(const Call& call, void** pointer, std::size_t bytes, MemoryPool* pool,
                            Stream* handle) {
  const Stream* stream = call.stream(handle);
  if (!stream) return call.badStream();
  if (!pool) pool = pools().current[stream->device];
  if (!pointer || !isPool(pool)) return status(hipErrorInvalidValue);
  *pointer = nullptr;
  if (bytes == 0) return hipSuccess;
  if (stream->captured.isActive()) {
    CommandRef command;
    const hipError_t error = makeAllocation(call, bytes, pool->device, pointer, command);
    return error ? error : enqueue(call, handle, command);
  }
  Allocation* allocation = allocate(bytes, MemoryKind::Device, pool->device, call.site());
  if (!allocation) return status(hipErrorOutOfMemory);
  allocation->pool = pool;
  pool->take(bytes);
  recordAllocation(*allocation);
  return storeResult(pointer, pointerTo(allocation->begin));
}

int* policyOf(MemoryPool& pool, hipMemPoolAttr attribute) {
  const bool isPolicy = attribute >= hipMemPoolReuseFollowEventDependencies &&
                        attribute <= hipMemPoolReuseAllowInternalDependencies;
  return isPolicy ? &pool.reusePolicies[attribute - hipMemPoolReuseFollowEventDependencies]
                  : nullptr;
}

// A high-water mark can only be reset.
hipError_t resetHigh(MemoryPool::Gauge& gauge, const void* value) {
  if (!value || *static_cast<const std::uint64_t*>(value) != 0) return status(hipErrorInvalidValue);
  gauge.high = gauge.current;
  return hipSuccess;
}

}  // namespace

void hipcpu::trimPools() {
  for (MemoryPool& pool : pools().all) pool.trimTo(pool.releaseThreshold);
}

hipError_t hipcpu::makeAllocation(const Call& call, std::size_t bytes, int device, void** pointer,
                                  CommandRef& command) {
  Allocation* allocation = allocate(bytes, MemoryKind::Device, device, call.site());
  if (!allocation) return status(hipErrorOutOfMemory);
  command = makeCommand(Allocate{std::make_shared<GraphMemory>(*allocation)}, call.site());
  return storeResult(pointer, pointerTo(allocation->begin));
}

hipError_t hipMallocAsync(void** pointer, size_t bytes, Stream* stream) {
  return allocateInStream(Call(), pointer, bytes, nullptr, stream);
}

hipError_t hipMallocFromPoolAsync(void** pointer, size_t bytes, MemoryPool* pool, Stream* stream) {
  return pool ? allocateInStream(Call(), pointer, bytes, pool, stream)
              : status(hipErrorInvalidValue);
}

hipError_t hipFreeAsync(void* pointer, Stream* handle) {
  const Call call;
  const Stream* stream = call.stream(handle);
  if (!stream) return call.badStream();
  if (!pointer) return hipSuccess;
  if (const hipError_t error = checkMayFree(pointer, false)) return error;
  Allocation& allocation = *allocationAt(addressOf(pointer));
  if (stream->captured.isActive() && !allocation.heldByGraph) return status(hipErrorInvalidValue);
  noteFree(allocation, call.site());
  return enqueue(call, handle, makeCommand(Free{allocation.begin}, call.site()));
}

hipError_t hipMemPoolCreate(MemoryPool** pool, const hipMemPoolProps* properties) {
  const Call call;
  if (!pool || !properties || properties->allocType != hipMemAllocationTypePinned ||
      !isOnADevice(properties->location))
    return status(hipErrorInvalidValue);
  return storeResult(pool, &pools().add(properties->location.id));
}

hipError_t hipMemPoolDestroy(MemoryPool* pool) {
  const Call call;
  if (!isPool(pool) || pool == &pools().all[pool->device]) return status(hipErrorInvalidValue);
  pool->alive = false;
  MemoryPool*& current = pools().current[pool->device];
  if (current == pool) current = &pools().all[pool->device];
  return hipSuccess;
}

hipError_t hipDeviceGetDefaultMemPool(MemoryPool** pool, int device) {
  const Call call;
  return isDevice(device) ? storeResult(pool, &pools().all[device]) : status(hipErrorInvalidDevice);
}

hipError_t hipDeviceGetMemPool(MemoryPool** pool, int device) {
  const Call call;
  return isDevice(device) ? storeResult(pool, pools().current[device])
                          : status(hipErrorInvalidValue);
}

hipError_t hipDeviceSetMemPool(int device, MemoryPool* pool) {
  const Call call;
  if (!isPool(pool) || pool->device != device) return status(hipErrorInvalidValue);
  return storeResult(&pools().current[device], pool);
}

hipError_t hipMemPoolTrimTo(MemoryPool* pool, size_t bytesToKeep) {
  const Call call;
  if (!isPool(pool)) return status(hipErrorInvalidValue);
  pool->trimTo(bytesToKeep);
  return hipSuccess;
}

hipError_t hipMemPoolGetAttribute(MemoryPool* pool, hipMemPoolAttr attribute, void* value) {
  const Call call;
  if (!isPool(pool)) return status(hipErrorInvalidValue);
  if (const int* policy = policyOf(*pool, attribute))
    return storeResult(static_cast<int*>(value), *policy);
  const std::uint64_t sizes[] = {pool->releaseThreshold, pool->reserved.current,
                                 pool->reserved.high, pool->used.current, pool->used.high};
  const std::size_t index = attribute - hipMemPoolAttrReleaseThreshold;
  return index < std::size(sizes) ? storeResult(static_cast<std::uint64_t*>(value), sizes[index])
                                  : status(hipErrorInvalidValue);
}

hipError_t hipMemPoolSetAttribute(MemoryPool* pool, hipMemPoolAttr attribute, void* value) {
  const Call call;
  if (!isPool(pool) || !value) return status(hipErrorInvalidValue);
  if (int* policy = policyOf(*pool, attribute))
    return storeResult(policy, *static_cast<int*>(value));
  switch (attribute) {
    case hipMemPoolAttrReleaseThreshold:
      return storeResult(&pool->releaseThreshold, *static_cast<std::uint64_t*>(value));
    case hipMemPoolAttrReservedMemHigh:
      return resetHigh(pool->reserved, value);
    case hipMemPoolAttrUsedMemHigh:
      return resetHigh(pool->used, value);
    default:
      return status(hipErrorInvalidValue);
  }
}

hipError_t hipMemPoolSetAccess(MemoryPool* pool, const hipMemAccessDesc* list, size_t count) {
  const Call call;
  if (!isPool(pool) || (!list && count != 0)) return status(hipErrorInvalidValue);
  for (const hipMemAccessDesc* entry = list; entry != list + count; ++entry) {
    if (!isOnADevice(entry->location)) return status(hipErrorInvalidDevice);
    pool->isOpenTo[entry->location.id] = entry->flags != hipMemAccessFlagsProtNone;
  }
  return hipSuccess;
}

hipError_t hipMemPoolGetAccess(hipMemAccessFlags* flags, MemoryPool* pool,
                               hipMemLocation* location) {
  const Call call;
  if (!isPool(pool) || !location || !isOnADevice(*location)) return status(hipErrorInvalidValue);
  return storeResult(flags, pool->isOpenTo[location->id] ? hipMemAccessFlagsProtReadWrite
                                                         : hipMemAccessFlagsProtNone);
}

hipError_t hipDeviceGetGraphMemAttribute(int device, hipGraphMemAttributeType attribute,
                                         void* value) {
  const Call call;
  if (!isDevice(device)) return status(hipErrorInvalidDevice);
  const MemoryPool& pool = graphPool(device);
  const std::uint64_t sizes[] = {pool.used.current, pool.used.high, pool.reserved.current,
                                 pool.reserved.high};
  return static_cast<std::size_t>(attribute) < std::size(sizes)
             ? storeResult(static_cast<std::uint64_t*>(value), sizes[attribute])
             : status(hipErrorInvalidValue);
}

hipError_t hipDeviceSetGraphMemAttribute(int device, hipGraphMemAttributeType attribute,
                                         void* value) {
  const Call call;
  if (!isDevice(device)) return status(hipErrorInvalidDevice);
  if (attribute == hipGraphMemAttrUsedMemHigh) return resetHigh(graphPool(device).used, value);
  if (attribute == hipGraphMemAttrReservedMemHigh)
    return resetHigh(graphPool(device).reserved, value);
  return status(hipErrorInvalidValue);
}

hipError_t hipDeviceGraphMemTrim(int device) {
  const Call call;
  if (!isDevice(device)) return status(hipErrorInvalidDevice);
  graphPool(device).trimTo(0);
  return hipSuccess;
}
