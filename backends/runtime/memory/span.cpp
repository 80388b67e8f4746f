#include "backends/runtime/memory/span.h"

#include <algorithm>

#include "backends/runtime/format.h"

namespace hipcpu {

void Span::include(Span other) {
  if (bytes == 0) *this = other;
  const Address first = std::min(begin, other.begin);
  *this = {first, std::max(end(), other.end()) - first};
}

std::string positionOutside(Span access, Span object) {
  const auto offset = static_cast<std::ptrdiff_t>(access.begin - object.begin);
  return format("%zu byte%s at offset %td, %s", access.bytes, access.bytes == 1 ? "" : "s", offset,
                offset < 0 ? "before the start of" : "past the end of");
}

std::uint64_t fingerprintOf(Span span) {
  std::uint64_t hash = span.bytes;
  const auto mix = [&](Address at, std::size_t bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, pointerTo(at), bytes);
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  };
  Address at = span.begin;
  for (; at + 8 <= span.end(); at += 8) mix(at, 8);
  mix(at, span.end() - at);
  return hash;
}

void poison(Span span) {
  std::fill_n(reinterpret_cast<std::uint32_t*>(pointerTo(span.begin)), (span.bytes + 3) / 4,
              kPoison);
}

}  // namespace hipcpu
