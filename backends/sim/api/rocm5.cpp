// The device's properties, as programs that were built with ROCm 5 lay them out.
#include <cstdlib>
#include <cstring>

#include "backends/runtime/api/call.h"

namespace {

struct Rocm5Properties {
  char name[256];
  size_t totalGlobalMem, sharedMemPerBlock;
  int regsPerBlock, warpSize, maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
  int clockRate, memoryClockRate, memoryBusWidth;
  size_t totalConstMem;
  int major, minor, multiProcessorCount, l2CacheSize, maxThreadsPerMultiProcessor, computeMode;
  int clockInstructionRate;
  hipDeviceArch_t arch;
  int concurrentKernels, pciDomainID, pciBusID, pciDeviceID;
  size_t maxSharedMemoryPerMultiProcessor;
  int isMultiGpuBoard, canMapHostMemory, gcnArch;
  char gcnArchName[256];
  int integrated, cooperativeLaunch, cooperativeMultiDeviceLaunch;
  int maxTexture1DLinear, maxTexture1D, maxTexture2D[2], maxTexture3D[3];
  unsigned *hdpMemFlushCntl, *hdpRegFlushCntl;
  size_t memPitch, textureAlignment, texturePitchAlignment;
  int kernelExecTimeoutEnabled, ECCEnabled, tccDriver, cooperativeMultiDeviceUnmatched[4];
  int isLargeBar, asicRevision, managedMemory, directManagedMemAccessFromHost;
  int concurrentManagedAccess, pageableMemoryAccess, pageableMemoryAccessUsesHostPageTables;
};

template <typename Member>
void copy(Member& to, const Member& from) {
  std::memcpy(&to, &from, sizeof to);
}

}  // namespace

#undef hipGetDeviceProperties
extern "C" hipError_t hipGetDeviceProperties(Rocm5Properties* old, int device) {
  hipDeviceProp_t now;
  if (const hipError_t error = hipGetDevicePropertiesR0600(old ? &now : nullptr, device))
    return error;
  *old = {};
  copy(old->name, now.name);
  copy(old->totalGlobalMem, now.totalGlobalMem);
  copy(old->sharedMemPerBlock, now.sharedMemPerBlock);
  copy(old->regsPerBlock, now.regsPerBlock);
  copy(old->warpSize, now.warpSize);
  copy(old->maxThreadsPerBlock, now.maxThreadsPerBlock);
  copy(old->maxThreadsDim, now.maxThreadsDim);
  copy(old->maxGridSize, now.maxGridSize);
  copy(old->clockRate, now.clockRate);
  copy(old->memoryClockRate, now.memoryClockRate);
  copy(old->memoryBusWidth, now.memoryBusWidth);
  copy(old->totalConstMem, now.totalConstMem);
  copy(old->major, now.major);
  copy(old->minor, now.minor);
  copy(old->multiProcessorCount, now.multiProcessorCount);
  copy(old->l2CacheSize, now.l2CacheSize);
  copy(old->maxThreadsPerMultiProcessor, now.maxThreadsPerMultiProcessor);
  copy(old->computeMode, now.computeMode);
  copy(old->clockInstructionRate, now.clockInstructionRate);
  copy(old->arch, now.arch);
  copy(old->concurrentKernels, now.concurrentKernels);
  copy(old->pciDomainID, now.pciDomainID);
  copy(old->pciBusID, now.pciBusID);
  copy(old->pciDeviceID, now.pciDeviceID);
  copy(old->maxSharedMemoryPerMultiProcessor, now.maxSharedMemoryPerMultiProcessor);
  copy(old->isMultiGpuBoard, now.isMultiGpuBoard);
  copy(old->canMapHostMemory, now.canMapHostMemory);
  copy(old->gcnArchName, now.gcnArchName);
  copy(old->integrated, now.integrated);
  copy(old->cooperativeLaunch, now.cooperativeLaunch);
  copy(old->memPitch, now.memPitch);
  copy(old->textureAlignment, now.textureAlignment);
  copy(old->texturePitchAlignment, now.texturePitchAlignment);
  copy(old->ECCEnabled, now.ECCEnabled);
  copy(old->managedMemory, now.managedMemory);
  copy(old->concurrentManagedAccess, now.concurrentManagedAccess);
  copy(old->pageableMemoryAccess, now.pageableMemoryAccess);
  old->gcnArch = now.major * 100 + now.minor * 10 +
                 static_cast<int>(std::strtol(&now.gcnArchName[5], nullptr, 16));
  return hipSuccess;
}
