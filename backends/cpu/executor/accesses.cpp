#include "backends/cpu/executor/accesses.h"

#include <link.h>

#include <algorithm>

#include "backends/runtime/format.h"
#include "backends/runtime/observers/bounds.h"

namespace hipcpu {
namespace {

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

}  // namespace

void checkOtherMemory(FiberBlock& block, Span span, Access access, Site site) {
  if (const Allocation* allocation = allocationAt(span.begin))
    return checkAllocation(block, *allocation, span, access, site);
  static thread_local Span constants[4];
  static thread_local unsigned oldest;
  if (std::ranges::any_of(constants, [&](Span known) { return known.holds(span.begin); })) return;
  if (span.begin >= kNullRegion && (hasUntrackedMemory || !isActive(Check::HostMemoryInKernel)))
    return;
  const Segment segment = findCodeSegment(span.begin);
  if (segment.bytes == 0) {
    block.observer.reportSuspects();
    failUnknownMemory(span, access, site);
  }
  (segment.threadLocal ? block.threadLocals : constants[oldest++ % std::size(constants)]) = segment;
}

void checkMisaligned(Span span, Access access) {
  if (!profile().isNvidia() || !runningBlock || !isActive(Check::MisalignedAccess)) return;
  fail({Check::MisalignedAccess,
        format("the kernel %s %zu bytes at the misaligned address %#zx", verbOf(access), span.bytes,
               span.begin),
        "cast a pointer to a wider type only at a multiple of that type's size"});
}

}  // namespace hipcpu
