#pragma once

#include <string>
#include <vector>

#include "workshop/check/check.h"
#include "workshop/course/released.h"
#include "workshop/grade/submission.h"

namespace hiplab {

/// Checks submissions, and keeps each verdict in a file of its own, so that a run that was killed
/// resumes and several nodes can share the work.
class Grader {
 public:
  Grader(std::string stateFolder, const std::vector<const Exercise*>& exercises,
         CheckSettings settings);

  struct Task {
    const Submission* submission;
    const Exercise* exercise;
  };

  /// The stored verdict, unless the files or the exercise have changed since. With `sameSetup`, the
  /// back end and the limits must be ours too.
  [[nodiscard]] std::optional<Verdict> stored(const Task& task, bool sameSetup) const;
  /// Stores a verdict for each task; one that the machine spoilt is stored as unchecked. Throws if
  /// an exercise's solution fails here.
  void grade(const std::vector<Task>& tasks, unsigned jobs) const;

 private:
  struct Definition {
    std::string digest;
    Strings releasedDigests;
    Starters starters;
  };

  /// Tasks with the same files for the same exercise, which are checked as one.
  using Twins = std::vector<Task>;
  class Ledger;

  [[nodiscard]] std::string pathOf(const Task& task) const;
  [[nodiscard]] bool isAbout(const JsonObject& record, const Task& task) const;
  [[nodiscard]] std::vector<Twins> twinsAmong(const std::vector<Task>& tasks) const;
  [[nodiscard]] Verdict check(const Exercise& exercise, const Files& attempt) const;
  void store(const Twins& twins, const Verdict& verdict) const;

  std::string stateFolder_;
  std::string setup_;
  std::string scratch_;
  std::map<const Exercise*, Definition> definitions_;
  Examiner examiner_;
};

}  // namespace hiplab
