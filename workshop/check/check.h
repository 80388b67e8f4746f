#pragma once

#include <memory>

#include "workshop/check/trial.h"
#include "workshop/check/verdict.h"

namespace hiplab {

/// Checks attempts: sources, build, results, goals, speed. It builds and measures each solution at
/// most once, and serves several threads at a time.
class Examiner {
 public:
  explicit Examiner(CheckSettings settings);
  ~Examiner();

  /// `attempt` holds the files of `exercise.edit`, in any encoding and with any line endings.
  [[nodiscard]] Verdict check(const Exercise& exercise, const Files& attempt) const;

 private:
  struct Shared;
  class Examination;

  CheckSettings settings_;
  std::unique_ptr<Shared> shared_;
};

/// Files as a compiler wants them: UTF-8 with LF.
Files normalised(Files files);
/// Full points for a pass; otherwise the manifest's credit for the failure, or else for the stage.
double pointsFor(const Exercise& exercise, const Verdict& verdict);

}  // namespace hiplab
