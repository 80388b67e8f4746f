#pragma once

#include "workshop/check/failure.h"
#include "workshop/course/exercise.h"

namespace hiplab {

/// What can be told without running anything: missing files, CUDA left in a port, and the
/// manifest's own rules. Comments and strings are ignored.
MaybeFailure checkSources(const Exercise& exercise, const Files& attempt);

}  // namespace hiplab
