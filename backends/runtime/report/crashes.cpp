#include "backends/runtime/report/crashes.h"

#include <csignal>
#include <cstring>
#include <memory>

#include "backends/runtime/format.h"
#include "backends/runtime/queues/launch.h"
#include "backends/runtime/settings.h"

namespace hipcpu {
namespace {

void onFatalSignal(int signal, siginfo_t* info, void* /*context*/) {
  std::string who = position.launch ? "the kernel" : "the host code";
  if (runningTask) who = runningTask->operation.title();
  if (signal == SIGFPE)
    fail({Check::Crash, who + " divides an integer by zero", "check the divisor"});
  if (position.launch && explainKernelCrash) explainKernelCrash(info->si_addr);
  fail({Check::Crash,
        format("%s crashes at address %p (%s)", who.c_str(), info->si_addr, strsignal(signal)),
        checksEnabled ? "check this line's pointers and indices, and that vector types are aligned"
                      : "build without --no-checks to find the cause"});
}

}  // namespace

void (*explainKernelCrash)(const void* address) = nullptr;

void prepareThreadForCrashes() {
  struct SignalStack {
    std::unique_ptr<char[]> memory;
    SignalStack() {
      constexpr std::size_t kBytes = 256 << 10;
      stack_t stack{};
      if (sigaltstack(nullptr, &stack) != 0 || (stack.ss_flags & SS_DISABLE) == 0) return;
      memory = std::make_unique_for_overwrite<char[]>(kBytes);
      stack = {.ss_sp = memory.get(), .ss_flags = 0, .ss_size = kBytes};
      sigaltstack(&stack, nullptr);
    }
    ~SignalStack() {
      const stack_t none{.ss_flags = SS_DISABLE};
      if (memory) sigaltstack(&none, nullptr);
    }
  };
  static thread_local const SignalStack stack;
}

void catchCrashes() {
  prepareThreadForCrashes();
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE}) {
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
    action.sa_sigaction = onFatalSignal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace hipcpu
