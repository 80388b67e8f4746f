#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "workshop/check/observation.h"

namespace hiplab {

/// Answers what checks ask about each exercise's solution: from its record if it is withheld, and
/// otherwise by running it. It builds each at most once for each back end, and counts it at most
/// once for each case. Several threads may use it at a time.
class Solutions {
 public:
  /// The built solution, with the seed and device of `trial`. Throws if it does not build.
  std::unique_ptr<Trial> like(const Trial& trial);
  /// Nothing if the solution does not run here, or if an attendee has neither it nor its record.
  /// The host may compute values in this run.
  std::optional<double> count(const Trial& trial, const std::string& arguments,
                              const std::string& measure);
  /// The same, but it throws in place of giving nothing.
  double requiredCount(const Trial& trial, const std::string& arguments,
                       const std::string& measure);
  /// For a kernel's checker: whether it has the host compute some of the values.
  bool computesOnHost(const Trial& trial);
  /// For the checker `output`: what it prints, and which of those numbers its kernels store.
  std::string output(const Trial& trial);
  Strings numbersFromKernels(const Trial& trial);

 private:
  struct Built {
    MaybeFailure failure;
    std::string program;
  };
  const Built& built(const Trial& trial);
  bool isAtHand(const Trial& trial);
  const Observation& counted(const Trial& trial, const std::string& arguments);

  std::mutex mutex_;
  std::map<std::string, Built> programs_;
  std::map<std::string, Observation> runs_;
};

/// Whether the numbers were right, but not a kernel's.
bool blamesHost(const MaybeFailure& failure);
/// Throws if the solution has failed.
void requireOfSolution(const Exercise& exercise, const MaybeFailure& failure);

}  // namespace hiplab
