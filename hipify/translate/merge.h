#pragma once

#include <vector>

#include "hipify/translate/file.h"

namespace hipify {

inline constexpr std::string_view kClashId = "edit-clash";

/// Applies the renames, and the fixes that the options allow, and reports the rest. The order of
/// `proposals` does not matter. Of two fixes that overlap, the wider is made and the other
/// reported.
Translation merge(const File& file, Fix renames, std::vector<Proposal> proposals);

}  // namespace hipify
