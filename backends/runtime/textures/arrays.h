#pragma once

#include "backends/cpu/include/hipcpu/api.h"

namespace hipcpu {

/// Turns each side that is an array into a pitched pointer, with its position and the width of
/// the copy in bytes. It leaves a copy between pointers alone.
hipError_t resolveArrays(hipMemcpy3DParms& copy);

}  // namespace hipcpu
