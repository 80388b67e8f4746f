// What a device says of itself.
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>

#include "backends/runtime/api/call.h"
#include "backends/runtime/settings.h"

using namespace hipcpu;

namespace {

constexpr std::size_t kCudaPropertyBytes = offsetof(hipDeviceProp_t, hipReserved);

hipError_t noSuchDevice() { return status(hasDevice() ? hipErrorInvalidDevice : hipErrorNoDevice); }

void setLimits(std::initializer_list<int*> limits, std::initializer_list<int> values) {
  for (int* limit : limits) std::ranges::copy(values, limit);
}

// The same for every compute capability from 6.0.
void addNvidiaFeatures(hipDeviceProp_t& p) {
  p.maxTexture1D = 131072;
  p.maxTexture1DLinear = 1 << 28;
  p.maxTexture1DMipmap = p.maxTextureCubemap = p.maxSurface1D = p.maxSurfaceCubemap = 32768;
  setLimits({p.maxTexture2D, p.maxSurface2D}, {131072, 65536});
  setLimits({p.maxTexture2DMipmap, p.maxTexture2DGather}, {32768, 32768});
  setLimits({p.maxTexture2DLinear}, {131072, 65000, 2097120});
  setLimits({p.maxTexture3D, p.maxSurface3D}, {16384, 16384, 16384});
  setLimits({p.maxTexture3DAlt}, {8192, 8192, 32768});
  setLimits({p.maxTexture1DLayered, p.maxSurface1DLayered}, {32768, 2048});
  setLimits({p.maxTexture2DLayered, p.maxSurface2DLayered}, {32768, 32768, 2048});
  setLimits({p.maxTextureCubemapLayered, p.maxSurfaceCubemapLayered}, {32768, 2046});
  p.textureAlignment = p.surfaceAlignment = 512;
  p.texturePitchAlignment = 32;
  p.reservedSharedMemPerBlock = p.sharedMemPerMultiprocessor - p.sharedMemPerBlockOptin;
  p.singleToDoublePrecisionPerfRatio = 2;
  p.computePreemptionSupported = 1;
}

// ROCm leaves the limits of cubemaps, gathers and pitched textures at zero.
void addAmdFeatures(hipDeviceProp_t& p) {
  p.maxTexture1D = p.maxSurface1D = 16384;
  p.maxTexture1DLinear = p.maxTexture1DMipmap = INT32_MAX;
  setLimits({p.maxTexture2D, p.maxSurface2D}, {16384, 16384});
  setLimits({p.maxTexture3D, p.maxSurface3D}, {16384, 16384, 8192});
  setLimits({p.maxTexture1DLayered, p.maxSurface1DLayered}, {16384, 8192});
  setLimits({p.maxTexture2DLayered, p.maxSurface2DLayered}, {16384, 16384, 8192});
  p.textureAlignment = p.surfaceAlignment = p.texturePitchAlignment = 256;
  p.hostNativeAtomicSupported = 1;
}

hipDeviceArch_t instructionSet() {
  hipDeviceArch_t arch{};
  arch.hasGlobalInt32Atomics = arch.hasGlobalInt64Atomics = arch.hasGlobalFloatAtomicExch = 1;
  arch.hasSharedInt32Atomics = arch.hasSharedInt64Atomics = arch.hasSharedFloatAtomicExch = 1;
  arch.hasFloatAtomicAdd = arch.hasDoubles = arch.hasThreadFenceSystem = arch.has3dGrid = 1;
  arch.hasWarpVote = arch.hasWarpBallot = arch.hasWarpShuffle = 1;
  return arch;
}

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
  p.arch = instructionSet();
  p.asyncEngineCount = 2;
  p.deviceOverlap = p.concurrentKernels = p.streamPrioritiesSupported = p.cooperativeLaunch = 1;
  p.canMapHostMemory = p.hostRegisterSupported = p.canUseHostPointerForRegisteredMem = 1;
  p.unifiedAddressing = p.managedMemory = p.concurrentManagedAccess = p.memoryPoolsSupported = 1;
  p.globalL1CacheSupported = p.localL1CacheSupported = 1;
  if (profile().isNvidia()) {
    addNvidiaFeatures(p);
  } else {
    addAmdFeatures(p);
  }
  return p;
}

struct Answer {
  int attribute;
  std::size_t value;
};

hipError_t storeAnswer(int* value, int attribute, std::initializer_list<Answer> answers) {
  const auto* const found = std::ranges::find(answers, attribute, &Answer::attribute);
  return found == answers.end() ? status(hipErrorInvalidValue)
                                : storeResult(value, static_cast<int>(found->value));
}

}  // namespace

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  const Call call("hipGetDeviceProperties");
  return isDevice(device) ? call.finish(storeResult(properties, propertiesOf(device)))
                          : noSuchDevice();
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  if (!isDevice(device)) return noSuchDevice();
  const hipDeviceProp_t p = propertiesOf(device);
  const std::initializer_list<Answer> answers = {
#define HIPCPU_HIP_ATTRIBUTE(name, number, answer) {number, static_cast<std::size_t>(answer)},
#define HIPCPU_CUDA_ATTRIBUTE(name, number, answer)
#include "backends/cpu/include/hipcpu/attributes.def"
  };
  return storeAnswer(value, attribute, answers);
}

// All devices are alike.
hipError_t hipChooseDevice(int* device, const hipDeviceProp_t* wanted) {
  if (!hasDevice()) return noSuchDevice();
  return wanted ? storeResult(device, 0) : status(hipErrorInvalidValue);
}

hipError_t hipDeviceGetP2PAttribute(int* value, hipDeviceP2PAttr attribute, int device, int peer) {
  if (!isDevice(device) || !isDevice(peer) || device == peer) return noSuchDevice();
  return storeAnswer(value, attribute,
                     {{hipDevP2PAttrPerformanceRank, 0},
                      {hipDevP2PAttrAccessSupported, 1},
                      {hipDevP2PAttrNativeAtomicSupported, 1},
                      {hipDevP2PAttrHipArrayAccessSupported, 0}});
}

hipError_t hipDeviceGet(hipDevice_t* device, int ordinal) {
  return isDevice(ordinal) ? storeResult(device, ordinal) : noSuchDevice();
}

hipError_t hipDeviceGetName(char* name, int length, int device) {
  if (!isDevice(device)) return noSuchDevice();
  if (!name || length <= 0) return status(hipErrorInvalidValue);
  std::snprintf(name, length, "%s", deviceName().c_str());
  return hipSuccess;
}

hipError_t hipDeviceGetPCIBusId(char* text, int length, int device) {
  if (!isDevice(device)) return noSuchDevice();
  if (!text || length <= 0) return status(hipErrorInvalidValue);
  std::snprintf(text, length, "0000:%02x:00.0", propertiesOf(device).pciBusID);
  return hipSuccess;
}

hipError_t hipDeviceGetByPCIBusId(int* device, const char* text) {
  const char* const colon = text ? std::strchr(text, ':') : nullptr;
  if (!colon) return status(hipErrorInvalidValue);
  // The domain before the bus is optional.
  const long bus = std::strtol(std::strchr(colon + 1, ':') ? colon + 1 : text, nullptr, 16);
  for (int candidate = 0; isDevice(candidate); ++candidate) {
    if (propertiesOf(candidate).pciBusID == bus) return storeResult(device, candidate);
  }
  return noSuchDevice();
}

hipError_t hipDeviceGetUuid(hipUUID* uuid, hipDevice_t device) {
  return isDevice(device) ? storeResult(uuid, propertiesOf(device).uuid) : noSuchDevice();
}

hipError_t hipDeviceTotalMem(size_t* bytes, hipDevice_t device) {
  return isDevice(device) ? storeResult(bytes, profile().memoryBytes()) : noSuchDevice();
}

hipError_t hipDeviceComputeCapability(int* major, int* minor, hipDevice_t device) {
  if (!isDevice(device)) return noSuchDevice();
  const hipError_t error = storeResult(major, profile().properties.major);
  return error == hipSuccess ? storeResult(minor, profile().properties.minor) : error;
}

extern "C" {

hipError_t cudaGetDeviceProperties(void* properties, int device) {
  const Call call("hipGetDeviceProperties");
  if (!isDevice(device)) return noSuchDevice();
  if (!properties) return status(hipErrorInvalidValue);
  const hipDeviceProp_t all = propertiesOf(device);
  std::memcpy(properties, &all, kCudaPropertyBytes);
  return hipSuccess;
}

hipError_t cudaDeviceGetAttribute(int* value, int attribute, int device) {
  if (!isDevice(device)) return noSuchDevice();
  const hipDeviceProp_t p = propertiesOf(device);
  const std::initializer_list<Answer> answers = {
#define HIPCPU_HIP_ATTRIBUTE(name, number, answer)
#define HIPCPU_CUDA_ATTRIBUTE(name, number, answer) {number, static_cast<std::size_t>(answer)},
#include "backends/cpu/include/hipcpu/attributes.def"
  };
  return storeAnswer(value, attribute, answers);
}

hipError_t cudaChooseDevice(int* device, const void* wanted) {
  return hipChooseDevice(device, static_cast<const hipDeviceProp_t*>(wanted));
}

// CUDA counts these attributes from one.
hipError_t cudaDeviceGetP2PAttribute(int* value, int attribute, int device, int peer) {
  return hipDeviceGetP2PAttribute(value, static_cast<hipDeviceP2PAttr>(attribute - 1), device,
                                  peer);
}
}
