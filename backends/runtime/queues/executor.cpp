#include "backends/runtime/queues/executor.h"

#include <map>
#include <mutex>

namespace hipcpu {
namespace {

std::mutex registryMutex;

std::map<const void*, Kernel*>& registry() {
  static auto* const instance = new std::map<const void*, Kernel*>;
  return *instance;
}

}  // namespace

void registerKernel(const void* address, Kernel& kernel) {
  const std::lock_guard lock(registryMutex);
  kernel.address = address;
  registry()[address] = &kernel;
}

Kernel* kernelAt(const void* address) {
  const std::lock_guard lock(registryMutex);
  const auto found = registry().find(address);
  return found == registry().end() ? nullptr : found->second;
}

}  // namespace hipcpu
