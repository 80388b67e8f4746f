// Device, managed and pinned memory: one reserved range of addresses, with gaps between
// allocations, so that an address alone says what it belongs to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "backends/runtime/report/source_lines.h"

namespace hipcpu {

using Address = std::uintptr_t;
inline Address addressOf(const volatile void* pointer) {
  return reinterpret_cast<Address>(pointer);
}
// NOLINTNEXTLINE(performance-no-int-to-ptr): the checks work on addresses.
inline char* pointerTo(Address address) { return reinterpret_cast<char*>(address); }

struct Span {
  Address begin = 0;
  std::size_t bytes = 0;

  [[nodiscard]] Address end() const { return begin + bytes; }
  [[nodiscard]] bool holds(Address address) const { return address - begin < bytes; }
  [[nodiscard]] bool holds(Span part) const {
    return part.begin - begin <= bytes && part.bytes <= end() - part.begin;
  }
  [[nodiscard]] bool overlaps(Span other) const { return holds(other.begin) || other.holds(begin); }
  /// Grows to the smallest span that also holds `other`.
  void include(Span other);
};

/// Says where an access lies that `object` does not hold: "4 bytes past the end of".
std::string positionOutside(Span access, Span object);

/// Fills memory that nothing has written. It is a NaN as a float and as a double.
inline constexpr std::uint32_t kPoison = 0xfff5a5e7;
void poison(Span span);
inline bool isPoisoned(Address word) {
  return std::memcmp(pointerTo(word & ~Address{3}), &kPoison, sizeof kPoison) == 0;
}

/// Numbers the launches, copies and fills. Shadow memory holds that of each word's last writer.
using Epoch = std::uint16_t;
inline constexpr Epoch kNeverWritten = 0;
inline constexpr Epoch kCompleted = 1;  ///< Of any operation that is known to have finished.

enum class MemoryKind { Device, Constant, Managed, Pinned };

struct Allocation : Span {
  MemoryKind kind = MemoryKind::Device;
  int device = 0;
  Site allocatedAt = nullptr;
  Site freedAt = nullptr;
  bool freed = false;
  bool poisoned = false;
  const char* variable = nullptr;  ///< The name of a `__device__` variable.
  Epoch* shadow = nullptr;         ///< One for each 4 bytes; only with checks.
  Span reserved;                   ///< Empty for a variable or registered host memory.

  [[nodiscard]] bool hostMayTouch() const { return kind >= MemoryKind::Managed; }
  [[nodiscard]] Epoch& lastWriteAt(Address address) const {
    return shadow[address / 4 - begin / 4];
  }
  [[nodiscard]] bool isUnwritten(Address address) const {
    return poisoned && isPoisoned(address) && lastWriteAt(address) == kNeverWritten;
  }
  /// Whether nothing wrote any part of `span`. Padding makes partly written values normal.
  [[nodiscard]] bool isUnwritten(Span span) const;
  void markWritten(Span span, Epoch epoch) const {
    Epoch* const last = &lastWriteAt(span.end() - 1);
    for (Epoch* word = &lastWriteAt(span.begin); word <= last; ++word) *word = epoch;
  }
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

/// Null when memory has run out.
Allocation* allocate(std::size_t bytes, MemoryKind kind, int device, Site site);
/// Makes a variable or a range of host memory known to the device.
Allocation& registerRange(Span span, MemoryKind kind, const char* variable, Site site);
void release(Allocation& allocation, Site site);

std::vector<Allocation*> liveAllocations();
std::size_t freeBytes(int device);

/// Set when kernels own memory that the runtime cannot see.
extern bool hasUntrackedMemory;

}  // namespace hipcpu
