#pragma once

#include <cstddef>
#include <cstdint>

namespace hipcpu {

constexpr std::size_t roundUp(std::size_t value, std::size_t step) {
  return (value + step - 1) / step * step;
}

/// A set of a wavefront's lanes, a bit for each.
using Lanes = unsigned long long;
constexpr Lanes lanesBelow(unsigned count) {
  return count >= 64 ? ~Lanes{0} : (Lanes{1} << count) - 1;
}

constexpr bool hasBit(std::uint64_t bits, unsigned index) { return ((bits >> index) & 1) != 0; }
constexpr std::uint64_t withoutLowestBit(std::uint64_t bits) { return bits & (bits - 1); }

}  // namespace hipcpu
