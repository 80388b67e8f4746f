#pragma once

#include "workshop/compare/lockstep.h"

namespace hiplab::compare {

/// "allocation 2 (4096 bytes, main.cu:30)", or "the variable total"
std::string describeAllocation(const Record& record, Index allocation);

struct Cause {
  std::string id, text;
};

/// What the pattern of a difference suggests. Both parts are empty if it suggests nothing.
Cause likelyCause(const Record& original, const Record& port, const Observation& observation,
                  const Tolerances& tolerances);

}  // namespace hiplab::compare
