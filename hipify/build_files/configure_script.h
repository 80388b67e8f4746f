#pragma once

#include <string>

#include "hipify/build_files/build_file.h"

namespace hipify {

/// Translates a configure.ac, or a file of its macros. Returns the variables in which it finds
/// nvcc, as assignments for make.
std::string translateConfigureScript(BuildFile& file);

}  // namespace hipify
