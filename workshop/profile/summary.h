#pragma once

#include <optional>
#include <string>
#include <vector>

#include "workshop/profile/recording.h"

namespace hiplab::profile {

using Figure = std::optional<double>;

/// Of most of a kernel's operations. BF16 and shorter formats count as half.
enum class Precision { kHalf, kSingle, kDouble };
/// "FP16", "FP32" or "FP64".
const char* nameOf(Precision precision);

/// One row of the kernel table, whichever profiler saw it. Counts are means over the launches.
struct Kernel {
  std::string name;
  double calls = 0;
  /// Of all launches. The CPU back end's time is no GPU's, so it has none.
  Figure ns;
  /// To and from device memory; modelled as the distinct sectors, as under a perfect cache.
  Figure memoryBytes;
  /// The sectors of every request, as under no cache.
  Figure sectorBytes;
  Figure sectorsPerRequest;
  Figure bankConflicts;
  Figure flops;
  Precision precision = Precision::kDouble;
  /// Whether `flops` comes from the algorithm instead of from counters.
  bool flopsAssumed = false;
  Figure registers;
  Figure sharedBytes;
  Figure scratchBytes;
  /// Counters that no column uses.
  std::map<std::string, double> others;

  /// What orders the table: the time, or failing that the traffic.
  [[nodiscard]] double cost() const { return ns.value_or(calls * sectorBytes.value_or(0)); }
  /// `amount` for each launch, as an amount per second.
  [[nodiscard]] Figure rate(Figure amount) const;
  /// Operations for each byte.
  [[nodiscard]] Figure intensity(Figure bytes) const;
};

/// The costliest first. What had to be assumed is added to the recording's notes.
std::vector<Kernel> summarise(Recording& recording);

/// The operations of an algorithm, for GPUs and tools that cannot count them.
struct Work {
  /// Part of a kernel's name; "*" is the program's costliest kernel.
  std::string kernel;
  double flops = 0;
  bool singlePrecision = false;
  bool perLaunch = false;
};

/// Returns whether a kernel matched. A counted figure gives way only to one `perLaunch`.
bool assumeWork(const Work& work, std::vector<Kernel>& kernels);

}  // namespace hiplab::profile
