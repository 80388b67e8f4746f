#pragma once

#include <string>

#include "backends/sim/isa/instruction.h"

namespace hipsim {

/// Decodes the instruction that starts at the low dword of `words`. Any bits give an instruction:
/// one that the simulator cannot run says what is `missing`, and stops when it is executed.
Instruction decode(Target target, u64 words);

/// The name, the operands with their signs, and a memory offset. Other modifiers are left out.
std::string disassemble(const Instruction& instruction);

}  // namespace hipsim
