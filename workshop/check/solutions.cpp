#include "workshop/check/solutions.h"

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

void requireOfSolution(const Exercise& exercise, const MaybeFailure& failure) {
  if (!failure) return;
  throw Error("the solution of ", exercise.name, " fails on this machine, so nothing can be ",
              "compared with it. Run: hiplab doctor\n", failure->message);
}

}  // namespace hiplab
