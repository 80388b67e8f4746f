// Attaches the runtime to the program or library that it is linked into.
#include "backends/cpu/executor/fiber_block.h"
#include "backends/runtime/lifetime.h"
#include "backends/runtime/report/crashes.h"

namespace hipcpu {
namespace {

void explainCrash(const void* address) {
  if (!runningBlock->stackRegion.holds(addressOf(address))) return;
  fail({Check::Crash, "the kernel overflows its stack",
        "shrink the local arrays or the recursion, or raise @LimitStackSize or HIP_CPU_STACK_KB"});
}

[[gnu::constructor(101)]] void start() {
  attach();
  warpSize = static_cast<int>(profile().wavefront);
  if (!explainKernelCrash) explainKernelCrash = explainCrash;
}

// Runs after the destructors of the program's globals, which may free memory.
[[gnu::destructor(101)]] void finish() { detach(); }

}  // namespace
}  // namespace hipcpu
