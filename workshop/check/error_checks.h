#pragma once

#include "workshop/check/trial.h"

namespace hiplab {

/// `"checked_calls": true`: makes each call of the runtime report an error in turn, on the CPU back
/// end, and lists those after which the program goes on as if nothing had happened.
MaybeFailure checkErrorChecks(const Trial& trial);

}  // namespace hiplab
