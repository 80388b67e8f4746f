// The calls that Clang puts into a program: they register its device code, and set up launches.
#include <vector>

#include "backends/runtime/api/call.h"
#include "backends/sim/api/session.h"
#include "backends/sim/executor/module.h"
#include "backends/sim/loader/bytes.h"

namespace {

using hipsim::Module;

struct FatBinaryWrapper {
  unsigned magic, version;
  const void* bundle;
};

struct LaunchShape {
  dim3 grid, block;
  size_t sharedBytes;
  hipStream_t stream;
};

// A launch's arguments may hold launches themselves.
thread_local std::vector<LaunchShape> pendingLaunches;

}  // namespace

extern "C" {

Module* __hipRegisterFatBinary(const FatBinaryWrapper* wrapper) {
  hipsim::start();
  return new Module(hipsim::unbounded(wrapper->bundle));
}

// Queued launches and graphs may still use the module, so it stays.
void __hipUnregisterFatBinary(Module* /*module*/) {}

void __hipRegisterFunction(Module* module, const void* hostFunction, const char* /*stub*/,
                           const char* name) {
  hipcpu::registerKernel(hostFunction, module->kernel(name));
}

void __hipRegisterVar(Module* module, const void* hostVariable, const char* /*hostName*/,
                      const char* name, int /*isExternal*/, size_t /*bytes*/, int isConstant) {
  if (hipcpu::Allocation* variable = module->variable(name, isConstant != 0))
    hipcpu::registerStandIn(hostVariable, *variable);
}

// Both sides reach a managed variable through a pointer. Its initial value serves as its storage.
void __hipRegisterManagedVar(Module* module, void** pointer, void* initialValue, const char* name,
                             size_t bytes) {
  *pointer = initialValue;
  hipcpu::registerStandIn(static_cast<void*>(pointer),
                          hipcpu::registerRange({hipcpu::addressOf(initialValue), bytes},
                                                hipcpu::MemoryKind::Managed, name, nullptr));
  if (const auto* symbol = module->symbol(name); symbol && symbol->bytes == sizeof(void*))
    std::memcpy(symbol->address, static_cast<void*>(pointer), sizeof(void*));
}

// A kernel that uses one stops at its image instruction.
void __hipRegisterTexture() {}
void __hipRegisterSurface() {}

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes,
                                      hipStream_t stream) {
  pendingLaunches.push_back({grid, block, sharedBytes, stream});
  return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3* grid, dim3* block, size_t* sharedBytes,
                                     hipStream_t* stream) {
  if (pendingLaunches.empty()) return hipcpu::status(hipErrorMissingConfiguration);
  const LaunchShape shape = pendingLaunches.back();
  pendingLaunches.pop_back();
  *grid = shape.grid;
  *block = shape.block;
  *sharedBytes = shape.sharedBytes;
  *stream = shape.stream;
  return hipSuccess;
}

}  // extern "C"
