#include "workshop/check/speed.h"

#include "workshop/check/measures.h"
#include "workshop/check/results.h"

namespace hiplab {
namespace {

struct Timing {
  MaybeFailure failure;
  double seconds = 0;
};

Timing timeKernels(const Trial& trial) {
  const CheckerRun checked = runNumberChecker(trial, {.size = checkers::Size::kLarge});
  Timing timing{checked.failure};
  for (const checkers::Rate& rate : checked.lastCase.rates) timing.seconds += rate.seconds;
  if (!timing.failure && !(timing.seconds > 0)) {
    return {Failure{"no-measurement", "The program reports no time. Keep its run.report call."}};
  }
  return timing;
}

std::string comparisonOf(std::string_view own, std::string_view solution, std::string_view limit) {
  return concat(own, ".\nThe solution needs ", solution, "; the goal is ", limit, " or less.");
}

SpeedJudgement tooSlow(const char* id, const std::string& comparison, std::string_view advice) {
  return {Failure{id, concat("The numbers are right, but the program is not fast enough yet.\n",
                             comparison, '\n', advice)},
          comparison};
}

std::string adviceFor(const SpeedGoal& goal, GoalJudge& goals) {
  for (const Goal& cause : goal.causes) {
    if (const MaybeFailure missed = goals.judge(cause)) return missed->message;
  }
  return goal.advice;
}

}  // namespace

SpeedJudgement judgeTime(const Trial& trial, Solutions& solutions) {
  const SpeedGoal& goal = *trial.exercise().speed;
  Timing own = timeKernels(trial);
  if (own.failure) return {own.failure};
  // A GPU's speed drifts, so the solution is timed beside each attempt.
  const Timing solution = timeKernels(*solutions.like(trial));
  requireOfSolution(trial.exercise(), solution.failure);
  const double limit = solution.seconds * goal.gpuWithin;
  // Someone else's program may have held the GPU.
  if (own.seconds > limit) own = timeKernels(trial);
  if (own.failure) return {own.failure};
  const auto shown = [](double seconds) { return concat(formatNumber(1000 * seconds, 3), " ms"); };
  const std::string comparison =
      comparisonOf("Timed: " + shown(own.seconds), shown(solution.seconds), shown(limit));
  if (own.seconds <= limit) return {std::nullopt, comparison};
  return tooSlow("too-slow", comparison, goal.advice);
}

SpeedJudgement judgeCount(const Trial& trial, Solutions& solutions, GoalJudge& goals) {
  const SpeedGoal& goal = *trial.exercise().speed;
  const Measure& measure = findMeasure(goal.measure);
  const Observation& run = goals.counted(goal.arguments);
  if (run.failure) return {run.failure};
  const double own = measure.count(run);
  const double solution = solutions.requiredCount(trial, goal.arguments, goal.measure);
  const std::string comparison = comparisonOf(
      concat("Counted with ", goal.arguments, ": ", formatNumber(own, 0), ' ', measure.unit),
      formatNumber(solution, 0), formatNumber(solution * goal.within, 0));
  if (own <= solution * goal.within) return {std::nullopt, comparison};
  return tooSlow(own <= goal.nearlyWithin * solution ? "nearly-fast-enough" : "too-slow",
                 comparison, adviceFor(goal, goals));
}

}  // namespace hiplab
