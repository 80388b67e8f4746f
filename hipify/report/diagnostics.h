#pragma once

#include <string>
#include <string_view>

#include "hipify/source/lines.h"
#include "hipify/translate/result.h"

namespace hipify {

std::string_view severityName(Severity severity);

/// A finding in the compiler's layout, so that editors can jump to it: place, cause and rule, the
/// source line with a caret, then the remedy.
std::string formatDiagnostic(std::string_view path, const Lines& lines, const Finding& finding,
                             bool colour);

/// A note in the same layout, which leads to a warning's place in the written translation.
std::string formatOutputPlace(std::string_view path, Position position, bool colour);

}  // namespace hipify
