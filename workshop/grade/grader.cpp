#include "workshop/grade/grader.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include "workshop/course/workspace.h"
#include "workshop/grade/gradebook.h"
#include "workshop/support/console.h"
#include "workshop/support/documents.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

Files attemptOf(const Grader::Task& task) {
  const auto found = task.submission->attempts.find(task.exercise->name);
  return found == task.submission->attempts.end() ? Files() : normalised(found->second);
}

/// Calls `work` with each index below `count`. The first exception stops the rest, and is rethrown.
template <typename Work>
void inParallel(std::size_t count, unsigned jobs, const Work& work) {
  std::atomic<std::size_t> next = 0;
  std::exception_ptr firstError;
  std::mutex mutex;
  const auto worker = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) work(index);
    } catch (...) {
      next = count;
      const std::scoped_lock lock(mutex);
      if (!firstError) firstError = std::current_exception();
    }
  };
  std::vector<std::thread> threads;
  while (threads.size() < std::min<std::size_t>(jobs, count)) threads.emplace_back(worker);
  for (std::thread& thread : threads) thread.join();
  if (firstError) std::rethrow_exception(firstError);
}

}  // namespace

Grader::Grader(std::string stateFolder, const std::vector<const Exercise*>& exercises,
               CheckSettings settings)
    : stateFolder_(std::move(stateFolder)),
      setup_(concat(settings.backend.describe(), "; ", settings.timeoutSeconds, " s; ",
                    settings.sandbox->memoryBytes / kMegabyte, " MB")),
      examiner_(std::move(settings)) {
  for (const Exercise* exercise : exercises) {
    Files files = exercise->checkFiles();
    files["exercise.json"] = readFile(joinPath(exercise->folder, "exercise.json"));
    Files starter = exercise->starterFiles();
    starter.erase("README.md");
    definitions_[exercise] = {
        digestOf(files) + digestOf(starter) + digestOf(exercise->solutionFiles()),
        normalised(starter)};
  }
}

std::string Grader::pathOf(const Task& task) const {
  return concat(stateFolder_, '/', task.submission->key, '/', task.exercise->name, ".json");
}

std::string Grader::inputsOf(const Task& task) const {
  return digest(definitions_.at(task.exercise).digest + digestOf(attemptOf(task)));
}

bool Grader::isAttempted(const Task& task) const {
  const Files& starter = definitions_.at(task.exercise).starter;
  return std::ranges::any_of(attemptOf(task), [&](const auto& file) {
    return !starter.contains(file.first) || starter.at(file.first) != file.second;
  });
}

std::optional<Verdict> Grader::stored(const Task& task, bool sameSetup) const {
  const Exercise& exercise = *task.exercise;
  if (!isAttempted(task)) {
    return Verdict{
        .exercise = exercise.name,
        .status = "fail",
        .stage = "source",
        .failure = std::string(kNotAttempted),
        .message = attemptOf(task).empty()
                       ? concat("Nothing was handed in for it: ", join(exercise.edit, ", "), '.')
                       : "The files are as they were handed out.",
        .maxPoints = exercise.points};
  }
  try {
    const JsonObject record = JsonObject::read(pathOf(task));
    if (record.string("inputs") != inputsOf(task) ||
        (sameSetup && record.string("setup") != setup_)) {
      return std::nullopt;
    }
    return Verdict::fromJson(record);
  } catch (const Error&) {
    return std::nullopt;  // Missing or damaged: it is graded again.
  }
}

void Grader::requireSolutionPasses(const Exercise& exercise) const {
  const Verdict verdict = examiner_.check(exercise, exercise.solutionFiles());
  if (verdict.passed()) return;
  throw Error("the solution of ", exercise.name, " does not pass here, so nobody could:\n",
              verdict.toText(false), "Mend that (hiplab doctor, --allow, --timeout, --memory), or ",
              "leave it out with --except ", exercise.name, ". Verdicts so far are kept.");
}

Verdict Grader::check(const Task& task) const {
  const Exercise& exercise = *task.exercise;
  std::string reason;
  try {
    Verdict verdict = examiner_.check(exercise, attemptOf(task));
    if (!verdict.skipped()) return verdict;
    reason = verdict.message;
  } catch (const Error& error) {
    reason = error.what();
  }
  // If the solution passes right now, it was the attempt that broke the check or asked for a skip.
  requireSolutionPasses(exercise);
  return {.exercise = exercise.name,
          .status = "fail",
          .stage = "result",
          .failure = "check-failed",
          .message = reason,
          .maxPoints = exercise.points};
}

void Grader::grade(const std::vector<Task>& tasks, unsigned jobs) const {
  // A broken toolchain must not fail a class: a failure counts once something has passed here.
  struct Proof {
    std::mutex mutex;
    std::atomic<bool> given;
  };
  std::map<const Exercise*, Proof> proofs;
  for (const Task& task : tasks) proofs.try_emplace(task.exercise);
  ProgressBar progress(tasks.size());
  std::mutex progressMutex;
  inParallel(tasks.size(), jobs, [&](std::size_t index) {
    const Task& task = tasks[index];
    const Verdict verdict = check(task);
    Proof& proof = proofs.at(task.exercise);
    if (!verdict.passed()) {
      const std::scoped_lock lock(proof.mutex);
      if (!proof.given) requireSolutionPasses(*task.exercise);
    }
    proof.given = true;
    json::Object record = verdict.toJson();
    record["inputs"] = inputsOf(task);
    record["setup"] = setup_;
    writeJson(pathOf(task), std::move(record));
    const std::scoped_lock lock(progressMutex);
    progress.advance();
  });
}

}  // namespace hiplab
