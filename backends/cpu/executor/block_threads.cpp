#include "backends/cpu/executor/block_threads.h"

#include <bit>

#include "backends/runtime/bits.h"

namespace hipcpu {
namespace {

std::uint64_t pathOf(const Thread& thread) { return thread.region ? thread.region->pathHash : 0; }

// Whether `a` is behind `b` in the program. Lanes inside a region are behind those that left it.
bool isBehind(const Thread& a, const Thread& b) {
  if (pathOf(a) == pathOf(b)) return a.site < b.site;
  const auto depth = [](const Region* region) { return region ? region->depth : 0; };
  const Region* x = a.region;
  const Region* y = b.region;
  bool behind = depth(x) > depth(y);
  while (depth(x) > depth(y)) x = x->parent;
  while (depth(y) > depth(x)) y = y->parent;
  for (; x && y; x = x->parent, y = y->parent) {
    if (x->position != y->position) behind = x->position < y->position;
  }
  return behind;
}

template <typename Predicate>
Lanes lanesWhere(Lanes among, const Thread* lanes, Predicate predicate) {
  Lanes found = 0;
  for (; among != 0; among = withoutLowestBit(among)) {
    const int lane = std::countr_zero(among);
    found |= Lanes{predicate(lanes[lane])} << lane;
  }
  return found;
}

}  // namespace

Lanes nextActiveMask(const Wavefront& wavefront, const Thread* lanes) {
  const Lanes live = wavefront.atCollective | wavefront.atBarrier | wavefront.inLoop;
  const Lanes converged = lanesWhere(wavefront.atCollective, lanes,
                                     [](const Thread& lane) { return lane.mask == kConverged; });
  Lanes incomplete = 0;
  for (Lanes rest = wavefront.atCollective & ~converged; rest != 0;) {
    const Lanes mask = lanes[std::countr_zero(rest)].mask;
    const Lanes group =
        lanesWhere(rest, lanes, [&](const Thread& lane) { return lane.mask == mask; });
    if ((mask & live & ~group) == 0) return group;
    if (incomplete == 0) incomplete = group;
    rest &= ~group;
  }
  if (wavefront.inLoop != 0) return 0;
  if (converged == 0) return incomplete;

  const Thread* hindmost = &lanes[std::countr_zero(converged)];
  const auto together = [&](const Thread& lane) {
    return lane.site == hindmost->site && pathOf(lane) == pathOf(*hindmost);
  };
  if (lanesWhere(converged, lanes, together) == converged) return converged;
  for (Lanes rest = converged; rest != 0; rest = withoutLowestBit(rest)) {
    if (isBehind(lanes[std::countr_zero(rest)], *hindmost))
      hindmost = &lanes[std::countr_zero(rest)];
  }
  return lanesWhere(converged, lanes, together);
}

}  // namespace hipcpu
