#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/text.h"

namespace hiplab {
struct Backend;
}

namespace hiplab::profile {

/// A roofline's limits, in bytes and vector operations per second.
struct Ceilings {
  std::string name;
  double bandwidth = 0;
  double fp32 = 0;
  double fp64 = 0;
  /// That of the matrix units, where a profiler has measured it; otherwise 0.
  double fp16 = 0;
};

/// Those of `publishedNames`, found by name or architecture anywhere in `device`.
std::optional<Ceilings> publishedCeilings(std::string_view device);
Strings publishedNames();

/// From "GB/s,FP32 GFLOP/s,FP64 GFLOP/s"; nothing if `text` is not three positive numbers.
std::optional<Ceilings> parseCeilings(std::string_view text, std::string name);
/// Builds and runs a short benchmark on the GPU.
Ceilings measureCeilings(const Backend& backend);

}  // namespace hiplab::profile
