// The simulator's life in a process.
#pragma once

#include <string_view>

namespace hipsim {

/// All memory from `start` on, for a format that says itself where it ends.
std::string_view unbounded(const void* start);

/// Starts the runtime, unless it has started. Without HIP_CPU_DEVICE, the GPU is the one that the
/// program's own device code is for, or failing that the one of `fatBinary`, which may be empty.
void start(std::string_view fatBinary);

}  // namespace hipsim
