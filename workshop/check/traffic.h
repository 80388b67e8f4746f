#pragma once

#include <string>
#include <string_view>

#include "support/text.h"

namespace hiplab {

class JsonObject;

/// Something that the CPU back end counts, and that less of is faster on a GPU.
struct Measure {
  std::string_view name;
  /// Follows a number: "bytes of global memory traffic".
  std::string_view unit;
  /// From the run report; under MPI, that of the first rank.
  double (*count)(const JsonObject& report);
};

/// Throws for an unknown name.
const Measure& findMeasure(const std::string& name);

}  // namespace hiplab
