#pragma once

#include <string>
#include <string_view>

#include "workshop/check/observation.h"

namespace hiplab {

/// Something that the CPU back end counts.
struct Measure {
  std::string_view name;
  /// Follows a number: "bytes of global memory traffic".
  std::string_view unit;
  double (*count)(const Observation& run);
};

/// Throws for an unknown name.
const Measure& findMeasure(const std::string& name);
Strings measureNames();

}  // namespace hiplab
