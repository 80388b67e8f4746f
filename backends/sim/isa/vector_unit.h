// What all vector ALU instructions share: operands, modifiers, modes and the exec mask.
#pragma once

#include "backends/sim/isa/instruction.h"

namespace hipsim {

/// The function that runs an instruction whose operation is a function of one lane.
Execute vectorExecution(const Instruction& instruction);

/// The same for an instruction whose first source comes from another lane.
void executeDpp(Wavefront& wave, const Instruction& instruction);
bool isKnownDppControl(Target target, unsigned control);

}  // namespace hipsim
