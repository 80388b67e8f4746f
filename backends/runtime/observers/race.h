// What the checks for races in shared and in global memory have in common.
#pragma once

#include <algorithm>

#include "backends/runtime/memory/span.h"

namespace hipcpu {

/// An executor tells of a store before it happens. Whether a racing store is harmless, because it
/// leaves the value as it was, therefore shows only afterwards.
class StoreWatch {
 public:
  explicit StoreWatch(Span span) : span_{span.begin, std::min(span.bytes, sizeof before_)} {
    std::memcpy(before_, pointerTo(span_.begin), span_.bytes);
  }
  [[nodiscard]] bool sawChange() const {
    return std::memcmp(before_, pointerTo(span_.begin), span_.bytes) != 0;
  }

 private:
  Span span_;
  char before_[64];
};

inline constexpr const char* kLostUpdateFix =
    "each thread reads, changes and writes back the value, so updates get lost: use an atomic, "
    "such as atomicAdd, or a reduction";

}  // namespace hipcpu
