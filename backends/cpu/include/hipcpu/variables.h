// What the driver rewrites device code and its variables into.
#pragma once

#include "old_compilers.h"

namespace hipcpu {

using Size = decltype(sizeof(0));

enum class Space { Device, Constant, Managed };

/// Tells the runtime that a global variable is device memory.
struct Symbol {
  Symbol(const volatile void* address, Size bytes, Space space, const char* name);
};

/// Marks a program whose kernels own memory that the runtime cannot see: a variable template.
struct UntrackedMemory {
  UntrackedMemory();
};

/// The instances of a variable template become known when the host first names them.
const void* noteSymbol(const void* address, Size bytes);

/// This worker's storage for one `__shared__` variable.
void* allocateShared(Size bytes, const char* name);
void* dynamicShared();

template <typename Array>
struct ElementOf;
template <typename T, Size N>
struct ElementOf<T[N]> {
  using Type = T;
};

/// Adds up a kernel's `__shared__` declarations before `main`, so that a launch can be refused.
template <typename Kernel>
inline Size staticSharedBytes = 0;
template <typename Kernel, typename Declaration>
inline const Size countShared = staticSharedBytes<Kernel> += sizeof(Declaration);

/// `printf`, `clock`, `malloc` and `free` as device code sees them.
[[gnu::format(printf, 1, 2)]] int devicePrintf(const char* pattern, ...);
long clockOfThisSide();
void* deviceMalloc(Size bytes);
void deviceFree(void* pointer);

/// Whether the caller is a kernel's thread.
bool onDevice();

[[noreturn]] void trap();

/// The driver counts each turn of a loop that may wait for another thread, which then gets to run.
enum class Turns : unsigned {};
#ifndef __HIP_CPU_DEVICE_CHECK__
[[gnu::tls_model("initial-exec")]] extern __thread Turns turnsLeft;
[[gnu::cold]] void afterManyTurns();
void countTurn();
[[gnu::always_inline]] inline void turn() {
#ifdef __HIP_CPU_CHECKS__
  countTurn();
#else
  turnsLeft = Turns{static_cast<unsigned>(turnsLeft) - 1};
  if (turnsLeft == Turns{0}) afterManyTurns();
#endif
}
#endif

/// Marks a branch, loop or call that holds wavefront operations. Lanes that took different paths
/// meet again where their chains of regions do, as they reconverge on a GPU.
struct Region {
  explicit Region(unsigned branch = 0);
  ~Region();
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;

  Region* parent;
  unsigned long long position;
  unsigned long long pathHash;
  unsigned depth;
  unsigned children = 0;
};

}  // namespace hipcpu
