#pragma once

#include "workshop/check/observation.h"

namespace hiplab {

/// For the checker `output`: the numbers that a run printed, and that its kernels stored.
Strings printedFromKernels(const Observation& run);
/// Fails if none of the attempt's kernels stored one of these `numbers`.
MaybeFailure printedByHost(const Observation& attempt, const Strings& numbers);

}  // namespace hiplab
