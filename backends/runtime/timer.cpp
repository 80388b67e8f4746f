#include "backends/runtime/timer.h"

#include <ctime>

namespace hipcpu {

std::uint64_t now() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const std::uint64_t nanoseconds = time.tv_sec * 1'000'000'000ULL + time.tv_nsec;
  static const std::uint64_t start = nanoseconds;
  return nanoseconds - start;
}

}  // namespace hipcpu
