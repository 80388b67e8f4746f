#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "hipify/build_files/build_file.h"
#include "hipify/build_files/sources.h"

namespace hipify::cmake {

/// Translates a project's CMake files together. They share the code of hip_support.cmake, and the
/// result has each new file that holds it, by its path. Where `mayAdd` refuses that path, the code
/// goes into the file that needs it.
std::map<std::string, std::string> translate(const std::vector<BuildFile*>& files, Sources& sources,
                                             const std::function<bool(const std::string&)>& mayAdd);

}  // namespace hipify::cmake
