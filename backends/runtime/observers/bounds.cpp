#include "backends/runtime/observers/bounds.h"

#include <algorithm>

#include "backends/runtime/devices.h"
#include "backends/runtime/format.h"
#include "backends/runtime/memory/pool.h"
#include "backends/runtime/report/failure.h"

namespace hipcpu {
namespace {

constexpr std::size_t kBesideVariable = 64;

std::vector<Note> originOf(const Allocation& allocation) {
  if (!allocation.allocatedAt) return {};
  return {{allocation.allocatedAt, "allocated here"}};
}

}  // namespace

void failAfterFree(const std::string& action, const Allocation& allocation, Site site) {
  fail({Check::UseAfterFree,
        format("%s %s after it was freed", action.c_str(), allocation.description().c_str()),
        "free it after its last use",
        {{allocation.freedAt, "freed here"}, {allocation.allocatedAt, "allocated here"}},
        site});
}

void failOutside(const std::string& action, Span span, const Allocation& allocation, Site site) {
  fail({Check::OutOfBounds,
        action + ' ' + positionOutside(span, allocation) + ' ' + allocation.description(),
        "guard the index, as in if (i < n), and check that the allocation's size is in bytes",
        originOf(allocation), site});
}

void failUnknownMemory(Span span, Access access, Site site) {
  const std::string action = format("the kernel %s", verbOf(access));
  if (span.begin < kNullRegion) {
    fail({Check::NullPointer,
          format("%s through a null pointer (address %#zx)", action.c_str(), span.begin),
          "allocate the array with @Malloc before the launch, and check the result",
          {},
          site});
  }
  if (arena.holds(span.begin)) {
    fail({Check::OutOfBounds,
          format("%s far outside any allocation (address %#zx)", action.c_str(), span.begin),
          "check how the index is computed",
          {},
          site});
  }
  for (const Allocation* allocation : liveAllocations()) {
    if (allocation->reserved.bytes == 0 &&
        span.begin - allocation->end() < std::min(kBesideVariable, allocation->bytes)) {
      failOutside(action, span, *allocation, site);
    }
  }
  fail({Check::HostMemoryInKernel,
        format("%s host memory (address %#zx)", action.c_str(), span.begin),
        "pass a pointer from @Malloc, and copy the data there with @Memcpy; pass a host variable "
        "by value, not by reference",
        {},
        site});
}

void checkDeviceOf(const Allocation& allocation, int device, Access access, Site site) {
  if (allocation.device == device || allocation.kind != MemoryKind::Device || allocation.variable ||
      peerAccess(device, allocation.device) ||
      (allocation.pool && allocation.pool->isOpenTo[device]) || !isActive(Check::WrongDevice))
    return;
  fail({Check::WrongDevice,
        format("a kernel on device %d %s memory of device %d", device, verbOf(access),
               allocation.device),
        "call @SetDevice before the launch, or @DeviceEnablePeerAccess", originOf(allocation),
        site});
}

void checkWritten(const std::string& action, Span span, const Allocation& allocation, Site site) {
  if (!allocation.isUnwritten(span) || !isActive(Check::UninitialisedDeviceMemory)) return;
  fail({Check::UninitialisedDeviceMemory,
        format("%s offset %zu of %s, which nothing has written", action.c_str(),
               span.begin - allocation.begin, allocation.description().c_str()),
        "fill it first with @Memcpy or @Memset, and check that their sizes are in bytes",
        originOf(allocation), site});
}

}  // namespace hipcpu
