// The reports on what only machine code can run into.
#pragma once

#include <vector>

#include "backends/runtime/report/source_lines.h"
#include "backends/sim/isa/wavefront.h"

namespace hipsim {

/// The running instruction, and then the calls that led to it.
std::vector<hipcpu::Site> callStackOf(const Wavefront& wave);

[[noreturn]] void reportFault(const Wavefront& wave, Fault fault, const char* detail,
                              unsigned lane);

}  // namespace hipsim
