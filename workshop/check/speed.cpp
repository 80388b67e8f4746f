#include "workshop/check/speed.h"

#include "workshop/check/results.h"
#include "workshop/check/traffic.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

Cost countTraffic(const Trial& trial) {
  const SpeedGoal& goal = *trial.exercise().speed;
  const Measure& measure = findMeasure(goal.measure);
  const CheckerRun checked = runNumberChecker(
      trial, {.onlyCase = goal.arguments, .environment = {{"HIP_CPU_COUNTERS", "1"}}});
  if (checked.failure) return {checked.failure};
  try {
    const JsonObject report = JsonObject::parse(checked.backendReport, "the run report");
    if (report.number("events_dropped", 0) > 0) throw Error("there are too many launches");
    return {std::nullopt, measure.count(report)};
  } catch (const Error& error) {
    return {
        Failure{"no-measurement", concat("The counts are unusable: ", trial.tidy(error.what()))}};
  }
}

Cost timeKernels(const Trial& trial) {
  const CheckerRun checked = runNumberChecker(trial, {.size = checkers::Size::kLarge});
  if (!checked.failure && !(checked.kernelSeconds > 0)) {
    return {Failure{"no-measurement", "The program reports no time. Keep its run.report call."}};
  }
  return {checked.failure, checked.kernelSeconds};
}

}  // namespace

Cost measureCost(const Trial& trial) {
  return trial.settings().backend.isCpu() ? countTraffic(trial) : timeKernels(trial);
}

SpeedJudgement judgeSpeed(const Trial& trial, double own, double solution) {
  const SpeedGoal& goal = *trial.exercise().speed;
  const bool counted = trial.settings().backend.isCpu();
  const double limit = solution * (counted ? goal.within : goal.gpuWithin);
  const auto shown = [&](double cost) {
    return counted ? formatNumber(cost, 0) : concat(formatNumber(1000 * cost, 3), " ms");
  };
  const std::string comparison =
      concat(counted ? concat("Counted with ", goal.arguments, ": ") : "Timed: ", shown(own),
             counted ? concat(' ', findMeasure(goal.measure).unit) : "", ".\nThe solution needs ",
             shown(solution), "; the goal is ", shown(limit), " or less.");
  if (own <= limit) return {std::nullopt, comparison};
  return {
      Failure{counted && own <= goal.nearlyWithin * solution ? "nearly-fast-enough" : "too-slow",
              concat("The numbers are right, but the program is not fast enough yet.\n", comparison,
                     '\n', goal.advice)},
      comparison};
}

}  // namespace hiplab
