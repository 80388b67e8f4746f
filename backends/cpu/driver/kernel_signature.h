// A kernel's declaration, taken apart.
#pragma once

#include "backends/cpu/driver/parameters.h"

namespace hipcc_cpu {

struct KernelSignature {
  KernelSignature(const Unit& unit, const Function& kernel);

  Range declaration;  ///< From its first token up to its body or semicolon.
  Range name;         ///< With a specialisation's arguments, and without a namespace.
  Range parameterList;
  Range launchBounds;  ///< With its parentheses.
  std::optional<Range> templateList;
  std::vector<Parameter> parameters;
};

}  // namespace hipcc_cpu
