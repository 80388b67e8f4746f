// A GPU has its own code, so the host's address of a function or a virtual table is useless there.
// Here both sides have the same addresses, and only a value's origin tells them apart.
#pragma once

#include "backends/runtime/memory/allocation.h"

namespace hipcpu {

/// The code and constants of the loaded program or library that holds `address`.
Span imageAround(const void* address);

/// The host or a copy reads this span. Addresses that the device put there may come back to it.
void noteCodeAddressesIn(const Allocation& allocation, Span span);

/// For a kernel that has loaded a word from `where`, and found an address within its image.
void checkLoadedCodeAddress(const Allocation& allocation, Address where, Site site);
/// For a function pointer among the arguments of a launch.
void checkFunctionArgument(const char* kernel, Address function, Site site);

}  // namespace hipcpu
