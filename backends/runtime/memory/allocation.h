// Device, managed and pinned memory: one reserved range of addresses, with gaps between
// allocations, so that an address alone says what it belongs to.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "backends/runtime/memory/stamp.h"
#include "backends/runtime/report/source_lines.h"

namespace hipcpu {

struct MemoryPool;

enum class MemoryKind { Device, Constant, Managed, Pinned };

/// Shadow memory is four times the size of what it describes, so it covers only this much.
inline constexpr std::size_t kLargestShadowed = std::size_t{128} << 20;

struct Allocation : Span {
  MemoryKind kind = MemoryKind::Device;
  int device = 0;
  Site allocatedAt = nullptr;
  Site freedAt = nullptr;
  bool freed = false;
  bool poisoned = false;
  bool freeIsQueued = false;
  bool heldByGraph = false;
  bool isDormant = false;          ///< A graph's, between a free and the next launch.
  unsigned hostFlags = 0;          ///< What pinned memory was asked for with.
  const char* variable = nullptr;  ///< The name of a `__device__` variable.
  MemoryPool* pool = nullptr;      ///< Of a stream-ordered allocation.
  ShadowWord* shadow = nullptr;    ///< Only with checks.
  Span shadowed;
  Span reserved;  ///< Empty for a variable or registered host memory.

  [[nodiscard]] bool hostMayTouch() const { return kind >= MemoryKind::Managed; }
  [[nodiscard]] ShadowWord& shadowAt(Address address) const {
    return shadow[address / 4 - begin / 4];
  }
  /// Calls `visit(shadowWord, bytes)` for each word of `span` that has a shadow.
  template <typename Visit>
  void forEachWord(Span span, Visit visit) const {
    const Address end = std::min(span.end(), shadowed.end());
    for (Address word = span.begin & ~Address{3}; word < end; word += 4)
      visit(shadowAt(word), bytesOfWord(word, span));
  }
  /// Whether nothing wrote any part of `span`. Padding makes partly written values normal.
  [[nodiscard]] bool isUnwritten(Span span) const;
  /// Makes the contents undefined again.
  void forgetContents();
  [[nodiscard]] const char* kindName() const;
  /// "a 4000-byte device allocation"
  [[nodiscard]] std::string description() const;
};

inline constexpr unsigned kGranuleBits = 16;
extern Span arena;
extern Allocation** granuleOwners;
/// Holds every `__device__` variable and all registered host memory, and maybe more.
extern Span registeredBounds;

Allocation* registeredAt(Address address);

/// The allocation at or beside an address, freed or not; null for ordinary host memory.
inline Allocation* allocationAt(Address address) {
  if (arena.holds(address)) return granuleOwners[(address - arena.begin) >> kGranuleBits];
  return registeredBounds.holds(address) ? registeredAt(address) : nullptr;
}

/// The allocation that holds `pointer` and has not been freed, if there is one.
inline Allocation* liveAt(const void* pointer) {
  Allocation* allocation = allocationAt(addressOf(pointer));
  return allocation && !allocation->freed && allocation->holds(addressOf(pointer)) ? allocation
                                                                                   : nullptr;
}

/// Null when memory has run out.
Allocation* allocate(std::size_t bytes, MemoryKind kind, int device, Site site);
/// Makes a variable or a range of host memory known to the device.
Allocation& registerRange(Span span, MemoryKind kind, const char* variable, Site site);
void release(Allocation& allocation, Site site);

/// In a program that hipcc built, the host names a variable by the address of a stand-in.
void registerStandIn(const void* symbol, Allocation& variable);
/// Null unless `symbol` is a variable, or the stand-in of one.
Allocation* variableAt(const void* symbol);

std::vector<Allocation*> liveAllocations();
/// No allocation is released during the visits.
void forEachAllocation(const std::function<void(const Allocation&)>& visit);
std::size_t freeBytes(int device);

/// Set when kernels own memory that the runtime cannot see.
extern bool hasUntrackedMemory;

}  // namespace hipcpu
