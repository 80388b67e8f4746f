#pragma once

#include <string>

#include "hipify/translate/file.h"

namespace hipify {

/// What the parse reads in place of the toolkit's and the system's headers: light/*.h, and a
/// declaration for each further name of CUDA or HIP that the file or its own headers use.
std::string lightDeclarations(const File& file);

/// Whether the unit includes a header of libcu++ or names its scopes, which is then declared too.
bool usesLibcu(const Unit& unit);

}  // namespace hipify
