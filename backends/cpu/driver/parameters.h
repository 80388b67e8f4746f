// The parameters of a function or a template, as far as tokens can tell.
#pragma once

#include <vector>

#include "backends/cpu/driver/unit.h"

namespace hipcc_cpu {

struct Parameter {
  Range tokens;  ///< Without a default.
  Index name = kNoToken;
  bool isPack = false;
  bool isReference = false;
  bool hasDefault = false;
};

/// `list` lies between the brackets.
std::vector<Parameter> parametersIn(const hipify::Tokens& tokens, Range list);

/// What lies between `template <` and `>` in front of a declaration, if it has that.
std::optional<Range> templateListOf(const hipify::Tokens& tokens, Range declaration);

}  // namespace hipcc_cpu
