// Replays two records side by side, and measures what the launches have changed.
#pragma once

#include <functional>

#include "workshop/compare/deviation.h"
#include "workshop/compare/pairing.h"

namespace hiplab::compare {

/// One pair of allocations, after launches have changed either.
struct Observation {
  Index allocation, otherAllocation;
  /// The first launch on each side that can have made the change. At least one is known.
  std::optional<Index> launch, otherLaunch;
  bool isOneLaunch;  ///< Otherwise several launches lay between two points of comparison.
  Index moment;      ///< How many launches the original has begun.
  Deviation deviation;
  /// An allocation of the original's that the host has filled otherwise than its partner.
  std::optional<Index> differingInput;
};

/// `observe` returns whether to go on. The result is the number of launches that were compared.
Size observeInLockstep(const Record& original, const Record& other, const Pairing& pairing,
                       const Judging& judging,
                       const std::function<bool(const Observation&)>& observe);

}  // namespace hiplab::compare
