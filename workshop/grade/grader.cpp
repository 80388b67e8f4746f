#include "workshop/grade/grader.h"

#include <algorithm>
#include <mutex>

#include "workshop/check/machine_fault.h"
#include "workshop/course/workspace.h"
#include "workshop/grade/gradebook.h"
#include "workshop/support/console.h"
#include "workshop/support/documents.h"
#include "workshop/support/json.h"
#include "workshop/support/parallel.h"

namespace hiplab {
namespace {

/// In format 1, which has no "state_format", a failure may be the machine's.
/// Formats 1 and 2 were written by earlier releases, for their versions of the exercises.
constexpr int kStateFormat = 3;
/// So many failures may wait for a pass, before the solution is asked for one.
constexpr std::size_t kMostWaiting = 12;

Verdict spoilt(const Exercise& exercise, std::string_view cause) {
  return {.exercise = exercise.name,
          .status = "unchecked",
          .failure = std::string(kMachineFault),
          .message = concat("It could not be checked: ", cause),
          .maxPoints = exercise.points};
}

/// The machine cannot spoil the reading of a source, nor produce a mistake that the manifest knows.
bool mayBeTheMachines(const Verdict& verdict, const Exercise& exercise) {
  const bool unspecific =
      contains({"compile-error", "timeout", "crash", "exit-code", "check-failed", "too-slow"},
               verdict.failure);
  return verdict.failed() && verdict.stage != "source" &&
         (unspecific || !exercise.partialCredit.contains(verdict.failure));
}

Files attemptOf(const Grader::Task& task) {
  const auto found = task.submission->attempts.find(task.exercise->name);
  return found == task.submission->attempts.end() ? Files() : normalised(found->second);
}

std::string inputsOf(const std::string& definition, const Grader::Task& task) {
  return digest(definition + digestOf(attemptOf(task)));
}

}  // namespace

Grader::Grader(std::string stateFolder, const std::vector<const Exercise*>& exercises,
               CheckSettings settings)
    : stateFolder_(std::move(stateFolder)),
      setup_(concat(settings.backend.describe(), "; ", settings.timeoutSeconds, " s; ",
                    settings.sandbox->memoryBytes / kMegabyte, " MB")),
      scratch_(settings.scratch),
      examiner_(std::move(settings)) {
  for (const Exercise* exercise : exercises) {
    Files files = exercise->checkFiles();
    files["exercise.json"] = readFile(joinPath(exercise->folder, "exercise.json"));
    Files starter = exercise->starterFiles();
    starter.erase("README.md");
    definitions_.emplace(exercise, Definition{digestOf(files) + digestOf(starter) +
                                                  digestOf(exercise->solutionFiles()),
                                              releasedDefinitions(*exercise), Starters(*exercise)});
  }
}

std::string Grader::pathOf(const Task& task) const {
  return concat(stateFolder_, '/', task.submission->key, '/', task.exercise->name, ".json");
}

bool Grader::isAbout(const JsonObject& record, const Task& task) const {
  const Definition& definition = definitions_.at(task.exercise);
  Strings digests{definition.digest};
  // A mark that was given stands, although an update has since reworded a hint or added a goal.
  if (record.number("state_format", 1) < kStateFormat) append(digests, definition.releasedDigests);
  return std::ranges::any_of(digests, [&](const std::string& own) {
    return record.string("inputs") == inputsOf(own, task);
  });
}

std::optional<Verdict> Grader::stored(const Task& task, bool sameSetup) const {
  const Exercise& exercise = *task.exercise;
  if (definitions_.at(&exercise).starters.isUntouched(attemptOf(task))) {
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
    if (!isAbout(record, task) || (sameSetup && record.string("setup") != setup_)) {
      return std::nullopt;
    }
    const double format = record.number("state_format", 1);
    if (format > kStateFormat) return std::nullopt;
    Verdict verdict = Verdict::fromJson(record);
    if (format == 1 && mayBeTheMachines(verdict, exercise)) {
      return spoilt(exercise, concat("an older hiplab stored ", verdict.failure,
                                     ", which the machine may have caused."));
    }
    return verdict;
  } catch (const Error&) {
    return std::nullopt;  // Missing or damaged: it is graded again.
  }
}

std::vector<Grader::Twins> Grader::twinsAmong(const std::vector<Task>& tasks) const {
  std::vector<Twins> groups;
  std::map<std::pair<const Exercise*, Files>, std::size_t> places;
  for (const Task& task : tasks) {
    const auto [place, isNew] = places.try_emplace({task.exercise, attemptOf(task)}, groups.size());
    if (isNew) groups.emplace_back();
    groups[place->second].push_back(task);
  }
  return groups;
}

Verdict Grader::check(const Exercise& exercise, const Files& attempt) const try {
  // An attempt can break its check, or ask for a skip, but then it does so every time.
  std::string reason;
  for (int round = 0; round < 2; ++round) {
    try {
      Verdict verdict = examiner_.check(exercise, attempt);
      if (!verdict.skipped()) return verdict;
      reason = verdict.message;
    } catch (const Error& error) {
      reason = error.what();
      requireNoComplaint(reason);
      requireRoom(scratch_);
    }
  }
  return {.exercise = exercise.name,
          .status = "fail",
          .stage = "result",
          .failure = "check-failed",
          .message = reason,
          .maxPoints = exercise.points};
} catch (const MachineFault& fault) {
  return spoilt(exercise, fault.what());
}

void Grader::store(const Twins& twins, const Verdict& verdict) const {
  for (const Task& task : twins) {
    json::Object record = verdict.toJson();
    record["state_format"] = kStateFormat;
    record["inputs"] = inputsOf(definitions_.at(task.exercise).digest, task);
    record["setup"] = setup_;
    writeJson(pathOf(task), std::move(record));
  }
}

/// One exercise's verdicts on their way to the disk. A broken toolchain must not fail a class, even
/// if it breaks halfway, so a failure is stored only once a later check has passed.
class Grader::Ledger {
 public:
  Ledger(const Grader& grader, const Exercise& exercise) : grader_(grader), exercise_(exercise) {}

  void check(const Twins& twins) {
    const double began = monotonicSeconds();
    const Verdict verdict = grader_.check(exercise_, attemptOf(twins[0]));
    const std::scoped_lock lock(mutex_);
    if (verdict.failed()) {
      waiting_.push_back({&twins, verdict, monotonicSeconds()});
      if (!anyPassed_ || waiting_.size() >= kMostWaiting) settle();
      return;
    }
    grader_.store(twins, verdict);
    if (verdict.passed()) confirmUpTo(began);
  }

  /// Decides the failures that still wait, by checking the solution.
  void settle() {
    if (waiting_.empty()) return;
    const Verdict proof = grader_.check(exercise_, exercise_.solutionFiles());
    if (proof.failed()) {
      throw Error("the solution of ", exercise_.name, " does not pass here, so nobody could:\n",
                  proof.toText(false), "Mend that (hiplab doctor, --allow, --timeout, --memory), ",
                  "or leave it out with --except ", exercise_.name, ". Verdicts so far are kept.");
    }
    if (proof.passed()) confirmUpTo(monotonicSeconds());
    for (const Waiting& failure : waiting_) grader_.store(*failure.twins, proof);
    waiting_.clear();
  }

 private:
  struct Waiting {
    const Twins* twins;
    Verdict verdict;
    double ended;
  };

  void confirmUpTo(double time) {
    anyPassed_ = true;
    while (!waiting_.empty() && waiting_.front().ended <= time) {
      grader_.store(*waiting_.front().twins, waiting_.front().verdict);
      waiting_.erase(waiting_.begin());
    }
  }

  const Grader& grader_;
  const Exercise& exercise_;
  std::mutex mutex_;
  bool anyPassed_ = false;
  std::vector<Waiting> waiting_;
};

void Grader::grade(const std::vector<Task>& tasks, unsigned jobs) const {
  const std::vector<Twins> groups = twinsAmong(tasks);
  std::map<const Exercise*, Ledger> ledgers;
  for (const Task& task : tasks) ledgers.try_emplace(task.exercise, *this, *task.exercise);
  ProgressBar progress(groups.size());
  std::mutex progressMutex;
  inParallel(groups.size(), jobs, [&](std::size_t index) {
    ledgers.at(groups[index][0].exercise).check(groups[index]);
    const std::scoped_lock lock(progressMutex);
    progress.advance();
  });
  inParallel(ledgers.size(), jobs,
             [&](std::ptrdiff_t index) { std::next(ledgers.begin(), index)->second.settle(); });
}

}  // namespace hiplab
