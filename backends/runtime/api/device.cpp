// Choosing devices, waiting for them, and their limits.
#include "backends/runtime/api/enqueue.h"
#include "backends/runtime/memory/allocation.h"
#include "backends/runtime/settings.h"

using namespace hipcpu;

namespace {

// Null for a limit that the device does not have.
std::size_t* limitFor(hipLimit_t limit) {
  // NVIDIA's further limits concern launches from kernels and the cache, so they only keep a value.
  static std::size_t further[] = {2, 2048, 64, 0};
  std::size_t* const all[] = {&limits.stackBytes, &limits.printfBytes, &limits.heapBytes,
                              &further[0],        &further[1],         &further[2],
                              &further[3]};
  const int count = profile().isNvidia() ? std::ssize(all) : hipLimitMallocHeapSize + 1;
  return limit >= 0 && limit < count ? all[limit] : nullptr;
}

hipError_t badDevice() { return status(hasDevice() ? hipErrorInvalidDevice : hipErrorNoDevice); }
hipError_t needsDevice() { return status(hasDevice() ? hipSuccess : hipErrorNoDevice); }

// ROCm declares the calls that switch a profiler, and they only fail.
hipError_t switchProfiler() {
  return profile().isNvidia() ? needsDevice() : status(hipErrorNotSupported);
}

// Hints about speed, which a GPU is free to ignore too.
struct Preferences {
  unsigned flags = hipDeviceScheduleAuto;
  hipFuncCache_t cache = hipFuncCachePreferNone;
};
Preferences preferences[kMaxDevices];

template <typename T>
hipError_t remember(T Preferences::* member, T value) {
  const std::scoped_lock lock(apiMutex());
  return hasDevice() ? storeResult(&(preferences[currentDevice].*member), value) : badDevice();
}

template <typename T>
hipError_t recall(T Preferences::* member, T* value) {
  const std::scoped_lock lock(apiMutex());
  return hasDevice() ? storeResult(value, preferences[currentDevice].*member) : badDevice();
}

hipError_t setPeerAccess(int peer, bool enabled) {
  if (!isDevice(peer)) return badDevice();
  if (peer == currentDevice)
    return profile().isNvidia() ? status(hipErrorPeerAccessUnsupported) : badDevice();
  if (peerAccess(currentDevice, peer) == enabled)
    return status(enabled ? hipErrorPeerAccessAlreadyEnabled : hipErrorPeerAccessNotEnabled);
  peerAccess(currentDevice, peer) = enabled;
  return hipSuccess;
}

}  // namespace

hipError_t hipInit(unsigned flags) {
  return flags == 0 ? needsDevice() : status(hipErrorInvalidValue);
}

hipError_t hipGetDeviceCount(int* count) {
  const hipError_t error = storeResult(count, static_cast<int>(settings().devices.size()));
  return error == hipSuccess ? needsDevice() : error;
}

hipError_t hipGetDevice(int* device) {
  return hasDevice() ? storeResult(device, currentDevice) : badDevice();
}

hipError_t hipSetDevice(int device) {
  const Call call;
  if (!isDevice(device)) return badDevice();
  currentDevice = device;
  return call.finish();
}

hipError_t hipDeviceSynchronize() {
  const Call call;
  for (Stream* stream : capturingStreams()) {
    if (stream->device == currentDevice) return checkNotCaptured(*stream);
  }
  waitForDevice(call, currentDevice);
  call.synchronised("device", 0);
  return call.finish(needsDevice());
}

hipError_t hipDeviceReset() {
  const Call call;
  waitForDevice(call, currentDevice);
  for (Allocation* allocation : liveAllocations()) {
    if (allocation->device == currentDevice && !allocation->variable && !allocation->heldByGraph)
      release(*allocation, call.site());
  }
  return needsDevice();
}

hipError_t hipDeviceGetLimit(size_t* value, hipLimit_t limit) {
  const Call call;
  return limitFor(limit) ? storeResult(value, *limitFor(limit)) : status(hipErrorUnsupportedLimit);
}

hipError_t hipDeviceSetLimit(hipLimit_t limit, size_t value) {
  const Call call;
  if (!limitFor(limit)) return status(hipErrorUnsupportedLimit);
  const std::size_t largestStack = profile().isNvidia() ? 512 << 10 : (128 << 10) - 16;
  if (limit == hipLimitStackSize && value > largestStack) return status(hipErrorInvalidValue);
  return storeResult(limitFor(limit), value);
}

hipError_t hipDeviceCanAccessPeer(int* can, int device, int peer) {
  return isDevice(device) && isDevice(peer) ? storeResult(can, device != peer) : badDevice();
}

hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags) {
  const Call call;
  return flags == 0 ? setPeerAccess(peer, true) : status(hipErrorInvalidValue);
}

hipError_t hipDeviceDisablePeerAccess(int peer) {
  const Call call;
  return setPeerAccess(peer, false);
}

hipError_t hipSetDeviceFlags(unsigned flags) { return remember(&Preferences::flags, flags); }
hipError_t hipGetDeviceFlags(unsigned* flags) {
  const hipError_t error = recall(&Preferences::flags, flags);
  if (error == hipSuccess && profile().isNvidia()) *flags |= hipDeviceMapHost;
  return error;
}

hipError_t hipDeviceSetCacheConfig(hipFuncCache_t preference) {
  return remember(&Preferences::cache, preference);
}
hipError_t hipDeviceGetCacheConfig(hipFuncCache_t* preference) {
  return recall(&Preferences::cache, preference);
}

// No GPU since Kepler has banks of another size.
hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig /*preference*/) { return needsDevice(); }
hipError_t hipDeviceGetSharedMemConfig(hipSharedMemConfig* preference) {
  return hasDevice() ? storeResult(preference, hipSharedMemBankSizeFourByte) : badDevice();
}

// The run report shows when these were called.
hipError_t hipProfilerStart() {
  const Call call;
  return switchProfiler();
}

hipError_t hipProfilerStop() {
  const Call call;
  return switchProfiler();
}
