#pragma once

#include "workshop/check/observation.h"

namespace hiplab {

/// For the checker `output`: fails if the attempt prints a number that none of its kernels stored,
/// although the solution's did. Both have printed the same.
MaybeFailure printedByHost(const Observation& attempt, const Observation& solution);

}  // namespace hiplab
