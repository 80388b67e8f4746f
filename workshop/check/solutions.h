#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "workshop/check/observation.h"

namespace hiplab {

/// Builds each exercise's solution at most once for each back end, and counts it at most once for
/// each case. Several threads may use it at a time.
class Solutions {
 public:
  /// The built solution, with the seed and device of `trial`. Throws if it does not build.
  std::unique_ptr<Trial> like(const Trial& trial);
  /// Whether `like` would succeed: an attendee may have been given no solution.
  bool isAtHand(const Trial& trial);
  /// The solution's run with the counters on, in which the host may compute values.
  const Observation& counted(const Trial& trial, const std::string& arguments);

 private:
  struct Built {
    MaybeFailure failure;
    std::string program;
  };
  const Built& built(const Trial& trial);

  std::mutex mutex_;
  std::map<std::string, Built> programs_;
  std::map<std::string, Observation> runs_;
};

/// Throws if the solution has failed.
void requireOfSolution(const Exercise& exercise, const MaybeFailure& failure);

}  // namespace hiplab
