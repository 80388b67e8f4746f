#include "backends/sim/executor/faults.h"

#include "backends/runtime/format.h"
#include "backends/runtime/memory/span.h"
#include "backends/runtime/report/failure.h"
#include "backends/sim/executor/hostcall.h"

namespace hipsim {
namespace {

using hipcpu::Check;
using hipcpu::Failure;
using hipcpu::format;

Failure trap() {
  const std::string message = assertionMessage();
  const std::size_t start = message.find("assertion `");
  if (start == std::string::npos)
    return {Check::Trap, "the kernel traps", "look at the condition that leads here"};
  return {Check::Assertion, message.substr(start, message.find_last_not_of(".\n") + 1 - start),
          "find why this thread breaks the condition"};
}

Failure failureOf(const Wavefront& wave, Fault fault, const char* detail) {
  switch (fault) {
    case Fault::Unsupported:
      return {Check::Unsupported,
              format("the kernel runs %s, and hipsim does not simulate %s",
                     wave.current->name.empty() ? "an unknown instruction"
                                                : std::string(wave.current->name).c_str(),
                     detail),
              "run this kernel on a GPU, or build it with hipcc-cpu"};
    case Fault::Trap:
      return trap();
    case Fault::WildJump:
      return {Check::Crash,
              format("the kernel jumps to address %#zx, which is not device code", wave.pc),
              "take a function's address, and construct an object with virtual functions, in a "
              "kernel and not on the host"};
    case Fault::OutsideScratch:
      return {Check::OutOfBounds,
              format("the kernel goes beyond this thread's %zu bytes of local arrays and stack",
                     wave.scratch.size() / kLanes * 4),
              "check the index; for recursion, raise hipLimitStackSize with hipDeviceSetLimit"};
    case Fault::MisalignedAtomic:
      return {Check::MisalignedAccess,
              "the kernel does an atomic operation at a misaligned address",
              "cast a pointer to a wider type only at a multiple of that type's size"};
    case Fault::GridBarrier:
      break;
  }
  return {Check::Deadlock, "the kernel waits at a grid barrier, but its launch is not cooperative",
          "launch it with hipLaunchCooperativeKernel"};
}

}  // namespace

std::vector<hipcpu::Site> callStackOf(const Wavefront& wave) {
  constexpr std::size_t kMostFrames = 48;
  std::vector<hipcpu::Site> sites{hipcpu::pointerTo(wave.pc)};
  for (auto call = wave.returnAddresses.rbegin();
       call != wave.returnAddresses.rend() && sites.size() < kMostFrames; ++call)
    sites.push_back(hipcpu::pointerTo(*call));
  return sites;
}

void reportFault(const Wavefront& wave, Fault fault, const char* detail, unsigned lane) {
  Failure failure = failureOf(wave, fault, detail);
  failure.thread = static_cast<int>(wave.index * kLanes + lane);
  hipcpu::fail(failure);
}

}  // namespace hipsim
