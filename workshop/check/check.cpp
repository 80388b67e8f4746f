#include "workshop/check/check.h"

#include <sys/random.h>

#include <mutex>

#include "workshop/check/build.h"
#include "workshop/check/error_checks.h"
#include "workshop/check/results.h"
#include "workshop/check/solution_record.h"
#include "workshop/check/source_rules.h"
#include "workshop/check/speed.h"
#include "workshop/support/documents.h"

namespace hiplab {
namespace {

std::uint32_t freshSeed() {
  std::uint32_t bits = 0;
  if (::getrandom(&bits, sizeof bits, 0) != sizeof bits) throw Error("cannot draw a random seed");
  return 1 + bits % 999'999'999;
}

/// Whether the manifest itself asks for the CPU back end beside a GPU: for the mistakes that a GPU
/// hides, or the traffic that its caches hide. A site may tie MPI to its GPU compiler, and the
/// simulator has no times.
bool insistsOnCpu(const Exercise& exercise, const Backend& chosen) {
  return !exercise.cpuDevices.empty() ||
         (exercise.speed && (!exercise.mpi || chosen.isSimulator()));
}

}  // namespace

struct Examiner::Shared {
  Solutions solutions;
  /// Programs that share a GPU would spoil each other's times.
  std::mutex gpu;
  std::mutex mutex;
  /// By exercise: whether its solution passes on the CPU back end, and has the host compute values.
  std::map<std::string, bool> runsOnCpu, computesOnHost;
};

/// One attempt's way through the stages.
class Examiner::Examination {
 public:
  Examination(const Exercise& exercise, Files attempt, CheckSettings settings, Shared& shared)
      : exercise_(exercise),
        attempt_(std::move(attempt)),
        settings_(std::move(settings)),
        shared_(shared),
        solutions_(shared.solutions),
        verdict_{.exercise = exercise.name,
                 .backend = settings_.backend.describe(),
                 .seed = settings_.seed,
                 .maxPoints = exercise.points} {}

  Verdict conclude() {
    const double began = monotonicSeconds();
    const MaybeFailure failure = examine();
    const bool skipped = failure && failure->id == kSkipped;
    verdict_.status = !failure ? "pass" : skipped ? "skip" : "fail";
    if (!verdict_.failed()) verdict_.stage.clear();
    if (verdict_.failed()) verdict_.failure = failure->id;
    verdict_.message = trim(failure ? failure->message : join(findings_, "\n"));
    verdict_.points = pointsFor(exercise_, verdict_);
    verdict_.seconds = monotonicSeconds() - began;
    return verdict_;
  }

 private:
  MaybeFailure examine() {
    const Backend judging = judgingBackend(exercise_, settings_.backend);
    const std::string missing = missingRequirement(exercise_, judging);
    if (!missing.empty()) return Failure{std::string(kSkipped), missing};
    verdict_.stage = "source";
    if (MaybeFailure failure = checkSources(exercise_, attempt_)) return failure;
    const Backend& chosen = settings_.backend;
    if (!exercise_.machineCode.empty()) {
      const MaybeFailure failure = examineOn(judging);
      const bool hasThatGpu =
          chosen.kind == "amd" && split(chosen.architecture, ':')[0] == exercise_.machineCode;
      return failure || !hasThatGpu ? failure : examineOn(chosen);
    }
    if (chosen.isCpu() || !exercise_.buildsProgram()) return examineOn(chosen);
    // On a GPU, an unchecked error would show only as wrong numbers.
    MaybeFailure failure = exercise_.checkedCalls ? examineOnCpuToo() : std::nullopt;
    if (!failure) failure = examineOn(chosen);
    if (!failure && !exercise_.checkedCalls) failure = examineOnCpuToo();
    if (!failure) verdict_.backend = chosen.describe();
    return failure;
  }

  /// Only the CPU back end can tell what the kernels did.
  MaybeFailure examineOnCpuToo() {
    const Backend cpu = cpuBackend();
    std::string obstacle = missingRequirement(exercise_, cpu);
    if (obstacle.empty()) {
      if (insistsOnCpu(exercise_, settings_.backend)) return examineOn(cpu);
      try {
        MaybeFailure failure = examineOn(cpu);
        const bool ran = verdict_.stage == "goal" || (record_ && verdict_.stage == "speed");
        if (!failure || ran || solutionRunsOn(cpu)) return failure;
      } catch (const Error&) {
        if (solutionRunsOn(cpu)) throw;
      }
      obstacle = "This exercise does not run on the CPU back end here.";
    }
    findings_.push_back(concat("What the kernels did was not judged. ", obstacle));
    // Without either comparison with the solution, even the starter could pass.
    if (!reliesOnCpu_) return std::nullopt;
    return Failure{std::string(kSkipped), join(findings_, "\n")};
  }

  template <typename Question>
  bool remembered(std::map<std::string, bool>& answers, const Question& question) {
    std::unique_lock lock(shared_.mutex);
    if (answers.contains(exercise_.name)) return answers.at(exercise_.name);
    lock.unlock();
    const bool answer = question();
    lock.lock();
    return answers[exercise_.name] = answer;
  }

  bool solutionRunsOn(const Backend& cpu) {
    // It ran where the record was made, but this site may tie MPI to its GPU compiler.
    if (record_) return !exercise_.mpi;
    return remembered(shared_.runsOnCpu, [&] {
      try {
        return !Examination(exercise_, exercise_.solutionFiles(), settings_, shared_)
                    .examineOn(cpu);
      } catch (const Error&) {
        return false;  // It is private, or does not build.
      }
    });
  }

  bool solutionComputesOnHost(const Trial& trial) {
    return remembered(shared_.computesOnHost, [&] { return solutions_.computesOnHost(trial); });
  }

  MaybeFailure examineOn(const Backend& backend) {
    CheckSettings settings = settings_;
    settings.backend = backend;
    Trial trial(exercise_, attempt_, settings);
    verdict_.stage = "build";
    verdict_.backend = backend.describe();
    if (MaybeFailure failure = trial.build()) return failure;
    const bool isCounted = exercise_.machineCode.empty() ? backend.isCpu() : backend.isSimulator();
    if (isCounted && exercise_.buildsProgram()) return examineCounted(trial);

    std::unique_lock gpu(shared_.gpu, std::defer_lock);
    if (backend.hasGpu()) gpu.lock();
    if (MaybeFailure failure = checkResultsOnEachDevice(trial)) return failure;
    if (!exercise_.speed || backend.isSimulator()) return std::nullopt;
    if (record_) return leaveToCpu("The time on this GPU was not judged");
    return noteSpeed(judgeTime(trial, solutions_));
  }

  MaybeFailure examineCounted(Trial& trial) {
    verdict_.stage = "goal";
    if (exercise_.checkedCalls) {
      if (MaybeFailure failure = checkErrorChecks(trial)) return failure;
    }
    MaybeFailure missed = checkResultsOnEachDevice(trial);
    if (missed) {
      if (missed->id != "host-computed" || !exercise_.hasNumberChecker()) return missed;
      if (solutionComputesOnHost(trial)) missed.reset();
      if (missed && !exercise_.speed) return missed;
      trial.letHostCompute();
      if (MaybeFailure failure = missed ? std::nullopt : checkResultsOnEachDevice(trial))
        return failure;
    }
    // Being too slow is the lesson itself, so it is named first. Being nearly fast enough earns
    // points, so the goals must be met before.
    GoalJudge goals(trial, solutions_);
    MaybeFailure slow;
    if (exercise_.speed) slow = noteSpeed(judgeCount(trial, solutions_, goals));
    if (slow && slow->id != "nearly-fast-enough" && !blamesHost(slow)) return slow;
    if (!missed) missed = blamesHost(slow) ? slow : goals.judgeAll();
    if (missed) verdict_.stage = "goal";
    if (!goals.unjudged().empty()) {
      findings_.push_back(concat("These goals were not judged, since the solution is withheld: ",
                                 join(goals.unjudged(), ", "), '.'));
    }
    return missed ? missed : slow;
  }

  MaybeFailure checkResultsOnEachDevice(Trial& trial) {
    const Backend backend = trial.settings().backend;
    const bool profiles = backend.isCpu() && !exercise_.cpuDevices.empty();
    for (const std::string& device :
         profiles ? exercise_.cpuDevices : Strings{backend.architecture}) {
      trial.useDevice(device);
      verdict_.backend = trial.settings().backend.describe();
      MaybeFailure failure = checkResults(trial);
      verdict_.stage = blamesHost(failure) ? "goal" : "result";
      if (failure) return failure;
    }
    return std::nullopt;
  }

  MaybeFailure checkResults(const Trial& trial) {
    if (exercise_.checker == "output") return checkOutput(trial);
    const Backend& backend = trial.settings().backend;
    const CheckerRun checked =
        exercise_.command.empty() ? runNumberChecker(trial) : runOwnCheck(trial);
    if (checked.failure) return checked.failure;
    const std::string finding = exercise_.cpuDevices.size() < 2
                                    ? checked.summary
                                    : concat(backend.describe(), ": ", checked.summary);
    if (!contains(findings_, finding)) findings_.push_back(finding);
    return std::nullopt;
  }

  MaybeFailure checkOutput(const Trial& trial) {
    const Outcome outcome = runForOutput(trial);
    if (MaybeFailure failure = endingFailure(trial, outcome)) return failure;
    if (record_ && !trial.settings().backend.isCpu() && !record_->covers(trial))
      return leaveToCpu("What the program prints on this back end was not judged");
    return compareText(outcome.out, solutions_.output(trial));
  }

  /// For a comparison that would need the solution itself.
  MaybeFailure leaveToCpu(std::string_view finding) {
    findings_.push_back(concat(finding, ", since the solution is withheld."));
    reliesOnCpu_ = true;
    return std::nullopt;
  }

  MaybeFailure noteSpeed(const SpeedJudgement& judgement) {
    verdict_.stage = "speed";
    findings_.push_back(judgement.comparison);
    return judgement.failure;
  }

  const Exercise& exercise_;
  const Files attempt_;
  const CheckSettings settings_;
  Shared& shared_;
  Solutions& solutions_;
  const std::optional<SolutionRecord> record_ = SolutionRecord::of(exercise_);
  bool reliesOnCpu_ = false;
  Verdict verdict_;
  Strings findings_;
};

Examiner::Examiner(CheckSettings settings)
    : settings_(std::move(settings)), shared_(std::make_unique<Shared>()) {}

Examiner::~Examiner() = default;

Verdict Examiner::check(const Exercise& exercise, const Files& attempt) const {
  CheckSettings settings = settings_;
  if (settings.seed == 0) settings.seed = freshSeed();
  if (const auto record = SolutionRecord::of(exercise))
    settings.seed = record->usableSeed(settings.seed);
  return Examination(exercise, normalised(attempt), settings, *shared_).conclude();
}

Files normalised(Files files) {
  for (auto& [path, contents] : files) contents = toPlainText(contents);
  return files;
}

double pointsFor(const Exercise& exercise, const Verdict& verdict) {
  if (verdict.passed()) return exercise.points;
  for (const std::string& key : {verdict.failure, verdict.stage}) {
    if (exercise.partialCredit.contains(key)) return exercise.partialCredit.at(key);
  }
  return 0;
}

}  // namespace hiplab
