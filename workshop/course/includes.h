#pragma once

#include <string>

#include "support/files.h"

namespace hiplab {

/// The files that `text` includes in quotes, as paths from the exercise's folder.
Strings includedBy(const std::string& file, const std::string& text);

/// Whether a path in an exercise's folder is that of a header which all exercises share.
bool isHarnessHeader(const std::string& path);
/// The shared headers that `files` include, directly or not, and that are not among them.
Files harnessHeadersOf(const Files& files);

}  // namespace hiplab
