// The calls that load device code as the program runs, and ROCm's further ways to launch.
#include <cstdio>

#include "backends/runtime/api/launch.h"
#include "backends/sim/api/session.h"
#include "backends/sim/executor/module.h"
#include "backends/sim/loader/bytes.h"

namespace {

using hipcpu::Call;
using hipcpu::status;
using hipcpu::storeResult;
using hipsim::MachineKernel;
using hipsim::Module;

// The keys of a launch's `extra` list.
enum ExtraKey : hipcpu::Address { kBuffer = 1, kBufferSize = 2, kEnd = 3 };

hipError_t load(Module** handle, std::string_view bytes) {
  hipsim::start();
  const Call call("hipModuleLoad");
  auto module = std::make_unique<Module>(bytes);
  if (module->isLoaded()) return storeResult(handle, module.release());
  std::fprintf(stderr, "hipsim: note: the module cannot be loaded: %s\n",
               module->problem().c_str());
  return status(hipErrorInvalidImage);
}

/// Where each argument lies in the one buffer that `extra` names.
std::vector<void*> argumentsIn(void** extra, const MachineKernel& kernel) {
  char* buffer = nullptr;
  for (; hipcpu::addressOf(extra[0]) == kBuffer || hipcpu::addressOf(extra[0]) == kBufferSize;
       extra += 2) {
    if (hipcpu::addressOf(extra[0]) == kBuffer) buffer = static_cast<char*>(extra[1]);
  }
  std::vector<void*> values;
  for (const hipsim::KernelArgument& argument : kernel.code->arguments) {
    if (buffer && !argument.isHidden()) values.push_back(buffer + argument.offset);
  }
  return values;
}

}  // namespace

extern "C" {

hipError_t hipModuleLoadData(Module** module, const void* image) {
  if (!module || !image) return status(hipErrorInvalidValue);
  return load(module, hipsim::unbounded(image));
}

hipError_t hipModuleLoadDataEx(Module** module, const void* image) {
  return hipModuleLoadData(module, image);
}

hipError_t hipModuleLoad(Module** module, const char* path) {
  if (!module || !path) return status(hipErrorInvalidValue);
  std::FILE* const file = std::fopen(path, "rbe");
  if (!file) return status(hipErrorFileNotFound);
  std::string bytes;
  char piece[1 << 16];
  while (const std::size_t count = std::fread(piece, 1, sizeof piece, file))
    bytes.append(piece, count);
  std::fclose(file);
  return load(module, bytes);
}

hipError_t hipModuleUnload(Module* module) {
  return status(module ? hipSuccess : hipErrorInvalidResourceHandle);
}

hipError_t hipModuleGetFunction(MachineKernel** function, Module* module, const char* name) {
  const Call call;
  if (!module || !name) return status(hipErrorInvalidValue);
  MachineKernel& kernel = module->kernel(name);
  if (!kernel.code) return status(hipErrorNotFound);
  hipcpu::registerKernel(&kernel, kernel);
  return storeResult(function, &kernel);
}

hipError_t hipModuleGetGlobal(void** pointer, size_t* bytes, Module* module, const char* name) {
  const Call call;
  if (!module || !name) return status(hipErrorInvalidValue);
  const hipcpu::Allocation* const variable = module->variable(name, false);
  if (!variable) return status(hipErrorNotFound);
  if (pointer) *pointer = hipcpu::pointerTo(variable->begin);
  if (bytes) *bytes = variable->bytes;
  return status(hipSuccess);
}

hipError_t hipModuleLaunchKernel(MachineKernel* kernel, unsigned gridX, unsigned gridY,
                                 unsigned gridZ, unsigned blockX, unsigned blockY, unsigned blockZ,
                                 unsigned sharedBytes, hipStream_t stream, void** values,
                                 void** extra) {
  const Call call;
  if (!hipcpu::kernelAt(kernel)) return status(hipErrorInvalidResourceHandle);
  std::vector<void*> unpacked;
  if (extra) unpacked = argumentsIn(extra, *kernel);
  return launchAt(call, kernel, extra ? unpacked.data() : values, stream,
                  {nullptr, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes});
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, MachineKernel* kernel,
                                                              int blockSize, size_t sharedBytes) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, static_cast<const void*>(kernel),
                                                      blockSize, sharedBytes);
}

hipError_t hipExtLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** values,
                              size_t sharedBytes, hipStream_t stream, hipEvent_t start,
                              hipEvent_t stop) {
  const Call call;
  hipError_t error = start ? hipEventRecord(start, stream) : hipSuccess;
  if (error == hipSuccess)
    error = launchAt(call, kernel, values, stream, {nullptr, grid, block, sharedBytes});
  return error == hipSuccess && stop ? hipEventRecord(stop, stream) : error;
}

}  // extern "C"
