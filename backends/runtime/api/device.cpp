// Choosing devices, waiting for them, and their limits.
#include <iterator>

#include "backends/runtime/api/call.h"
#include "backends/runtime/queues/ordering.h"
#include "backends/runtime/settings.h"

using namespace hipcpu;

namespace {

std::size_t limits[] = {1024, 1 << 20, 8 << 20};  // By hipLimit_t.

hipError_t badDevice() { return status(hasDevice() ? hipErrorInvalidDevice : hipErrorNoDevice); }
hipError_t needsDevice() { return status(hasDevice() ? hipSuccess : hipErrorNoDevice); }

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
  return hipSuccess;
}

hipError_t hipDeviceSynchronize() {
  const Call call;
  hostWaitsForDevice(currentDevice);
  call.synchronised("device", 0);
  return needsDevice();
}

hipError_t hipDeviceReset() {
  const Call call;
  hostWaitsForDevice(currentDevice);
  for (Allocation* allocation : liveAllocations()) {
    if (allocation->device == currentDevice && !allocation->variable)
      release(*allocation, call.site());
  }
  return needsDevice();
}

hipError_t hipDeviceGetLimit(size_t* value, hipLimit_t limit) {
  const Call call;
  return limit >= 0 && limit < std::ssize(limits) ? storeResult(value, limits[limit])
                                                  : status(hipErrorUnsupportedLimit);
}

hipError_t hipDeviceSetLimit(hipLimit_t limit, size_t value) {
  const Call call;
  if (limit < 0 || limit >= std::ssize(limits)) return status(hipErrorUnsupportedLimit);
  limits[limit] = value;
  return hipSuccess;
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
  return needsDevice();
}

hipError_t hipProfilerStop() {
  const Call call;
  return needsDevice();
}
