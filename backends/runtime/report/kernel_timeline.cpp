#include "backends/runtime/report/kernel_timeline.h"

#include <algorithm>

namespace hipcpu {

KernelTimeline::Time KernelTimeline::place(Time ready) {
  return std::max(ready, hostFreeAt_[std::this_thread::get_id()]);
}

KernelTimeline::Time KernelTimeline::placeKernel(Time ready, int device, std::uint64_t threads) {
  Time& freeAt = deviceFreeAt_[device];
  return freeAt = std::max(place(ready), freeAt) + threads;
}

void KernelTimeline::hostWaitsUntil(Time time) {
  hostFreeAt_[std::this_thread::get_id()] = place(time);
}

KernelTimeline::Time KernelTimeline::end() const {
  Time end = 0;
  for (const auto& [device, freeAt] : deviceFreeAt_) end = std::max(end, freeAt);
  return end;
}

}  // namespace hipcpu
