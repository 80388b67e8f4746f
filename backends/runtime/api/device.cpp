// Devices, their properties and their limits.
#include <algorithm>
#include <cstdio>

#include "backends/runtime/api/call.h"
#include "backends/runtime/queues/ordering.h"
#include "backends/runtime/settings.h"

using namespace hipcpu;

namespace {

std::size_t limits[] = {1024, 1 << 20, 8 << 20};  // By hipLimit_t.

hipError_t badDevice() { return status(hasDevice() ? hipErrorInvalidDevice : hipErrorNoDevice); }
hipError_t needsDevice() { return status(hasDevice() ? hipSuccess : hipErrorNoDevice); }

hipDeviceProp_t propertiesOf(int device) {
  const hiplab::devices::Properties& model = profile().properties;
  const int physical = settings().devices[device];
  hipDeviceProp_t p{};
  std::snprintf(p.name, sizeof p.name, "%s", deviceName().c_str());
  std::snprintf(p.gcnArchName, sizeof p.gcnArchName, "%s", profile().architecture);
  std::snprintf(p.uuid.bytes, sizeof p.uuid.bytes, "hipcc-cpu-%02d", physical % kMaxDevices);
  p.pciBusID = 0xc1 + physical;
  p.totalGlobalMem = profile().memoryBytes();
  p.totalConstMem = model.constantBytes;
  p.memPitch = INT32_MAX;
  p.textureAlignment = profile().isNvidia() ? 512 : 256;
  p.sharedMemPerBlock = model.sharedPerBlock;
  p.sharedMemPerBlockOptin = profile().maxSharedBytes;
  p.sharedMemPerMultiprocessor = p.maxSharedMemoryPerMultiProcessor = model.sharedPerUnit;
  p.warpSize = static_cast<int>(profile().wavefront);
  p.maxThreadsPerBlock = p.maxThreadsDim[0] = p.maxThreadsDim[1] = kMaxBlockThreads;
  p.maxThreadsDim[2] = model.maxBlockZ;
  p.maxGridSize[0] = INT32_MAX;
  p.maxGridSize[1] = p.maxGridSize[2] = model.maxGridYZ;
  p.multiProcessorCount = model.computeUnits;
  p.maxThreadsPerMultiProcessor = model.threadsPerUnit;
  p.maxBlocksPerMultiProcessor = model.blocksPerUnit;
  p.regsPerBlock = p.regsPerMultiprocessor = 65536;
  p.clockRate = p.clockInstructionRate = model.clockKilohertz;
  p.memoryClockRate = model.memoryKilohertz;
  p.memoryBusWidth = model.busBits;
  p.l2CacheSize = model.cacheMiB << 20;
  p.major = model.major;
  p.minor = model.minor;
  p.asyncEngineCount = 2;
  p.deviceOverlap = p.concurrentKernels = p.canMapHostMemory = p.unifiedAddressing = 1;
  p.managedMemory = p.concurrentManagedAccess = p.streamPrioritiesSupported = 1;
  return p;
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

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  const Call call;
  return isDevice(device) ? storeResult(properties, propertiesOf(device)) : badDevice();
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  if (!isDevice(device)) return badDevice();
  const hipDeviceProp_t properties = propertiesOf(device);
  const int values[] = {
#define HIPCPU_ATTRIBUTE(hipName, cudaName, property) static_cast<int>(properties.property),
#include "backends/cpu/include/hipcpu/attributes.def"
#undef HIPCPU_ATTRIBUTE
  };
  return attribute >= 0 && attribute < std::ssize(values) ? storeResult(value, values[attribute])
                                                          : status(hipErrorInvalidValue);
}

hipError_t hipDeviceGetName(char* name, int length, int device) {
  if (!isDevice(device)) return badDevice();
  if (!name || length <= 0) return status(hipErrorInvalidValue);
  std::snprintf(name, length, "%s", deviceName().c_str());
  return hipSuccess;
}

hipError_t hipDeviceGetPCIBusId(char* text, int length, int device) {
  if (!isDevice(device)) return badDevice();
  if (!text || length <= 0) return status(hipErrorInvalidValue);
  std::snprintf(text, length, "0000:%02x:00.0", propertiesOf(device).pciBusID);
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

// Hints about speed, which a GPU is free to ignore too.
hipError_t hipSetDeviceFlags(unsigned /*flags*/) { return needsDevice(); }
hipError_t hipDeviceSetCacheConfig(hipFuncCache_t /*preference*/) { return needsDevice(); }
hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig /*preference*/) { return needsDevice(); }

// The run report shows when these were called.
hipError_t hipProfilerStart() {
  const Call call;
  return needsDevice();
}

hipError_t hipProfilerStop() {
  const Call call;
  return needsDevice();
}
