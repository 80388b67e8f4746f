// Allocation, and questions about pointers.
#include "backends/runtime/api/call.h"
#include "backends/runtime/bits.h"
#include "backends/runtime/queues/ordering.h"
#include "backends/runtime/report/failure.h"
#include "backends/runtime/settings.h"

using namespace hipcpu;

namespace {

Allocation* liveAt(const void* pointer) {
  Allocation* allocation = allocationAt(addressOf(pointer));
  return allocation && !allocation->freed && allocation->holds(addressOf(pointer)) ? allocation
                                                                                   : nullptr;
}

Allocation* variableAt(const void* symbol) {
  Allocation* allocation = liveAt(symbol);
  return allocation && allocation->variable ? allocation : nullptr;
}

hipError_t allocateInto(const Call& call, void** pointer, std::size_t bytes, MemoryKind kind) {
  if (!pointer) return status(hipErrorInvalidValue);
  *pointer = nullptr;
  if (!hasDevice()) return status(hipErrorNoDevice);
  if (bytes == 0) return hipSuccess;
  const Allocation* allocation = allocate(bytes, kind, currentDevice, call.site());
  return allocation ? storeResult(pointer, pointerTo(allocation->begin))
                    : status(hipErrorOutOfMemory);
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
  return allocateInto(call, pointer, bytes, MemoryKind::Device);
}

hipError_t refuseToFree(const std::string& what, const char* fix,
                        const std::vector<Note>& notes = {}) {
  if (isActive(Check::InvalidFree)) fail({Check::InvalidFree, "this frees " + what, fix, notes});
  return status(hipErrorInvalidValue);
}

// With `waits`, the host first waits for the device, as a real runtime does.
hipError_t freeMemory(const Call& call, void* pointer, bool asPinned, bool waits) {
  if (!hasDevice()) return status(hipErrorNoDevice);
  if (!pointer) return hipSuccess;
  Allocation* allocation = allocationAt(addressOf(pointer));
  if (!allocation || allocation->reserved.bytes == 0) {
    return refuseToFree(
        "memory that the runtime did not allocate",
        "pass the pointer that @Malloc gave; memory from malloc or new goes to free or delete");
  }
  const Note allocated{allocation->allocatedAt, "allocated here"};
  if (allocation->freed) {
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
  if (waits) hostWaitsForDevice(allocation->device);
  release(*allocation, call.site());
  return hipSuccess;
}

}  // namespace

hipError_t hipMalloc(void** pointer, size_t bytes) {
  return allocateInto(Call(), pointer, bytes, MemoryKind::Device);
}

hipError_t hipMallocAsync(void** pointer, size_t bytes, Stream* stream) {
  const Call call;
  return call.stream(stream) ? allocateInto(call, pointer, bytes, MemoryKind::Device)
                             : call.badStream();
}

hipError_t hipMallocManaged(void** pointer, size_t bytes, unsigned flags) {
  if (flags != hipMemAttachGlobal && flags != hipMemAttachHost) return status(hipErrorInvalidValue);
  return allocateInto(Call(), pointer, bytes, MemoryKind::Managed);
}

hipError_t hipHostMalloc(void** pointer, size_t bytes, unsigned /*flags*/) {
  return allocateInto(Call(), pointer, bytes, MemoryKind::Pinned);
}
hipError_t hipHostAlloc(void** pointer, size_t bytes, unsigned /*flags*/) {
  return allocateInto(Call(), pointer, bytes, MemoryKind::Pinned);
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

hipError_t hipFree(void* pointer) { return freeMemory(Call(), pointer, false, true); }
hipError_t hipFreeHost(void* pointer) { return freeMemory(Call(), pointer, true, true); }
hipError_t hipHostFree(void* pointer) { return freeMemory(Call(), pointer, true, true); }

hipError_t hipFreeAsync(void* pointer, Stream* stream) {
  const Call call;
  return call.stream(stream) ? freeMemory(call, pointer, false, false) : call.badStream();
}

hipError_t hipHostRegister(void* pointer, size_t bytes, unsigned /*flags*/) {
  const Call call;
  const Span span{addressOf(pointer), bytes};
  if (!pointer || bytes == 0 || arena.holds(span.begin)) return status(hipErrorInvalidValue);
  for (const Allocation* allocation : liveAllocations()) {
    if (allocation->overlaps(span)) return status(hipErrorHostMemoryAlreadyRegistered);
  }
  registerRange(span, MemoryKind::Pinned, nullptr, call.site());
  return hipSuccess;
}

hipError_t hipHostUnregister(void* pointer) {
  const Call call;
  Allocation* allocation = liveAt(pointer);
  if (!allocation || allocation->variable || allocation->reserved.bytes != 0)
    return status(hipErrorHostMemoryNotRegistered);
  hostWaitsForDevice(currentDevice);
  release(*allocation, call.site());
  return hipSuccess;
}

hipError_t hipHostGetDevicePointer(void** device, void* host, unsigned flags) {
  const Call call;
  const Allocation* allocation = liveAt(host);
  return allocation && allocation->hostMayTouch() && flags == 0 ? storeResult(device, host)
                                                                : status(hipErrorInvalidValue);
}

hipError_t hipMemGetInfo(size_t* free, size_t* total) {
  const Call call;
  if (!hasDevice()) return status(hipErrorNoDevice);
  if (free) *free = freeBytes(currentDevice);
  if (total) *total = profile().memoryBytes();
  return hipSuccess;
}

// Managed memory never moves here, so these hints only have their arguments checked.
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
  return call.stream(stream)
             ? hipMemAdvise(pointer, bytes, hipMemAdviseSetPreferredLocation, device)
             : call.badStream();
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* pointer) {
  const Call call;
  const Allocation* allocation = liveAt(pointer);
  void* const address = const_cast<void*>(pointer);
  if (!allocation)
    return storeResult(attributes,
                       hipPointerAttribute_t{hipMemoryTypeUnregistered, -2, nullptr, address, 0});
  constexpr hipMemoryType kTypes[] = {hipMemoryTypeDevice, hipMemoryTypeDevice,
                                      hipMemoryTypeManaged, hipMemoryTypeHost};
  return storeResult(attributes, hipPointerAttribute_t{
                                     kTypes[static_cast<int>(allocation->kind)], allocation->device,
                                     address, allocation->hostMayTouch() ? address : nullptr,
                                     allocation->kind == MemoryKind::Managed});
}

hipError_t hipGetSymbolAddress(void** pointer, const void* symbol) {
  const Call call;
  return variableAt(symbol) ? storeResult(pointer, const_cast<void*>(symbol))
                            : status(hipErrorInvalidSymbol);
}

hipError_t hipGetSymbolSize(size_t* bytes, const void* symbol) {
  const Call call;
  return variableAt(symbol) ? storeResult(bytes, variableAt(symbol)->bytes)
                            : status(hipErrorInvalidSymbol);
}
