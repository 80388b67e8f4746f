// What a program timed with events. A timing counts only if it holds one kind of work: launches,
// copies to the device, or copies to the host.
#pragma once

#include "workshop/check/observation.h"

namespace hiplab {

double timedLaunches(const Observation& run);
double timedCopyBytes(const Observation& run);
/// The timings of launches that leave out each kernel's first.
double warmTimings(const Observation& run);
/// The kinds of work for which the program reported a bandwidth that its timings bear out.
double trueTimings(const Observation& run);

}  // namespace hiplab
