#include "backends/runtime/report/copy_timeline.h"

#include <algorithm>

namespace hipcpu {

CopyTimeline::Time CopyTimeline::place(Time ready) const { return std::max(ready, hostFreeAt_); }

CopyTimeline::Time CopyTimeline::placeCopy(Time ready, int device, Engine engine,
                                           std::uint64_t bytes, bool blocks) {
  Time& freeAt = engineFreeAt_[{device, engine}];
  freeAt = std::max(place(ready), freeAt) + bytes;
  end_ = std::max(end_, freeAt);
  if (blocks) hostWaitsUntil(freeAt);
  return freeAt;
}

void CopyTimeline::hostWaitsUntil(Time time) { hostFreeAt_ = std::max(hostFreeAt_, time); }

}  // namespace hipcpu
