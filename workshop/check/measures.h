#pragma once

#include <string>
#include <string_view>

#include "workshop/check/observation.h"

namespace hiplab {

/// Something that the CPU back end or the simulator counts.
struct Measure {
  std::string_view name;
  /// Follows a number: "bytes of global memory traffic".
  std::string_view unit;
  double (*count)(const Observation& run);
  /// The one of the two that counts it, if the other cannot.
  enum class Counter { kEither, kCpu, kSimulator } counter = Counter::kEither;
};

/// Throws for an unknown name.
const Measure& findMeasure(const std::string& name);
Strings measureNames();

}  // namespace hiplab
