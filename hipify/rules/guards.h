#pragma once

#include "hipify/translate/rule.h"

namespace hipify::rules {

/// A macro that CUDA defines as a number and HIP does not define at all.
struct GuardMacro {
  std::string_view name;
  std::int64_t value;         ///< On the GPU or toolkit that a translation stands in for.
  std::string_view hipMacro;  ///< Defined under HIP just where this one is under CUDA.
  bool onlyOnDevice = false;
};

struct GuardFamily {
  std::optional<GuardMacro> (*find)(std::string_view name);
  std::string_view subject;  ///< What the macros tell, for messages.
  std::string_view help;
};

/// Rewrites the `#if`s at `sites` so that HIP takes the branch that CUDA took, unless that branch
/// has something that HIP lacks; then, and wherever it cannot tell, warns.
Findings checkGuards(const File& file, Sites sites, const GuardFamily& family);

}  // namespace hipify::rules
