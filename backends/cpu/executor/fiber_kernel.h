// A kernel that the host's compiler has built.
#pragma once

#include "backends/cpu/include/hipcpu/launch.h"
#include "backends/runtime/memory/span.h"
#include "backends/runtime/queues/executor.h"

namespace hipcpu {

class FiberKernel final : public Kernel {
 public:
  explicit FiberKernel(const KernelDefinition& definition);
  Arguments pack(void** values, Site caller) override;
  [[nodiscard]] std::size_t staticSharedBytes() const override {
    return *definition.staticSharedBytes;
  }

  const KernelDefinition definition;
  const Span image;                                   ///< Of the program or library that holds it.
  void (*runThreads)(const void* closure) = nullptr;  ///< Known from its first launch on.
};

}  // namespace hipcpu
