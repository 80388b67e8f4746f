#include "workshop/check/solutions.h"

#include "workshop/check/measures.h"
#include "workshop/check/printed_numbers.h"
#include "workshop/check/results.h"
#include "workshop/check/solution_record.h"

namespace hiplab {

const Solutions::Built& Solutions::built(const Trial& trial) {
  const Exercise& exercise = trial.exercise();
  const std::string key = exercise.name + trial.settings().backend.kind;
  const std::scoped_lock lock(mutex_);
  if (programs_.contains(key)) return programs_.at(key);
  const Trial solution(exercise, exercise.solutionFiles(), trial.settings());
  const MaybeFailure failure = solution.build();
  return programs_[key] = {failure, failure ? "" : readFile(solution.program())};
}

bool Solutions::isAtHand(const Trial& trial) {
  return trial.exercise().hasSolution() && !built(trial).failure;
}

std::unique_ptr<Trial> Solutions::like(const Trial& trial) {
  const Exercise& exercise = trial.exercise();
  const Built& program = built(trial);
  requireOfSolution(exercise, program.failure);
  auto solution = std::make_unique<Trial>(exercise, exercise.solutionFiles(), trial.settings());
  writeFile(solution->program(), program.program, true);
  return solution;
}

const Observation& Solutions::counted(const Trial& trial, const std::string& arguments) {
  const std::string key =
      join({trial.exercise().name, trial.settings().backend.architecture, arguments}, "\n");
  {
    const std::scoped_lock lock(mutex_);
    if (runs_.contains(key)) return runs_.at(key);
  }
  const std::unique_ptr<Trial> solution = like(trial);
  solution->letHostCompute();
  Observation run = observeCounted(*solution, arguments);
  run.valuesLogs.clear();
  const std::scoped_lock lock(mutex_);
  return runs_.emplace(key, std::move(run)).first->second;
}

std::optional<double> Solutions::count(const Trial& trial, const std::string& arguments,
                                       const std::string& measure) {
  const bool isKnown = SolutionRecord::of(trial.exercise()) ||
                       (isAtHand(trial) && !counted(trial, arguments).failure);
  return isKnown ? std::optional(requiredCount(trial, arguments, measure)) : std::nullopt;
}

double Solutions::requiredCount(const Trial& trial, const std::string& arguments,
                                const std::string& measure) {
  if (const auto record = SolutionRecord::of(trial.exercise()))
    return record->count(trial, arguments, measure);
  const Observation& run = counted(trial, arguments);
  requireOfSolution(trial.exercise(), run.failure);
  return findMeasure(measure).count(run);
}

bool Solutions::computesOnHost(const Trial& trial) {
  if (const auto record = SolutionRecord::of(trial.exercise())) return record->computesOnHost();
  return isAtHand(trial) && blamesHost(runNumberChecker(*like(trial)).failure);
}

std::string Solutions::output(const Trial& trial) {
  if (const auto record = SolutionRecord::of(trial.exercise())) return record->output(trial);
  const Outcome outcome = runForOutput(*like(trial));
  if (outcome.ok() && !trim(outcome.out).empty()) return outcome.out;
  constexpr std::size_t kShownLines = 16;
  throw Error(trial.exercise().name, ": the solution must print something and succeed, but it ",
              outcome.describe(), ":\n", excerpt(outcome.out, kShownLines));
}

Strings Solutions::numbersFromKernels(const Trial& trial) {
  if (const auto record = SolutionRecord::of(trial.exercise()))
    return record->numbersFromKernels(trial);
  // The arguments may hold the seed, so an earlier run of the solution would not do.
  const Observation run = observe(*like(trial), "", {});
  return run.failure ? Strings() : printedFromKernels(run);
}

bool blamesHost(const MaybeFailure& failure) {
  return failure && (failure->id == "host-computed" || failure->id == "no-kernel");
}

void requireOfSolution(const Exercise& exercise, const MaybeFailure& failure) {
  if (!failure) return;
  throw Error("the solution of ", exercise.name, " fails on this machine, so nothing can be ",
              "compared with it. Run: hiplab doctor\n", failure->message);
}

}  // namespace hiplab
