#pragma once

#include "workshop/check/trial.h"

// The three ways in which a manifest can have a built program's results checked.
namespace hiplab {

struct CheckerRun {
  MaybeFailure failure;
  /// What to say if it passed.
  std::string summary;
  checkers::CaseResult lastCase;
};

/// `"checker": KERNEL`: a checker compares the numbers with its reference.
CheckerRun runNumberChecker(const Trial& trial, checkers::Request request = {});

/// `"checker": "output"`: the program must print what the solution prints.
/// Runs the program with `arguments`, or if that is empty with the manifest's.
Outcome runForOutput(const Trial& trial, const std::string& arguments = "",
                     Environment environment = {});
/// By how much a printed decimal may differ, relative to its size.
inline constexpr double kOutputTolerance = 1e-5;
/// The first line that differs, but for spacing and the rounding of numbers.
MaybeFailure compareText(const std::string& actual, const std::string& expected);

/// The id of a `runOwnCheck` that asks for the exercise to be skipped.
inline constexpr std::string_view kSkipped = "skipped";
/// `"command": [...]`: the exercise's own check decides.
CheckerRun runOwnCheck(const Trial& trial);
Outcome runCommand(const Trial& trial, Environment environment = {});

/// Why a run of the program, or of the command, did not end well.
MaybeFailure endingFailure(const Trial& trial, const Outcome& outcome);

}  // namespace hiplab
