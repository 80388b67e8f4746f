// The ranges and marks that a program sets with ROCTX or NVTX.
#pragma once

#include <cstdint>

#include "support/json_writer.h"

namespace hipcpu {

/// For the run report, in the order in which they started.
hiplab::json::Array markersJson();
/// How many the report has no room for.
std::uint64_t markersDropped();

}  // namespace hipcpu
