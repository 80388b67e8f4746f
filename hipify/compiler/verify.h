#pragma once

#include <string>
#include <vector>

#include "hipify/compiler/overlay.h"

namespace hipify {

/// A compiler's error, at the place in the CUDA source that it comes from.
struct CompileError {
  std::string realPath;
  Finding finding;
};

/// Compiles the translation of one source, with those of its own headers, for each target.
std::vector<CompileError> verify(const std::string& realPath, const Overlay& overlay,
                                 std::vector<std::string> command, std::vector<std::string> flags,
                                 const std::vector<std::string>& targets);

}  // namespace hipify
