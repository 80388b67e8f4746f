// Allocation, and questions about pointers.
#include "backends/runtime/api/memory.h"

#include "backends/runtime/api/enqueue.h"
#include "backends/runtime/bits.h"
#include "backends/runtime/memory/stream_ordered.h"
#include "backends/runtime/observers/page_moves.h"
#include "backends/runtime/queues/scheduler.h"
#include "backends/runtime/record/recording.h"
#include "backends/runtime/settings.h"

using namespace hipcpu;

namespace {

hipError_t allocateInto(const Call& call, void** pointer, std::size_t bytes, MemoryKind kind,
                        unsigned hostFlags = 0, hipExtent pitched = {0, 1, 1}) {
  if (!pointer) return status(hipErrorInvalidValue);
  *pointer = nullptr;
  if (!hasDevice()) return status(hipErrorNoDevice);
  if (const hipError_t error = checkNoCaptureForbids()) return error;
  if (bytes == 0) return hipSuccess;
  Allocation* allocation = allocate(bytes, kind, currentDevice, call.site());
  if (!allocation) return status(hipErrorOutOfMemory);
  allocation->hostFlags = hostFlags;
  recordAllocation(*allocation, pitched.width, pitched.height * pitched.depth);
  return call.finish(storeResult(pointer, pointerTo(allocation->begin)));
}

hipError_t allocatePitched(const Call& call, void** pointer, std::size_t* pitch, hipExtent extent) {
  if (!pitch || extent.width > INT32_MAX) return status(hipErrorInvalidValue);
  const std::size_t alignment = profile().isNvidia() ? 512 : 256;
  *pitch = roundUp(extent.width, alignment);
  std::size_t bytes = 0;
  if (__builtin_mul_overflow(*pitch, extent.height, &bytes) ||
      __builtin_mul_overflow(bytes, extent.depth, &bytes)) {
    return status(hipErrorOutOfMemory);
  }
  return allocateInto(call, pointer, bytes, MemoryKind::Device, 0, extent);
}

hipError_t refuseToFree(const std::string& what, const char* fix,
                        const std::vector<Note>& notes = {}) {
  if (isActive(Check::InvalidFree)) fail({Check::InvalidFree, "this frees " + what, fix, notes});
  return status(hipErrorInvalidValue);
}

// Another device's work may use the memory too, though no runtime promises to wait for that.
void waitBeforeRelease(const Call& call, int device) {
  waitForDevice(call, device);
  const Call::Unlocked unlocked;
  scheduler().catchUp();
}

hipError_t freeMemory(const Call& call, void* pointer, bool asPinned) {
  if (!hasDevice()) return status(hipErrorNoDevice);
  if (!pointer) return hipSuccess;
  if (const hipError_t error = checkNoCaptureForbids()) return error;
  if (const hipError_t error = checkMayFree(pointer, asPinned)) return error;
  Allocation& allocation = *allocationAt(addressOf(pointer));
  noteFree(allocation, call.site());
  waitBeforeRelease(call, allocation.device);
  endLife(allocation, call.site());
  return call.finish();
}

}  // namespace

void hipcpu::noteFree(Allocation& allocation, Site site) {
  if (allocation.heldByGraph) return;
  allocation.freeIsQueued = true;
  allocation.freedAt = site;
  if (allocation.pool) allocation.pool->giveBack(allocation.bytes);
}

hipError_t hipcpu::checkMayFree(void* pointer, bool asPinned) {
  Allocation* allocation = allocationAt(addressOf(pointer));
  if (!allocation || allocation->reserved.bytes == 0) {
    return refuseToFree(
        "memory that the runtime did not allocate",
        "pass the pointer that @Malloc gave; memory from malloc or new goes to free or delete");
  }
  const Note allocated{allocation->allocatedAt, "allocated here"};
  if (allocation->freed || allocation->freeIsQueued) {
    return refuseToFree(allocation->description() + " a second time", "free each allocation once",
                        {{allocation->freedAt, "first freed here"}, allocated});
  }
  if (allocation->begin != addressOf(pointer)) {
    return refuseToFree("the middle of " + allocation->description(),
                        "pass the pointer that the allocation returned", {allocated});
  }
  // ROCm's hipFree takes pinned memory too.
  const bool pinned = allocation->kind == MemoryKind::Pinned;
  if (pinned != asPinned && (asPinned || profile().isNvidia())) {
    return refuseToFree(allocation->description() + " with the wrong function",
                        "pinned memory goes to @FreeHost, and device memory to @Free", {allocated});
  }
  return hipSuccess;
}

hipError_t hipMalloc(void** pointer, size_t bytes) {
  return allocateInto(Call(), pointer, bytes, MemoryKind::Device);
}

hipError_t hipExtMallocWithFlags(void** pointer, size_t bytes, unsigned /*flags*/) {
  return allocateInto(Call(), pointer, bytes, MemoryKind::Device);
}

hipError_t hipMallocManaged(void** pointer, size_t bytes, unsigned flags) {
  if (flags != hipMemAttachGlobal && flags != hipMemAttachHost) return status(hipErrorInvalidValue);
  return allocateInto(Call(), pointer, bytes, MemoryKind::Managed);
}

hipError_t hipHostMalloc(void** pointer, size_t bytes, unsigned flags) {
  return allocateInto(Call(), pointer, bytes, MemoryKind::Pinned, flags);
}
hipError_t hipHostAlloc(void** pointer, size_t bytes, unsigned flags) {
  return allocateInto(Call(), pointer, bytes, MemoryKind::Pinned, flags);
}
hipError_t hipMallocHost(void** pointer, size_t bytes, unsigned /*flags*/) {
  return allocateInto(Call(), pointer, bytes, MemoryKind::Pinned);
}

hipError_t hipMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  return allocatePitched(Call(), pointer, pitch, {width, height, 1});
}

hipError_t hipMalloc3D(hipPitchedPtr* pointer, hipExtent extent) {
  if (!pointer) return status(hipErrorInvalidValue);
  *pointer = {nullptr, 0, extent.width, extent.height};
  return allocatePitched(Call(), &pointer->ptr, &pointer->pitch, extent);
}

hipError_t hipFree(void* pointer) { return freeMemory(Call(), pointer, false); }
hipError_t hipFreeHost(void* pointer) { return freeMemory(Call(), pointer, true); }
hipError_t hipHostFree(void* pointer) { return freeMemory(Call(), pointer, true); }

hipError_t hipHostRegister(void* pointer, size_t bytes, unsigned /*flags*/) {
  const Call call;
  const Span span{addressOf(pointer), bytes};
  if (!pointer || bytes == 0 || arena.holds(span.begin)) return status(hipErrorInvalidValue);
  for (const Allocation* allocation : liveAllocations()) {
    if (allocation->overlaps(span)) return status(hipErrorHostMemoryAlreadyRegistered);
  }
  registerRange(span, MemoryKind::Pinned, nullptr, call.site());
  return call.finish();
}

hipError_t hipHostUnregister(void* pointer) {
  const Call call;
  Allocation* allocation = liveAt(pointer);
  if (!allocation || allocation->variable || allocation->reserved.bytes != 0)
    return status(hipErrorHostMemoryNotRegistered);
  waitBeforeRelease(call, currentDevice);
  release(*allocation, call.site());
  return hipSuccess;
}

hipError_t hipHostGetDevicePointer(void** device, void* host, unsigned flags) {
  const Call call;
  const Allocation* allocation = liveAt(host);
  return allocation && allocation->hostMayTouch() && flags == 0 ? storeResult(device, host)
                                                                : status(hipErrorInvalidValue);
}

hipError_t hipHostGetFlags(unsigned* flags, void* pointer) {
  const Call call;
  const Allocation* allocation = liveAt(pointer);
  if (!allocation || allocation->kind != MemoryKind::Pinned) return status(hipErrorInvalidValue);
  // CUDA maps all pinned memory, and says so.
  return storeResult(flags,
                     allocation->hostFlags | (profile().isNvidia() ? hipHostMallocMapped : 0));
}

hipError_t hipMemGetAddressRange(void** base, size_t* bytes, void* pointer) {
  const Call call;
  const Allocation* allocation = liveAt(pointer);
  if (!allocation) return status(hipErrorNotFound);
  if (base) *base = pointerTo(allocation->begin);
  if (bytes) *bytes = allocation->bytes;
  return hipSuccess;
}

hipError_t hipMemGetInfo(size_t* free, size_t* total) {
  const Call call;
  if (!hasDevice()) return status(hipErrorNoDevice);
  if (free) *free = freeBytes(currentDevice);
  if (total) *total = profile().memoryBytes();
  return hipSuccess;
}

// Managed memory never moves here, so advice only has its arguments checked.
hipError_t hipMemAdvise(const void* pointer, size_t bytes, hipMemoryAdvise /*advice*/, int device) {
  const Call call;
  const Allocation* allocation = liveAt(pointer);
  if (device != hipCpuDeviceId && !isDevice(device)) return status(hipErrorInvalidDevice);
  const bool managed = allocation && allocation->kind == MemoryKind::Managed &&
                       allocation->holds(Span{addressOf(pointer), bytes});
  return status(managed ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipMemPrefetchAsync(const void* pointer, size_t bytes, int device, Stream* stream) {
  const Call call;
  if (!call.stream(stream)) return call.badStream();
  const hipError_t error = hipMemAdvise(pointer, bytes, hipMemAdviseSetPreferredLocation, device);
  if (error != hipSuccess || !settings().counters) return error;
  {
    // The model of pages must see the earlier kernels' touches first.
    const Call::Unlocked unlocked;
    scheduler().catchUp();
  }
  if (const Allocation* allocation = liveAt(pointer))
    notePagesPrefetched(*allocation, {addressOf(pointer), bytes}, device == hipCpuDeviceId);
  return hipSuccess;
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* pointer) {
  const Call call;
  const Allocation* allocation = liveAt(pointer);
  void* const address = const_cast<void*>(pointer);
  // ROCm 5 knows only its own pointers, and numbers the host's memory 0 and the device's 1.
  const bool isRocm5 = backEnd().rocmRelease == 5;
  if (!allocation && isRocm5) return status(hipErrorInvalidValue);
  if (!allocation)
    return storeResult(attributes,
                       hipPointerAttribute_t{hipMemoryTypeUnregistered, -2, nullptr, address, 0});
  constexpr hipMemoryType kTypes[] = {hipMemoryTypeDevice, hipMemoryTypeDevice,
                                      hipMemoryTypeManaged, hipMemoryTypeHost};
  return storeResult(
      attributes, hipPointerAttribute_t{
                      isRocm5 ? static_cast<hipMemoryType>(allocation->kind != MemoryKind::Pinned)
                              : kTypes[static_cast<int>(allocation->kind)],
                      allocation->device, address, allocation->hostMayTouch() ? address : nullptr,
                      allocation->kind == MemoryKind::Managed, allocation->hostFlags});
}

hipError_t hipGetSymbolAddress(void** pointer, const void* symbol) {
  const Call call;
  return variableAt(symbol) ? storeResult(pointer, pointerTo(variableAt(symbol)->begin))
                            : status(hipErrorInvalidSymbol);
}

hipError_t hipGetSymbolSize(size_t* bytes, const void* symbol) {
  const Call call;
  return variableAt(symbol) ? storeResult(bytes, variableAt(symbol)->bytes)
                            : status(hipErrorInvalidSymbol);
}

// Each process has its own simulated devices, so there is nothing to share.
hipError_t hipIpcGetMemHandle(hipIpcMemHandle_t* /*handle*/, void* /*pointer*/) {
  return status(hipErrorNotSupported);
}
hipError_t hipIpcOpenMemHandle(void** /*pointer*/, hipIpcMemHandle_t /*handle*/,
                               unsigned /*flags*/) {
  return status(hipErrorNotSupported);
}
hipError_t hipIpcCloseMemHandle(void* /*pointer*/) { return status(hipErrorNotSupported); }
hipError_t hipIpcGetEventHandle(hipIpcEventHandle_t* /*handle*/, Event* /*event*/) {
  return status(hipErrorNotSupported);
}
hipError_t hipIpcOpenEventHandle(Event** /*event*/, hipIpcEventHandle_t /*handle*/) {
  return status(hipErrorNotSupported);
}
