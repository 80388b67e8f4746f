// Addresses and ranges of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

#include "support/poison.h"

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

/// A hash of the span's bytes, to tell whether they have changed.
std::uint64_t fingerprintOf(Span span);

using hiplab::kPoison;
void poison(Span span);
inline bool isPoisoned(Address word) {
  return std::memcmp(pointerTo(word & ~Address{3}), &kPoison, sizeof kPoison) == 0;
}

}  // namespace hipcpu
