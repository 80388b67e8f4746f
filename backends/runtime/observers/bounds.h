// Reports on accesses that miss their allocation, whoever makes them.
#pragma once

#include <string>

#include "backends/runtime/memory/allocation.h"
#include "backends/runtime/observers/access.h"

namespace hipcpu {

/// An index into a null array stays far below the first mapped page.
inline constexpr Address kNullRegion = 0x400000;

/// `action` is the sentence's start: "the kernel reads".
[[noreturn]] void failAfterFree(const std::string& action, const Allocation& allocation,
                                Site site = nullptr);
[[noreturn]] void failOutside(const std::string& action, Span span, const Allocation& allocation,
                              Site site = nullptr);
/// For a kernel's access to an address that belongs to no allocation.
[[noreturn]] void failUnknownMemory(Span span, Access access, Site site);
/// Stops unless work on `device` may touch the allocation.
void checkDeviceOf(const Allocation& allocation, int device, Access access, Site site);
/// Stops if nothing has written `span`.
void checkWritten(const std::string& action, Span span, const Allocation& allocation, Site site);

}  // namespace hipcpu
