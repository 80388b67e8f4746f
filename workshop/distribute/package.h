#pragma once

#include <vector>

#include "workshop/check/trial.h"

namespace hiplab {

struct PackagePlan {
  std::vector<const Exercise*> exercises;
  /// How many of each exercise's hints stay.
  std::size_t hints = 1;
  /// For running the solutions.
  CheckSettings settings;
  unsigned jobs = 1;
};

/// Fills `folder` with a copy of this installation that has the plan's exercises, and none of their
/// solutions. Returns warnings: what still gives an answer away, and what cannot be judged.
Strings writePackage(const PackagePlan& plan, const std::string& folder);

}  // namespace hiplab
