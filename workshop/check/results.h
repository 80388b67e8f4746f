#pragma once

#include "workshop/check/trial.h"

// The three ways in which a manifest can have a built program's results checked.
namespace hiplab {

struct CheckerRun {
  MaybeFailure failure;
  /// What the program's kernels took in the last case, by its own clock.
  double kernelSeconds = 0;
  /// What to say if it passed.
  std::string summary;
  /// The CPU back end's run report of the last case.
  std::string backendReport;
};

/// `"checker": KERNEL`: a checker compares the numbers with its reference.
CheckerRun runNumberChecker(const Trial& trial, const checkers::Request& request = {});

/// `"checker": "output"`: the program must print what the solution prints.
MaybeFailure compareOutput(const Trial& trial, const Trial& solution);
/// The first line that differs, but for spacing and the rounding of numbers.
MaybeFailure compareText(const std::string& actual, const std::string& expected);

/// The id of a `runOwnCheck` that asks for the exercise to be skipped.
inline constexpr std::string_view kSkipped = "skipped";
/// `"command": [...]`: the exercise's own check decides.
CheckerRun runOwnCheck(const Trial& trial);

}  // namespace hiplab
