// A memory pool, from which streams allocate. Its memory is ordinary; the pool keeps the accounts.
#pragma once

#include <algorithm>
#include <cstdint>

#include "backends/runtime/settings.h"

namespace hipcpu {

struct MemoryPool {
  /// A level in bytes, and the highest that it has been.
  struct Gauge {
    std::uint64_t current = 0, high = 0;

    void set(std::uint64_t bytes) {
      current = bytes;
      high = std::max(high, bytes);
    }
  };

  void take(std::size_t bytes) {
    used.set(used.current + bytes);
    reserved.set(std::max(reserved.current, used.current));
  }
  void giveBack(std::size_t bytes) { used.set(used.current - bytes); }
  void trimTo(std::uint64_t bytes) {
    reserved.set(std::max(used.current, std::min(reserved.current, bytes)));
  }

  int device = 0;
  bool alive = true;
  Gauge used, reserved;
  std::uint64_t releaseThreshold = 0;
  int reusePolicies[3] = {1, 1, 1};
  bool isOpenTo[kMaxDevices] = {};
};

}  // namespace hipcpu
