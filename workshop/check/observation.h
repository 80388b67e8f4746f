#pragma once

#include <vector>

#include "workshop/check/trial.h"
#include "workshop/support/json.h"

namespace hiplab {

struct Bandwidth {
  double bytes;
  double seconds;
};

/// What a program did in one run on the CPU back end.
struct Observation {
  /// Set if it ended badly, or if its numbers were wrong.
  MaybeFailure failure;
  std::string output;
  /// "exited with status 1"
  std::string ending;
  /// The run reports: with a checker the first rank's, and otherwise every process's.
  std::vector<JsonObject> reports;
  /// The bandwidths that it reported to a checker.
  std::vector<Bandwidth> bandwidths;
  /// Only for the checker `output`; see checkers/kernel_values.h.
  Strings valuesLogs;
};

/// Runs the program once, in whichever way the exercise is checked. `arguments` is a checker's
/// case, or takes the place of the manifest's "arguments"; a command has none.
Observation observe(const Trial& trial, const std::string& arguments,
                    const Environment& environment);
/// The same with the counters on. It fails unless the counts are complete.
Observation observeCounted(const Trial& trial, const std::string& arguments);

}  // namespace hiplab
