// Hooks on ROCm's runtime, which is always a shared library.
#include <dlfcn.h>

#include <optional>
#include <utility>

#include "backends/record/interception.h"
#include "backends/sim/loader/bundle.h"
#include "backends/sim/loader/bytes.h"
#include "backends/sim/loader/code_object.h"

namespace hiplab::record {
namespace {

// HIP's types, as the ABI passes them.
using Address = std::uint64_t;
using Handle = const void*;
struct Extent {
  unsigned x, y, z;
};
struct PitchedPointer {
  Address address;
  std::size_t pitch, width, height;
};
struct Volume {
  std::size_t width, height, depth;
};
struct FatBinaryWrapper {
  unsigned magic, version;
  const char* bundle;
};
constexpr int kCopyByAddresses = 4;

template <typename Function>
Function* realFunction(const char* name) {
  void* function = dlsym(RTLD_NEXT, name);
  // A runtime that came with a plug-in, as in Python, is not among the global libraries.
  for (const char* library : {"libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so.5"}) {
    if (function) break;
    if (void* const loaded = dlopen(library, RTLD_LAZY | RTLD_NOLOAD))
      function = dlsym(loaded, name);
  }
  return reinterpret_cast<Function*>(function);
}

/// Calls ROCm's own function.
template <typename... Arguments>
int real(const char* name, Arguments... arguments) {
  constexpr int kNotInitialised = 3;
  auto* const function = realFunction<int(Arguments...)>(name);
  return function ? function(arguments...) : kNotInitialised;
}

class AmdGpu final : public Gpu {
  std::string name() override {
    char text[256] = "an AMD GPU";
    real("hipDeviceGetName", text, int{sizeof text}, 0);
    return text;
  }
  const char* read(std::uint64_t address, std::size_t bytes, char* buffer) override {
    return real("hipMemcpy", buffer, address, bytes, kCopyByAddresses) == 0 ? buffer : nullptr;
  }
  void fill(std::uint64_t address, std::size_t bytes, std::uint8_t value) override {
    if (real("hipMemset", address, int{value}, bytes) == 0) synchronise();
  }
  bool synchronise() override { return real("hipDeviceSynchronize") == 0; }
} gpu;

struct Variable {
  Handle symbol;
  std::string name;
  std::size_t bytes;
};

struct Module {
  const char* bundle = nullptr;
  std::vector<Variable> variables;  ///< Those that the recorder does not know yet.
  std::optional<std::vector<hipsim::KernelMetadata>> kernels;
};

struct Registry {
  std::mutex mutex;
  std::map<Handle, Module> modules;
  std::map<Handle, std::pair<Handle, std::string>> kernels;  ///< The module and the symbol.
};

Registry& registry() {
  static auto* const instance = new Registry;
  return *instance;
}

// The arguments of a kernel are the same for every GPU, so any code object will do.
std::vector<hipsim::KernelMetadata> kernelsIn(const char* bundleStart) try {
  const hipsim::Bundle bundle = hipsim::readBundle(hipsim::unbounded(bundleStart));
  return bundle.entries.empty() ? std::vector<hipsim::KernelMetadata>()
                                : hipsim::metadataOf(bundle.entries[0].code);
} catch (const hipsim::LoadError&) {
  return {};
}

LaunchCall describe(const Interception& hook, Handle kernel, const char* const* values) {
  const std::lock_guard lock(registry().mutex);
  const auto known = registry().kernels.find(kernel);
  if (known == registry().kernels.end()) return {.name = "an unnamed kernel"};
  LaunchCall call{.name = known->second.second};
  Module& module = registry().modules[known->second.first];
  if (!module.bundle) return call;
  for (const Variable& variable : std::exchange(module.variables, {})) {
    Address address = 0;
    if (real("hipGetSymbolAddress", &address, variable.symbol) == 0)
      hook.allocated({Memory::Variable, address, variable.bytes}, variable.name);
  }
  if (!module.kernels) module.kernels = kernelsIn(module.bundle);
  for (const hipsim::KernelMetadata& metadata : *module.kernels) {
    if (metadata.name != call.name || !values) continue;
    for (const hipsim::KernelArgument& argument : metadata.arguments) {
      if (!argument.isHidden()) call.arguments.emplace_back(*values++, argument.bytes);
    }
  }
  return call;
}

template <typename Start>
int launch(Handle kernel, Extent grid, Extent block, const char* const* values, Start start) {
  const Interception hook(gpu);
  if (!hook.isActive()) return start();
  LaunchCall call = describe(hook, kernel, values);
  call.extents = {grid.x, grid.y, grid.z, block.x, block.y, block.z};
  return hook.launch(call, start);
}

template <typename... More>
int allocate(const char* name, Memory memory, Address* address, std::size_t bytes, More... more) {
  const Interception hook(gpu);
  const int status = real(name, address, bytes, more...);
  if (status == 0) hook.allocated({memory, *address, bytes});
  return status;
}

template <typename... More>
int release(const char* name, Address address, More... more) {
  const Interception hook(gpu);
  hook.aboutToFree(address);
  return real(name, address, more...);
}

template <typename... More>
int copyOut(const char* name, Address to, Address from, More... more) {
  Interception(gpu).hostReads(from);
  return real(name, to, from, more...);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): ROCm's names.
extern "C" {

Handle __hipRegisterFatBinary(const FatBinaryWrapper* wrapper) {
  const Handle module = realFunction<Handle(const FatBinaryWrapper*)>(__func__)(wrapper);
  const std::lock_guard lock(registry().mutex);
  registry().modules[module] = {wrapper->bundle};
  return module;
}

void __hipRegisterFunction(Handle module, Handle kernel, const char* stub, const char* name,
                           unsigned limit, Handle a, Handle b, Handle c, Handle d, Handle e) {
  real(__func__, module, kernel, stub, name, limit, a, b, c, d, e);
  const std::lock_guard lock(registry().mutex);
  registry().kernels[kernel] = {module, name};
}

void __hipRegisterVar(Handle module, Handle symbol, const char* hostName, const char* name,
                      int isExternal, std::size_t bytes, int isConstant, int isGlobal) {
  real(__func__, module, symbol, hostName, name, isExternal, bytes, isConstant, isGlobal);
  const std::lock_guard lock(registry().mutex);
  registry().modules[module].variables.push_back({symbol, name, bytes});
}

int hipModuleGetFunction(Handle* kernel, Handle module, const char* name) {
  const int status = real(__func__, kernel, module, name);
  const std::lock_guard lock(registry().mutex);
  if (status == 0) registry().kernels[*kernel] = {nullptr, name};
  return status;
}

int hipMalloc(Address* address, std::size_t bytes) {
  return allocate(__func__, Memory::Device, address, bytes);
}
int hipExtMallocWithFlags(Address* address, std::size_t bytes, unsigned flags) {
  return allocate(__func__, Memory::Device, address, bytes, flags);
}
int hipMallocAsync(Address* address, std::size_t bytes, Handle stream) {
  return allocate(__func__, Memory::Device, address, bytes, stream);
}
int hipMallocFromPoolAsync(Address* address, std::size_t bytes, Handle pool, Handle stream) {
  return allocate(__func__, Memory::Device, address, bytes, pool, stream);
}
int hipMallocManaged(Address* address, std::size_t bytes, unsigned flags) {
  return allocate(__func__, Memory::Managed, address, bytes, flags);
}
int hipHostMalloc(Address* address, std::size_t bytes, unsigned flags) {
  return allocate(__func__, Memory::Pinned, address, bytes, flags);
}
int hipHostAlloc(Address* address, std::size_t bytes, unsigned flags) {
  return allocate(__func__, Memory::Pinned, address, bytes, flags);
}

int hipMallocPitch(Address* address, std::size_t* pitch, std::size_t width, std::size_t rows) {
  const Interception hook(gpu);
  const int status = real(__func__, address, pitch, width, rows);
  if (status == 0) hook.allocated({Memory::Device, *address, width, rows, *pitch});
  return status;
}

int hipMalloc3D(PitchedPointer* pointer, Volume volume) {
  const Interception hook(gpu);
  const int status = real(__func__, pointer, volume);
  if (status != 0) return status;
  hook.allocated({Memory::Device, pointer->address, volume.width, volume.height * volume.depth,
                  pointer->pitch});
  return status;
}

int hipFree(Address address) { return release(__func__, address); }
int hipHostFree(Address address) { return release(__func__, address); }
int hipFreeAsync(Address address, Handle stream) { return release(__func__, address, stream); }

int hipDeviceReset() {
  const Interception hook(gpu);
  hook.aboutToReset();
  return real(__func__);
}

int hipMemcpy(Address to, Address from, std::size_t bytes, int kind) {
  return copyOut(__func__, to, from, bytes, kind);
}
int hipMemcpyAsync(Address to, Address from, std::size_t bytes, int kind, Handle stream) {
  return copyOut(__func__, to, from, bytes, kind, stream);
}
int hipMemcpyWithStream(Address to, Address from, std::size_t bytes, int kind, Handle stream) {
  return copyOut(__func__, to, from, bytes, kind, stream);
}
int hipMemcpyDtoH(Address to, Address from, std::size_t bytes) {
  return copyOut(__func__, to, from, bytes);
}

int hipStreamBeginCapture(Handle stream, int mode) {
  const Interception hook(gpu);
  const int status = real(__func__, stream, mode);
  if (status == 0) hook.countCaptures(1);
  return status;
}

int hipStreamEndCapture(Handle stream, Handle* graph) {
  const Interception hook(gpu);
  hook.countCaptures(-1);
  return real(__func__, stream, graph);
}

int hipGraphLaunch(Handle graph, Handle stream) {
  return Interception(gpu).launch({Step::Graph, kGraphName},
                                  [&] { return real("hipGraphLaunch", graph, stream); });
}

int hipLaunchKernel(Handle kernel, Extent grid, Extent block, const char** values,
                    std::size_t sharedBytes, Handle stream) {
  return launch(kernel, grid, block, values, [&] {
    return real("hipLaunchKernel", kernel, grid, block, values, sharedBytes, stream);
  });
}

int hipLaunchKernel_spt(Handle kernel, Extent grid, Extent block, const char** values,
                        std::size_t sharedBytes, Handle stream) {
  return launch(kernel, grid, block, values, [&] {
    return real("hipLaunchKernel_spt", kernel, grid, block, values, sharedBytes, stream);
  });
}

int hipLaunchCooperativeKernel(Handle kernel, Extent grid, Extent block, const char** values,
                               unsigned sharedBytes, Handle stream) {
  return launch(kernel, grid, block, values, [&] {
    return real("hipLaunchCooperativeKernel", kernel, grid, block, values, sharedBytes, stream);
  });
}

int hipExtLaunchKernel(Handle kernel, Extent grid, Extent block, const char** values,
                       std::size_t sharedBytes, Handle stream, Handle start, Handle stop,
                       int flags) {
  return launch(kernel, grid, block, values, [&] {
    return real("hipExtLaunchKernel", kernel, grid, block, values, sharedBytes, stream, start, stop,
                flags);
  });
}

int hipModuleLaunchKernel(Handle kernel, unsigned gridX, unsigned gridY, unsigned gridZ,
                          unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedBytes,
                          Handle stream, const char** values, Handle extra) {
  return launch(kernel, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, values, [&] {
    return real("hipModuleLaunchKernel", kernel, gridX, gridY, gridZ, blockX, blockY, blockZ,
                sharedBytes, stream, values, extra);
  });
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

}  // namespace hiplab::record
