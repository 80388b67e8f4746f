// HIP_CPU_FAIL_CALL: makes one call report an error, to see whether the program notices.
#pragma once

#include "backends/cpu/include/hipcpu/api.h"
#include "backends/runtime/report/source_lines.h"
#include "support/json_writer.h"

namespace hipcpu {

/// Numbers a call that has done its work, and gives its result: an error if it is the chosen one.
/// The work stays done, so a program that ignores the error runs exactly as it would without it.
/// Only the first call from each chain of callers is numbered. The API's lock must be held.
hipError_t resultOfCall(const char* name, Site site, hipError_t result);

/// The program has asked for the last error, and is told `error`.
void noteErrorAskedFor(hipError_t error);

/// The numbered calls, for the run report.
hiplab::json::Array numberedCallsJson();

}  // namespace hipcpu
