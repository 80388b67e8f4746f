// The host's side of the services that ROCm's device libraries call: printing, and memory for the
// device heap. The device's side is the program's own code.
#pragma once

#include <string>

#include "backends/sim/isa/instruction.h"

namespace hipsim {

// What a kernel gets as hidden arguments. Each is made on first use.
u64 hostcallBuffer();
u64 deviceHeap();

/// Answers every request that is waiting.
void serveHostcalls();

/// The first line that kernels have written to standard error, where a failed `assert` goes just
/// before its trap. It is held back for the trap's report.
std::string assertionMessage();

}  // namespace hipsim
