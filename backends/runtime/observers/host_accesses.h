// The checks on what the host does to memory that a device uses too.
#pragma once

#include "backends/runtime/memory/allocation.h"
#include "backends/runtime/observers/access.h"
#include "backends/runtime/observers/history.h"

namespace hipcpu {

enum class Watch {
  Result,     ///< An asynchronous copy is to fill it.
  Unwritten,  ///< It was copied from device memory that nothing wrote.
};
/// Keeps an eye on host memory after a copy.
void watch(Watch kind, Span span, const Operation& copy);
void unwatch(Span span);
/// Holds all watched memory, and maybe more.
extern Span watchedBounds;

inline bool hostAccessNeedsCheck(Address address) {
  return arena.holds(address) || registeredBounds.holds(address) || watchedBounds.holds(address);
}
void checkHostAccess(Span span, Access access);

}  // namespace hipcpu
