#pragma once

#include <optional>
#include <string>
#include <vector>

#include "workshop/profile/resources.h"
#include "workshop/profile/summary.h"

namespace hiplab::profile {

struct Report {
  std::string subject;
  Recording recording;
  std::vector<Kernel> kernels;
  std::vector<Resources> resources;
  std::optional<Ceilings> ceilings;

  /// The most operations per second that the roofline allows a kernel at an intensity, if known.
  [[nodiscard]] Figure roof(const Kernel& kernel, double intensity) const {
    if (!ceilings) return std::nullopt;
    const double peak = kernel.precision == Precision::kHalf     ? ceilings->fp16
                        : kernel.precision == Precision::kSingle ? ceilings->fp32
                                                                 : ceilings->fp64;
    return peak > 0 ? Figure(std::min(intensity * ceilings->bandwidth, peak)) : std::nullopt;
  }
};

/// The tables, for a terminal.
std::string formatText(const Report& report);
/// The same figures in full, as JSON of format 1.
std::string formatSummary(const Report& report);
/// Chrome's trace format, which Perfetto opens. Empty if there is no timeline.
std::string formatTrace(const Recording& recording);
/// SVG. Empty without ceilings, or without a kernel whose operations and bytes are known.
std::string formatRoofline(const Report& report);

/// Three digits and a prefix: "1.23 GB", "45.6 k".
std::string withPrefix(double value, std::string_view unit);

}  // namespace hiplab::profile
