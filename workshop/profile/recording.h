#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "support/text.h"
#include "workshop/profile/ceilings.h"

namespace hiplab::profile {

enum class Activity { kKernel, kCopy, kApi, kMarker };

struct Span {
  Activity activity = Activity::kKernel;
  std::string name;
  std::int64_t startNs = 0;
  std::int64_t ns = 0;
  /// The stream, queue or thread.
  std::string lane;
  /// The process id or rank, where the file gives one.
  std::string process;
  double bytes = 0;
};

struct Total {
  double calls = 0;
  double ns = 0;
  double bytes = 0;
};
using Totals = std::map<std::string, Total>;

/// A counter over the launches that it was read for.
struct Samples {
  double sum = 0;
  double launches = 0;
};
/// By the profiler's own name for the counter.
using Counters = std::map<std::string, Samples, std::less<>>;

/// Everything that a set of profiler files says about one run of a program.
struct Recording {
  std::set<std::string> tools;
  /// Whether the CPU back end or the simulator made it, so that its times say nothing about a GPU.
  bool modelled = false;
  bool simulated = false;
  /// The GPU's name or architecture.
  std::string device;
  std::optional<Ceilings> measuredCeilings;

  std::vector<Span> trace;
  std::map<Activity, Totals> statistics;
  /// Each pass over the counters runs the program again, so their launches must not be added up.
  std::map<std::string, std::vector<Span>> passes;
  std::map<std::string, Counters> counters;
  std::set<std::string> notes;

  void count(const std::string& kernel, const std::string& counter, double value);
  /// Makes copies of the kernels with which ROCm does small copies, and fills.
  void recogniseCopyKernels();
  /// The trace. If it has no kernels, those of the least disturbed pass are added.
  [[nodiscard]] std::vector<Span> timeline() const;
  /// From the trace, else from the statistics, else from a pass.
  [[nodiscard]] Totals totals(Activity activity) const;
};

/// One spelling for all profilers: demangled, without return type, parameters or suffix.
std::string kernelName(std::string_view symbol);
/// Whether ROCm's runtime launched it for work of its own.
bool isRuntimeKernel(std::string_view name);
/// "host to device" and so on, from any profiler's name for a copy.
std::string copyName(std::string_view name);

}  // namespace hiplab::profile
