#include "backends/runtime/observers/access.h"

#include <link.h>

#include <algorithm>

#include "backends/runtime/api/call.h"
#include "backends/runtime/format.h"
#include "backends/runtime/report/failure.h"

namespace hipcpu {
namespace {

// An index into a null array stays far below the first mapped page.
constexpr Address kNullRegion = 0x400000;
constexpr std::size_t kBesideVariable = 64;

const char* verb(Access access) { return writes(access) ? "writes" : "reads"; }

struct Segment : Span {
  bool threadLocal = false;
};

// Literals, constants and virtual tables are part of a GPU's code too, and thread-local storage
// holds the built-in variables.
Segment findCodeSegment(Address address) {
  // In a library loaded by dlopen, only this kind of access tells the loader where the storage is.
  [[gnu::tls_model("global-dynamic")]] static thread_local volatile bool announced;
  announced = !announced;
  Segment found{{address, 0}};
  dl_iterate_phdr(
      [](dl_phdr_info* module, std::size_t, void* data) {
        Segment& result = *static_cast<Segment*>(data);
        for (const auto* header = module->dlpi_phdr;
             header != module->dlpi_phdr + module->dlpi_phnum; ++header) {
          const bool threadLocal = header->p_type == PT_TLS && module->dlpi_tls_data;
          const bool constant = header->p_type == PT_GNU_RELRO ||
                                (header->p_type == PT_LOAD && (header->p_flags & PF_W) == 0);
          const Span span{
              threadLocal ? addressOf(module->dlpi_tls_data) : module->dlpi_addr + header->p_vaddr,
              header->p_memsz};
          if ((threadLocal || constant) && span.holds(result.begin)) {
            result = {span, threadLocal};
            return 1;
          }
        }
        return 0;
      },
      &found);
  return found;
}

[[noreturn]] void failOutside(const char* who, Span span, Access access,
                              const Allocation& allocation) {
  std::vector<Note> notes;
  if (allocation.allocatedAt) notes.push_back({allocation.allocatedAt, "allocated here"});
  fail({Check::OutOfBounds,
        format("%s %s %s %s", who, verb(access), positionOutside(span, allocation).c_str(),
               allocation.description().c_str()),
        "guard the index, as in if (i < n), and check that the allocation's size is in bytes",
        notes});
}

[[gnu::noinline]] void checkUnknownMemory(Worker& worker, Span span, Access access) {
  static thread_local Span constants[4];
  static thread_local unsigned oldest;
  if (std::ranges::any_of(constants, [&](Span known) { return known.holds(span.begin); })) return;
  if (span.begin >= kNullRegion && (hasUntrackedMemory || !isActive(Check::HostMemoryInKernel)))
    return;
  if (const Segment segment = findCodeSegment(span.begin); segment.bytes != 0) {
    if (segment.threadLocal) {
      worker.threadLocals = segment;
    } else {
      constants[oldest] = segment;
      oldest = (oldest + 1) % std::size(constants);
    }
    return;
  }
  worker.shared.reportUnwrittenRead();
  if (span.begin < kNullRegion) {
    fail({Check::NullPointer,
          format("the kernel %s through a null pointer (address %#zx)", verb(access), span.begin),
          "allocate the array with @Malloc before the launch, and check the result"});
  }
  if (arena.holds(span.begin)) {
    fail({Check::OutOfBounds,
          format("the kernel %s far outside any allocation (address %#zx)", verb(access),
                 span.begin),
          "check how the index is computed"});
  }
  for (const Allocation* allocation : liveAllocations()) {
    if (allocation->reserved.bytes == 0 &&
        span.begin - allocation->end() < std::min(kBesideVariable, allocation->bytes)) {
      failOutside("the kernel", span, access, *allocation);
    }
  }
  fail({Check::HostMemoryInKernel,
        format("the kernel %s host memory (address %#zx)", verb(access), span.begin),
        "pass a pointer from @Malloc, and copy the data there with @Memcpy"});
}

[[gnu::noinline]] void explainKernelAccess(Worker& worker, Span span, Access access,
                                           const Allocation& allocation) {
  const int device = worker.launch->device;
  if (allocation.freed) failAfterFree(format("the kernel %s", verb(access)), allocation);
  if (!allocation.holds(span) && isActive(Check::OutOfBounds)) {
    worker.shared.reportUnwrittenRead();
    failOutside("the kernel", span, access, allocation);
  }
  if (allocation.device != device && allocation.kind == MemoryKind::Device &&
      !allocation.variable && !peerAccess(device, allocation.device) &&
      isActive(Check::WrongDevice)) {
    fail({Check::WrongDevice,
          format("a kernel on device %d %s memory of device %d", device, verb(access),
                 allocation.device),
          "call @SetDevice before the launch, or @DeviceEnablePeerAccess",
          {{allocation.allocatedAt, "allocated here"}}});
  }
}

[[gnu::noinline]] void checkWritten(Span span, const Allocation& allocation) {
  if (!allocation.isUnwritten(span) || !isActive(Check::UninitialisedDeviceMemory)) return;
  fail({Check::UninitialisedDeviceMemory,
        format("the kernel reads offset %zu of %s, which nothing has written",
               span.begin - allocation.begin, allocation.description().c_str()),
        "fill it first with @Memcpy or @Memset, and check that their sizes are in bytes",
        {{allocation.allocatedAt, "allocated here"}}});
}

void count(Worker& worker, Span span, Access access, Site site, bool shared) {
  if (!isAtomic(access)) {
    worker.counter->record(site, worker.current, span, writes(access), shared);
  } else if (writes(access)) {
    ++worker.counter->counts.atomics;
  }
}

}  // namespace

void failAfterFree(const std::string& action, const Allocation& allocation) {
  fail({Check::UseAfterFree,
        format("%s %s after it was freed", action.c_str(), allocation.description().c_str()),
        "free it after its last use",
        {{allocation.freedAt, "freed here"}, {allocation.allocatedAt, "allocated here"}}});
}

void checkMisaligned(Span span, Access access) {
  if (!profile().isNvidia() || !runningWorker || !isActive(Check::MisalignedAccess)) return;
  fail({Check::MisalignedAccess,
        format("the kernel %s %zu bytes at the misaligned address %#zx", verb(access), span.bytes,
               span.begin),
        "cast a pointer to a wider type only at a multiple of that type's size"});
}

void checkKernelAccess(Worker& worker, Span span, Access access, Site site) {
  if (worker.shared.holds(span.begin)) {
    worker.shared.check(span, access, site);
    if (worker.counter) count(worker, span, access, site, true);
    return;
  }
  const Launch& launch = *worker.launch;
  const Allocation* allocation = allocationAt(span.begin);
  if (!allocation) {
    checkUnknownMemory(worker, span, access);
    return;
  }
  if (!allocation->holds(span) || !allocation->shadow || allocation->device != launch.device)
      [[unlikely]] {
    explainKernelAccess(worker, span, access, *allocation);
    if (!allocation->holds(span) || !allocation->shadow) return;
  }
  if (reads(access)) {
    if (allocation->poisoned && isPoisoned(span.begin)) checkWritten(span, *allocation);
    if (launch.operation.mayRace && !isAtomic(access))
      checkOrdered(launch.operation, *allocation, span);
  }
  if (writes(access)) allocation->markWritten(span, launch.operation.epoch);
  if (worker.counter && allocation->kind != MemoryKind::Constant)
    count(worker, span, access, site, false);
}

void checkHostAccess(Span span, Access access) {
  if (watchedBounds.holds(span.begin) && !isAtomic(access)) checkWatches(span, writes(access));
  const Allocation* allocation = allocationAt(span.begin);
  if (!allocation) return;
  if (allocation->freed) failAfterFree(format("the host %s", verb(access)), *allocation);
  if (!allocation->hostMayTouch()) {
    if (!isActive(Check::DeviceMemoryOnHost)) return;
    if (allocation->variable) {
      fail({Check::DeviceMemoryOnHost,
            format("the host %s %s", verb(access), allocation->description().c_str()),
            "use @MemcpyToSymbol and @MemcpyFromSymbol"});
    }
    fail({Check::DeviceMemoryOnHost,
          format("the host %s %s", verb(access), allocation->description().c_str()),
          "work on a host array, and copy it with @Memcpy",
          {{allocation->allocatedAt, "allocated here"}}});
  }
  if (!allocation->holds(span)) {
    // Registered memory may be part of something larger.
    if (allocation->reserved.bytes != 0 && isActive(Check::OutOfBounds))
      failOutside("the host", span, access, *allocation);
  } else if (allocation->shadow && !isAtomic(access)) {
    checkHostWaited(*allocation, span, writes(access));
  }
}

}  // namespace hipcpu
