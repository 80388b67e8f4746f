// What the driver rewrites kernels, launches and device variables into.
#include "backends/cpu/executor/fiber_kernel.h"

#include "backends/cpu/executor/fiber_block.h"
#include "backends/runtime/api/launch.h"
#include "backends/runtime/format.h"
#include "backends/runtime/observers/code_addresses.h"
#include "backends/runtime/record/recording.h"

namespace hipcpu {
namespace {

class FiberExecutor final : public Executor {
  std::unique_ptr<Block> newBlock() override { return std::make_unique<FiberBlock>(); }
};

Executor& fiberExecutor() {
  static Executor* const instance = new FiberExecutor;
  return *instance;
}

constinit thread_local Configuration* innermost = nullptr;

Bytes bytesAt(const void* address, std::size_t count) {
  return {static_cast<const char*>(address), static_cast<const char*>(address) + count};
}

Bytes valueOf(const Parameter& parameter) {
  if (!parameter.address) return Bytes(parameter.bytes);
  return parameter.kind == Parameter::Reference
             ? bytesAt(static_cast<const void*>(&parameter.address), sizeof(void*))
             : bytesAt(parameter.address, parameter.bytes);
}

}  // namespace

FiberKernel::FiberKernel(const KernelDefinition& definition)
    : Kernel(fiberExecutor()),
      definition(definition),
      image(definition.checked ? imageAround(definition.declaration.name) : Span{}) {
  name = definition.declaration.name;
  file = definition.declaration.file;
  line = definition.declaration.line;
  maxThreads = definition.declaration.maxThreads;
  checked = definition.checked;
  hasParameters = definition.declaration.hasParameters;
}

// Only the kernel's own code knows how to make its closure, so it is called as for a launch.
Arguments FiberKernel::pack(void** values, Site caller) {
  Arguments arguments;
  Configuration configuration({}, {});
  configuration.caller = caller;
  configuration.packInto = &arguments;
  definition.callWith(values);
  return arguments;
}

FiberKernel& defineKernel(const KernelDefinition& definition) {
  auto* kernel = new FiberKernel(definition);
  if (definition.address) registerKernel(definition.address, *kernel);
  return *kernel;
}

FiberKernel* plainKernelAt(const void* address) {
  auto* kernel = static_cast<FiberKernel*>(kernelAt(address));
  return kernel && kernel->definition.declaration.isPlain ? kernel : nullptr;
}

Configuration::Configuration(dim3 grid, dim3 block, Size sharedBytes, Stream* stream)
    : grid(grid),
      block(block),
      sharedBytes(sharedBytes),
      stream(stream),
      outer(innermost),
      caller(__builtin_return_address(0)) {
  innermost = this;
}

Configuration::~Configuration() { innermost = outer; }

void launch(FiberKernel& kernel, const Closure& closure, const Parameter* parameters) {
  if (!innermost || runningBlock) {
    fail({Check::MissingLaunch, format("kernel %s is called like a function", kernel.name),
          format("launch it from the host: %s<<<grid, block>>>(...)", kernel.name)});
  }
  const Configuration& configuration = *innermost;
  const Call call("hipLaunchKernel", configuration.caller);
  const Stream* stream = call.stream(configuration.stream);
  const bool needsValues =
      configuration.packInto || (stream && stream->captured.isActive()) || isRecording();
  if (!kernel.runThreads) kernel.runThreads = closure.runThreads;
  Arguments arguments{bytesAt(closure.address, closure.bytes)};
  for (const Parameter* parameter = parameters; parameter->kind != Parameter::End; ++parameter) {
    if (parameter->kind == Parameter::FunctionPointer && kernel.checked)
      checkFunctionArgument(kernel.name, *static_cast<const Address*>(parameter->address),
                            call.site());
    if (needsValues) arguments.values.push_back(valueOf(*parameter));
  }
  if (configuration.packInto) {
    *configuration.packInto = std::move(arguments);
    return;
  }
  enqueueLaunch(call, configuration.stream,
                {&kernel, configuration.grid, configuration.block, configuration.sharedBytes, false,
                 std::move(arguments)});
}

Symbol::Symbol(const volatile void* address, Size bytes, Space space, const char* name) {
  constexpr MemoryKind kKinds[] = {MemoryKind::Device, MemoryKind::Constant, MemoryKind::Managed};
  registerRange({addressOf(address), bytes}, kKinds[static_cast<int>(space)], name, nullptr);
}

const void* noteSymbol(const void* address, Size bytes) {
  if (hasUntrackedMemory && bytes != 0 && !allocationAt(addressOf(address)))
    registerRange({addressOf(address), bytes}, MemoryKind::Managed, "template", nullptr);
  return address;
}

UntrackedMemory::UntrackedMemory() { hasUntrackedMemory = true; }

}  // namespace hipcpu
