#include "backends/runtime/observers/host_accesses.h"

#include <algorithm>
#include <mutex>

#include "backends/runtime/format.h"
#include "backends/runtime/observers/bounds.h"
#include "backends/runtime/observers/code_addresses.h"
#include "backends/runtime/observers/page_moves.h"
#include "backends/runtime/queues/scheduler.h"

namespace hipcpu {
namespace {

struct Watchpoint : Span {
  Watch kind = Watch::Result;
  Operation copy;
};

// Every host access may scan these without the lock, so they are few and never move.
constexpr unsigned kMaxWatches = 16;
constinit Watchpoint watches[kMaxWatches];
unsigned watchCount = 0;
std::mutex watchMutex;

template <typename Predicate>
void dropWatches(Predicate predicate) {
  watchCount = std::remove_if(watches, watches + watchCount, predicate) - watches;
  Span bounds;
  for (unsigned i = 0; i < watchCount; ++i) bounds.include(watches[i]);
  watchedBounds = bounds;
}

constexpr const char* kEarlyRead = "the host reads a result before waiting for it";

[[noreturn]] void failToWait(const std::string& problem, const Operation& operation) {
  fail({Check::MissingSynchronisation,
        problem,
        "call @StreamSynchronize, @EventSynchronize or @DeviceSynchronize first",
        {operation.startedHere()}});
}

void checkWatches(Span span, bool write) {
  const auto concerns = [&](const Watchpoint& watchpoint) { return watchpoint.overlaps(span); };
  if (std::none_of(watches, watches + watchCount, concerns)) return;
  std::vector<Watchpoint> touched;
  {
    const std::lock_guard lock(watchMutex);
    std::copy_if(watches, watches + watchCount, std::back_inserter(touched), concerns);
    // Unless this is a mistake, the memory has been put to another use.
    dropWatches(concerns);
  }
  if (write) return;
  for (const Watchpoint& watchpoint : touched) {
    if (watchpoint.kind == Watch::Result) {
      if (!hostHasWaitedFor(watchpoint.copy)) failToWait(kEarlyRead, watchpoint.copy);
    } else if (span.bytes >= 4 && isPoisoned(span.begin)) {
      fail({Check::UninitialisedDeviceMemory,
            "the host reads a copy of device memory that nothing wrote",
            "check that the kernel ran (@GetLastError) and writes this array",
            {{watchpoint.copy.site, "copied here"}}});
    }
  }
}

void checkWaited(const Allocation& allocation, Span span, bool write) {
  allocation.forEachWord(span, [&](const ShadowWord& word, unsigned bytes) {
    if ((word.write.bytes() & bytes) != 0 && !hostHasWaitedFor(word.write)) {
      failToWait(write ? "the host writes memory that the device may still be writing" : kEarlyRead,
                 operationOf(word.write.epoch()));
    }
    if (!write || (word.read.bytes() & bytes) == 0 || hostHasWaitedFor(word.read)) return;
    // A kernel that polls this word is waiting for the host, which may then tell it anything.
    if (word.read.isSignal()) return hostWaitedForEverything();
    failToWait(format("the host changes memory that %s may still be reading",
                      word.read.isByKernel() ? "a kernel" : "an asynchronous copy"),
               operationOf(word.read.epoch()));
  });
}

void checkHostMayTouch(const Allocation& allocation, Access access) {
  if (!isActive(Check::DeviceMemoryOnHost)) return;
  const std::string problem = format("the host %s ", verbOf(access)) + allocation.description();
  if (allocation.variable)
    fail({Check::DeviceMemoryOnHost, problem, "use @MemcpyToSymbol and @MemcpyFromSymbol"});
  fail({Check::DeviceMemoryOnHost,
        problem,
        "work on a host array, and copy it with @Memcpy",
        {{allocation.allocatedAt, "allocated here"}}});
}

}  // namespace

Span watchedBounds;

void watch(Watch kind, Span span, const Operation& copy) {
  if (!isActive(kind == Watch::Unwritten ? Check::UninitialisedDeviceMemory
                                         : Check::MissingSynchronisation))
    return;
  const std::lock_guard lock(watchMutex);
  if (watchCount == kMaxWatches) {
    std::shift_left(watches, watches + watchCount, 1);
    --watchCount;
  }
  watches[watchCount++] = {span, kind, copy};
  watchedBounds.include(span);
}

void unwatch(Span span) {
  const std::lock_guard lock(watchMutex);
  dropWatches([&](const Watchpoint& watchpoint) { return watchpoint.overlaps(span); });
}

void checkHostAccess(Span span, Access access) {
  const Allocation* allocation = allocationAt(span.begin);
  const bool mayBeEarly = allocation && hostHasWorkToWaitFor();
  // What the device does to the memory is known only once it has done it.
  if (mayBeEarly && isPlain(access)) scheduler().catchUp();
  if (watchedBounds.holds(span.begin) && isPlain(access)) checkWatches(span, writes(access));
  if (!allocation) return;
  const auto action = [&] { return format("the host %s", verbOf(access)); };
  if (allocation->freed) failAfterFree(action(), *allocation);
  if (!allocation->hostMayTouch()) return checkHostMayTouch(*allocation, access);
  if (!allocation->holds(span)) {
    // Registered memory may be part of something larger.
    if (allocation->reserved.bytes != 0 && isActive(Check::OutOfBounds))
      failOutside(action(), span, *allocation);
    return;
  }
  notePagesTouched(*allocation, span, Toucher::Host);
  if (!isPlain(access)) {
    if (reads(access)) {
      hostWaitedForEverything();
      scheduler().notePolledFlag(span.begin);
    }
    return;
  }
  if (mayBeEarly) checkWaited(*allocation, span, writes(access));
  if (access == Access::Read && span.bytes == sizeof(void*)) noteCodeAddressesIn(*allocation, span);
}

}  // namespace hipcpu
