#include "backends/cpu/executor/stacks.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>

#include "backends/runtime/bits.h"
#include "backends/runtime/devices.h"
#include "backends/runtime/report/failure.h"
#include "backends/runtime/settings.h"

namespace hipcpu {
namespace {

constexpr std::size_t kGuardBytes = 64 << 10;
constexpr std::size_t kStaggerBytes = 64 << 10;
// A kernel without barriers runs on the first stack alone, so that one can be generous.
constexpr std::size_t kFirstStackBytes = 8 << 20;
// Each guard costs two of the 65,530 mappings that Linux allows a process.
constexpr int kMaxGuards = 16'000;

[[noreturn]] void failForMemory() {
  fail({Check::Crash, "no memory is left for the threads of a block",
        "raise the memory limit, or lower HIP_CPU_THREADS or HIP_CPU_STACK_KB"});
}

}  // namespace

Span reserveAddresses(std::size_t bytes) {
  void* memory =
      mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) failForMemory();
  // A huge page would make each barely used stack cost its full size.
  madvise(memory, bytes, MADV_NOHUGEPAGE);
  return {addressOf(memory), bytes};
}

bool makeUsable(Span span) {
  // Pages may be larger than the spans' alignment.
  const Address first = span.begin & ~Address(getpagesize() - 1);
  return mprotect(pointerTo(first), span.end() - first, PROT_READ | PROT_WRITE) == 0;
}

std::size_t wantedStackBytes() {
  // The host's frames are larger than a GPU's, above all with checks.
  constexpr std::size_t kMargin = 4;
  return std::max(settings().stackBytes, roundUp(kMargin * limits.stackBytes, kGuardBytes));
}

Stacks::Stacks(unsigned threads, Layout layout)
    : threads_(threads),
      layout_(layout),
      bytes_(wantedStackBytes()),
      region_(reserveAddresses(kFirstStackBytes +
                               (threads + 1) * (bytes_ + kStaggerBytes + kGuardBytes))) {}

Stacks::~Stacks() { munmap(pointerTo(region_.begin), region_.bytes); }

// A switch between stacks on separate small pages is mostly a miss in the TLB. So without checks,
// stacks lie close together on huge pages, and have no guards.
Span Stacks::addPacked() {
  constexpr std::size_t kHugePage = 2 << 20;
  constexpr std::size_t kStagger = 320;
  const Span stack{region_.begin + used_, bytes_ + kStagger};
  used_ += stack.bytes;
  if (stack.end() > usableEnd_) {
    const Address first = stack.begin & ~Address(getpagesize() - 1);
    usableEnd_ = std::min(region_.end(), (stack.end() + kHugePage) & ~(kHugePage - 1));
    if (!makeUsable({first, usableEnd_ - first})) failForMemory();
    if (layout_ == Layout::Fast) madvise(pointerTo(first), usableEnd_ - first, MADV_HUGEPAGE);
  }
  return stack;
}

Span Stacks::addGuarded() {
  static std::atomic<int> guards{0};
  const std::size_t bytes = bytes_ + kStaggerBytes + (used_ == 0 ? kFirstStackBytes : 0);
  const Span stack{region_.begin + used_ + kGuardBytes, bytes};
  const bool guarded = guards++ < kMaxGuards;
  if (!makeUsable(guarded ? stack : Span{stack.begin - kGuardBytes, bytes + kGuardBytes}))
    failForMemory();
  // Staggered tops keep the threads' hottest frames out of one set of the cache and of the TLB.
  const std::size_t stagger = tops_.size() % 15 * 4096 + tops_.size() % 64 * 64;
  used_ += bytes + kGuardBytes;
  return {stack.begin, bytes - stagger};
}

Span Stacks::add() {
  const Span stack = layout_ == Layout::Guarded || tops_.empty() ? addGuarded() : addPacked();
  tops_.push_back(stack.end());
  return stack;
}

Span Stacks::above(Address address) const {
  return {address, *std::ranges::upper_bound(tops_, address) - address};
}

}  // namespace hipcpu
