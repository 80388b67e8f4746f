#pragma once

#include <set>

#include "workshop/check/solutions.h"

namespace hiplab {

/// Judges, on the CPU back end, whether a program with the right results has learnt the lesson.
/// It runs each case once, however many goals count it.
class GoalJudge {
 public:
  GoalJudge(const Trial& trial, Solutions& solutions) : trial_(trial), solutions_(solutions) {}

  /// The attempt's run with the counters on. Empty `arguments` mean the exercise's usual case.
  const Observation& counted(const std::string& arguments);
  /// For a goal that is missed: the count, the goal and the advice.
  MaybeFailure judge(const Goal& goal);
  /// The first that is missed of the default goals and then the manifest's.
  MaybeFailure judgeAll();
  /// The ids of the default goals that it had to leave out, for want of the solution's counts.
  [[nodiscard]] const Strings& unjudged() const { return unjudged_; }
  /// For each case, the measures for which a check may ask the solution's count.
  [[nodiscard]] std::map<std::string, std::set<std::string>> neededOfSolution() const;

 private:
  [[nodiscard]] std::string caseOf(const std::string& arguments) const;
  MaybeFailure judgeDefault(Goal goal);
  MaybeFailure judgePrintedNumbers();

  const Trial& trial_;
  Solutions& solutions_;
  std::map<std::string, Observation> runs_;
  Strings unjudged_;
};

}  // namespace hiplab
