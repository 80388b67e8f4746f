// What a device says of itself. Part of api_types.h.
#pragma once

enum HIPCPU_EITHER(hipDeviceAttribute_t, cudaDeviceAttr) : int {
#ifdef __HIP_CPU_CUDA__
#define HIPCPU_HIP_ATTRIBUTE(name, number, answer)
#define HIPCPU_CUDA_ATTRIBUTE(name, number, answer) cudaDevAttr##name = (number),
#else
#define HIPCPU_HIP_ATTRIBUTE(name, number, answer) hipDeviceAttribute##name = (number),
#define HIPCPU_CUDA_ATTRIBUTE(name, number, answer)
#endif
#include "attributes.def"
};

enum HIPCPU_NAME(DeviceP2PAttr) : int {
  HIPCPU_NAME(DevP2PAttrPerformanceRank) = HIPCPU_EITHER(0, 1),
  HIPCPU_NAME(DevP2PAttrAccessSupported),
  HIPCPU_NAME(DevP2PAttrNativeAtomicSupported),
  HIPCPU_EITHER(hipDevP2PAttrHipArrayAccessSupported, cudaDevP2PAttrCudaArrayAccessSupported),
};

enum HIPCPU_NAME(ComputeMode) : int {
  HIPCPU_NAME(ComputeModeDefault),
  HIPCPU_NAME(ComputeModeExclusive),
  HIPCPU_NAME(ComputeModeProhibited),
  HIPCPU_NAME(ComputeModeExclusiveProcess),
};

struct HIPCPU_EITHER(hipUUID_t, CUuuid_st) {
  char bytes[16];
};

#ifdef __HIP_CPU_CUDA__
using cudaUUID_t = CUuuid_st;
#else
using hipUUID = hipUUID_t;
using hipDevice_t = int;

struct hipDeviceArch_t {
  unsigned hasGlobalInt32Atomics : 1, hasGlobalFloatAtomicExch : 1;
  unsigned hasSharedInt32Atomics : 1, hasSharedFloatAtomicExch : 1, hasFloatAtomicAdd : 1;
  unsigned hasGlobalInt64Atomics : 1, hasSharedInt64Atomics : 1, hasDoubles : 1;
  unsigned hasWarpVote : 1, hasWarpBallot : 1, hasWarpShuffle : 1, hasFunnelShift : 1;
  unsigned hasThreadFenceSystem : 1, hasSyncThreadsExt : 1, hasSurfaceFuncs : 1;
  unsigned has3dGrid : 1, hasDynamicParallelism : 1;
};

// In ROCm's library, the plain names belong to the structure of ROCm 5.
#define hipDeviceProp_t hipDeviceProp_tR0600
#define hipGetDeviceProperties hipGetDevicePropertiesR0600
#define hipChooseDevice hipChooseDeviceR0600
#endif

/// ROCm 6's structure starts with CUDA 12's.
struct HIPCPU_EITHER(hipDeviceProp_t, cudaDeviceProp) {
  char name[256];
  HIPCPU_EITHER(hipUUID, cudaUUID_t) uuid;
  char luid[8];
  unsigned luidDeviceNodeMask;
  size_t totalGlobalMem, sharedMemPerBlock;
  int regsPerBlock, warpSize;
  size_t memPitch;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], clockRate;
  size_t totalConstMem;
  int major, minor;
  size_t textureAlignment, texturePitchAlignment;
  int deviceOverlap, multiProcessorCount, kernelExecTimeoutEnabled;
  int integrated, canMapHostMemory, computeMode;
  int maxTexture1D, maxTexture1DMipmap, maxTexture1DLinear;
  int maxTexture2D[2], maxTexture2DMipmap[2], maxTexture2DLinear[3], maxTexture2DGather[2];
  int maxTexture3D[3], maxTexture3DAlt[3], maxTextureCubemap;
  int maxTexture1DLayered[2], maxTexture2DLayered[3], maxTextureCubemapLayered[2];
  int maxSurface1D, maxSurface2D[2], maxSurface3D[3];
  int maxSurface1DLayered[2], maxSurface2DLayered[3];
  int maxSurfaceCubemap, maxSurfaceCubemapLayered[2];
  size_t surfaceAlignment;
  int concurrentKernels, ECCEnabled, pciBusID, pciDeviceID, pciDomainID, tccDriver;
  int asyncEngineCount, unifiedAddressing, memoryClockRate, memoryBusWidth;
  int l2CacheSize, persistingL2CacheMaxSize, maxThreadsPerMultiProcessor;
  int streamPrioritiesSupported, globalL1CacheSupported, localL1CacheSupported;
  size_t sharedMemPerMultiprocessor;
  int regsPerMultiprocessor, managedMemory, isMultiGpuBoard, multiGpuBoardGroupID;
  int hostNativeAtomicSupported, singleToDoublePrecisionPerfRatio;
  int pageableMemoryAccess, concurrentManagedAccess, computePreemptionSupported;
  int canUseHostPointerForRegisteredMem, cooperativeLaunch, cooperativeMultiDeviceLaunch;
  size_t sharedMemPerBlockOptin;
  int pageableMemoryAccessUsesHostPageTables, directManagedMemAccessFromHost;
  int maxBlocksPerMultiProcessor, accessPolicyMaxWindowSize;
  size_t reservedSharedMemPerBlock;
  int hostRegisterSupported, HIPCPU_EITHER(sparseHipArraySupported, sparseCudaArraySupported);
  int hostRegisterReadOnlySupported, timelineSemaphoreInteropSupported, memoryPoolsSupported;
  int gpuDirectRDMASupported;
  unsigned gpuDirectRDMAFlushWritesOptions;
  int gpuDirectRDMAWritesOrdering;
  unsigned memoryPoolSupportedHandleTypes;
  int HIPCPU_EITHER(deferredMappingHipArraySupported, deferredMappingCudaArraySupported);
  int ipcEventSupported, clusterLaunch, unifiedFunctionPointers;
  int reserved[63];
#ifndef __HIP_CPU_CUDA__
  int hipReserved[32];
  char gcnArchName[256];
  size_t maxSharedMemoryPerMultiProcessor;
  int clockInstructionRate;
  hipDeviceArch_t arch;
  unsigned *hdpMemFlushCntl, *hdpRegFlushCntl;
  int cooperativeMultiDeviceUnmatchedFunc, cooperativeMultiDeviceUnmatchedGridDim;
  int cooperativeMultiDeviceUnmatchedBlockDim, cooperativeMultiDeviceUnmatchedSharedMem;
  int isLargeBar, asicRevision;
#endif
};

// Each dialect has entry points of its own, as their numbers and structures differ.
extern "C" {
HIPCPU_NAME(Error_t)
HIPCPU_NAME(GetDeviceProperties)(HIPCPU_EITHER(hipDeviceProp_t, cudaDeviceProp) * properties,
                                 int device);
HIPCPU_NAME(Error_t)
HIPCPU_NAME(ChooseDevice)(int* device,
                          const HIPCPU_EITHER(hipDeviceProp_t, cudaDeviceProp) * wanted);
HIPCPU_NAME(Error_t)
HIPCPU_NAME(DeviceGetAttribute)(int* value,
                                HIPCPU_EITHER(hipDeviceAttribute_t, cudaDeviceAttr) attribute,
                                int device);
HIPCPU_NAME(Error_t)
HIPCPU_NAME(DeviceGetP2PAttribute)(int* value, HIPCPU_NAME(DeviceP2PAttr) attribute, int device,
                                   int peer);
#ifndef __HIP_CPU_CUDA__
hipError_t hipDeviceGet(hipDevice_t* device, int ordinal);
hipError_t hipDeviceGetUuid(hipUUID* uuid, hipDevice_t device);
hipError_t hipDeviceTotalMem(size_t* bytes, hipDevice_t device);
hipError_t hipDeviceComputeCapability(int* major, int* minor, hipDevice_t device);
#endif
}
