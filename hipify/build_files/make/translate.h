#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "hipify/build_files/build_file.h"
#include "hipify/build_files/sources.h"

namespace hipify::make {

/// Opens the input that an `include` names, or returns null. `path` is absolute, or starts with
/// `*` where its start is not known.
using OpenInclude = std::function<BuildFile*(const std::string& path, std::string_view nearFolder)>;

/// Translates Makefiles together with the files that they include. `configured` has, for each
/// folder with a configure.ac, the assignments that it gives the Makefiles below it.
void translate(const std::vector<BuildFile*>& files, const OpenInclude& open, Sources& sources,
               const std::map<std::string, std::string>& configured);

}  // namespace hipify::make
