// A launch with no executor behind it, for tests that play the executor's part.
#pragma once

#include "backends/runtime/queues/launch.h"
#include "backends/runtime/settings.h"

namespace hipcpu {

class FakeKernel final : public Kernel {
 public:
  explicit FakeKernel(Executor& executor) : Kernel(executor) { checked = true; }
  Arguments pack(void** /*values*/, Site /*caller*/) override { return {}; }
  [[nodiscard]] std::size_t staticSharedBytes() const override { return 0; }
};

struct FakeExecutor : Executor {
  std::unique_ptr<Block> newBlock() override { return nullptr; }
};

inline TaskRef launchTask(Kernel& kernel, unsigned blocks, unsigned threads,
                          const Frontier& after = {}) {
  checksEnabled = true;
  return makeTask(makeCommand(KernelLaunch{&kernel, blocks, threads}, nullptr), 0, 0, after);
}

}  // namespace hipcpu
