#pragma once

#include <string_view>

#include "backends/sim/isa/instruction.h"

namespace hipsim {

/// Empty if the target has no such instruction.
std::string_view opcodeName(Target target, Encoding encoding, unsigned opcode);

}  // namespace hipsim
