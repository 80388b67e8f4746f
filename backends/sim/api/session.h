// The simulator's life in a process.
#pragma once

namespace hipsim {

/// Starts the runtime, unless it has started.
void start();

}  // namespace hipsim
