#pragma once

#include <vector>

#include "hipify/build_files/build_files.h"
#include "hipify/cli/settings.h"

namespace hipify {

/// Translates the build files among the inputs, and gives each input that proves to be one that
/// kind. Adds an input for each file that the translation adds. Drops the other files unless they
/// are to be copied.
TranslatedBuild translateBuildInputs(const Settings& settings, std::vector<Input>& inputs);

}  // namespace hipify
