// The verdict on a port.
#pragma once

#include "workshop/compare/causes.h"

namespace hiplab::compare {

/// Why two runs of the original differ.
enum class Reason : std::uint8_t { Order, Rounding, Input };

/// How far the original differs from itself, when its threads run in another order or its
/// arithmetic rounds another way. A port may differ about as far.
class Variability {
 public:
  void learn(const Record& original, const Record& again, Reason reason, const Judging& judging);
  /// Nothing if the original's own runs do not explain this difference.
  [[nodiscard]] std::optional<Reason> explain(const Record& original,
                                              const Observation& observation) const;

 private:
  struct Seen {
    Index moment;
    Reason reason;
    Deviation deviation;
  };
  /// By kernel and allocation.
  std::map<std::pair<std::string, Index>, std::vector<Seen>> seen_;
};

/// Where the port first differs.
struct Difference {
  std::optional<Index> launch, portLaunch;
  bool isOneLaunch = true;
  std::optional<Observation> values;  ///< Nothing if the port stopped, or only ended otherwise.
  Cause cause;
};

/// An allocation that could not be held to the original's values.
struct Exception {
  enum class Kind : std::uint8_t { Reordered, Order, Rounding, Input, Untyped, Size };
  Kind kind;
  Index allocation;
  std::string kernel;

  auto operator<=>(const Exception&) const = default;
};

struct Comparison {
  enum class Verdict : std::uint8_t { Same, Different, Undecided };

  Verdict verdict = Verdict::Same;
  std::optional<Difference> difference;
  std::set<Exception> exceptions;
  Size launches = 0, bytes = 0;
  std::set<Index> allocations;
  Size allocationsWithoutPartner = 0;             ///< Of those that the original's host reads.
  std::set<std::string> variablesWithoutPartner;  ///< Of those that a launch has written.
  bool launchesPart = false;
  double largestError = 0;  ///< Among the real numbers that are within the tolerance.
  std::string kernelOfLargestError;
};

/// The original must be complete, and both must have the same fill.
Comparison compareRecords(const Record& original, const Record& port, const Judging& judging,
                          const Variability& variability);

}  // namespace hiplab::compare
