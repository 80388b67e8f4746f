#pragma once

#include <set>
#include <string>

#include "hipify/translate/file.h"

namespace hipify {

/// The row of an include that names one of CUDA's headers, or null.
const Mapping* cudaHeader(const File& file, const Include& include);

/// What the top of the file must gain.
struct Preamble {
  bool usesRuntime = false;  ///< Outside any `#if`.
  bool usesRuntimeAnywhere = false;
  bool hasEdits = false;
  std::set<std::string_view> settings;
  std::set<std::string_view> supplied;
  std::set<std::string> lines;

  void add(const File& file, const Fix& fix);
};

/// Renames the includes, and writes the preamble: the runtime header where nvcc would have included
/// it unasked, and the functions that the translation supplies.
Fix translateIncludes(const File& file, const Preamble& preamble);

}  // namespace hipify
