#pragma once

#include <span>

#include "hipify/cli/settings.h"

namespace hipify {

/// Throws `Failure`, before anything is written, if an output would overwrite a source or another
/// output.
void refuseClashingOutputs(const Settings& settings, std::span<const Input> inputs);

}  // namespace hipify
