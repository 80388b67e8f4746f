// The simulator's life in a process.
#pragma once

#include <string_view>

namespace hipsim {

/// All memory from `start` on, for a format that says itself where it ends.
std::string_view unbounded(const void* start);

/// Starts the runtime, unless it has started.
void start();

}  // namespace hipsim
