#include "workshop/check/goals.h"

#include <algorithm>

#include "workshop/check/measures.h"
#include "workshop/check/printed_numbers.h"

namespace hiplab {
namespace {

/// What any GPU program does. The limits are far from every sensible answer, and close to none but
/// those that leave the device idle.
std::vector<Goal> defaultGoals(const Exercise& exercise) {
  std::vector<Goal> goals{
      {.id = "too-few-threads",
       .measure = "working-threads",
       .atLeast = 16,
       .advice = "A GPU is fast only if many threads share the work. Give each its own part."},
      {.id = "too-few-lanes",
       .measure = "working-lanes",
       .atLeast = 8,
       .advice = "A wavefront takes as long for one lane as for all of them. Use blocks of 64 "
                 "threads or more, and give each thread its own part."}};
  if (exercise.checker == "reduction") {
    goals.push_back({.id = "too-many-atomics",
                     .measure = "atomics-per-thread",
                     .atMost = 0.125,
                     .advice =
                         "Atomics on one value take turns, so this is no reduction. Add up "
                         "within a wavefront or a block first, and let one thread add that."});
  }
  // Without a checker, nothing tells which values must come from a kernel.
  if (!exercise.hasNumberChecker()) {
    goals.push_back({.id = "too-little-traffic",
                     .measure = "distinct-bytes-read",
                     .atLeast = 1.0 / 64,
                     .isRelative = true,
                     .advice = "The kernels hardly read the data. Do the work in a kernel, not on "
                               "the host."});
  }
  return goals;
}

Failure withHeadline(Failure failure, const Goal& goal) {
  if (failure.id != goal.id) return failure;
  failure.message = concat(
      "The results are right, but the program skips the idea of the exercise.\n", failure.message);
  return failure;
}

}  // namespace

std::string GoalJudge::caseOf(const std::string& arguments) const {
  const Exercise& exercise = trial_.exercise();
  if (!arguments.empty() || !exercise.hasNumberChecker()) return arguments;
  return exercise.speed ? exercise.speed->arguments : trial_.countedCase();
}

const Observation& GoalJudge::counted(const std::string& arguments) {
  const std::string chosen = caseOf(arguments);
  if (!runs_.contains(chosen)) runs_[chosen] = observeCounted(trial_, chosen);
  return runs_.at(chosen);
}

MaybeFailure GoalJudge::judge(const Goal& goal) {
  const std::string arguments = caseOf(goal.arguments);
  const Observation& run = counted(arguments);
  if (run.failure) return run.failure;
  const Measure& measure = findMeasure(goal.measure);
  const double scale =
      goal.isRelative ? solutions_.requiredCount(trial_, arguments, goal.measure) : 1;
  const double count = measure.count(run);
  const bool tooFew = goal.atLeast && count < scale * *goal.atLeast;
  if (!tooFew && (!goal.atMost || count <= scale * *goal.atMost)) return std::nullopt;
  const double limit = scale * (tooFew ? *goal.atLeast : *goal.atMost);
  return Failure{goal.id, concat("Counted", arguments.empty() ? "" : " with ", arguments, ": ",
                                 count, ' ', measure.unit, "; the goal is ", formatNumber(limit, 3),
                                 tooFew ? " or more.\n" : " or less.\n", goal.advice)};
}

// The solution is consulted only for a miss, which spares most checks a second build.
MaybeFailure GoalJudge::judgeDefault(Goal goal) {
  if (!goal.isRelative && !judge(goal)) return std::nullopt;
  const std::optional<double> count = solutions_.count(trial_, caseOf(""), goal.measure);
  if (!count) {
    const Exercise& exercise = trial_.exercise();
    if (exercise.hasSolution()) return std::nullopt;
    if (exercise.hasNumberChecker()) return judge(goal);
    unjudged_.push_back(goal.id);
    return std::nullopt;
  }
  if (!goal.isRelative) {
    // An exercise may be about a serial first step, so ask for at most half of what it achieves.
    if (goal.atLeast) goal.atLeast = std::min(*goal.atLeast, *count / 2);
    if (goal.atMost) goal.atMost = std::max(*goal.atMost, *count * 2);
  }
  return judge(goal);
}

MaybeFailure GoalJudge::judgePrintedNumbers() {
  const Strings numbers = solutions_.numbersFromKernels(trial_);
  return numbers.empty() ? std::nullopt : printedByHost(observe(trial_, "", {}), numbers);
}

std::map<std::string, std::set<std::string>> GoalJudge::neededOfSolution() const {
  const Exercise& exercise = trial_.exercise();
  std::map<std::string, std::set<std::string>> needed;
  const auto addRelative = [&](const std::vector<Goal>& goals) {
    for (const Goal& goal : goals) {
      if (goal.isRelative) needed[caseOf(goal.arguments)].insert(goal.measure);
    }
  };
  addRelative(exercise.goals);
  if (exercise.speed) {
    needed[exercise.speed->arguments].insert(exercise.speed->measure);
    addRelative(exercise.speed->causes);
  }
  if (exercise.hasDefaultGoals) {
    for (const Goal& goal : defaultGoals(exercise)) needed[caseOf("")].insert(goal.measure);
  }
  return needed;
}

MaybeFailure GoalJudge::judgeAll() {
  const Exercise& exercise = trial_.exercise();
  const auto callsLibrary = [&] { return findMeasure("library-calls").count(counted("")) > 0; };
  if (exercise.hasDefaultGoals && exercise.checker == "output") {
    if (MaybeFailure failure = judgePrintedNumbers()) return failure;
  }
  if (exercise.hasDefaultGoals && !(exercise.blas && callsLibrary())) {
    for (const Goal& goal : defaultGoals(exercise)) {
      if (MaybeFailure failure = judgeDefault(goal)) return withHeadline(*failure, goal);
    }
  }
  for (const Goal& goal : exercise.goals) {
    if (MaybeFailure failure = judge(goal)) return withHeadline(*failure, goal);
  }
  return std::nullopt;
}

}  // namespace hiplab
