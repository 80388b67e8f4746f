#include "workshop/check/check.h"

#include <sys/random.h>

#include <mutex>

#include "workshop/check/build.h"
#include "workshop/check/results.h"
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

/// The back ends to build for. Mistakes that a GPU hides are also sought on the CPU, and so is the
/// traffic that its caches hide; but not under MPI, which a site may tie to its GPU compiler.
/// The simulator has no times, so its speed goals are all counted on the CPU back end.
std::vector<Backend> backendsFor(const Exercise& exercise, const Backend& chosen) {
  if (chosen.isSimulator() && exercise.speed) return {chosen, cpuBackend()};
  const bool hidden = !exercise.cpuDevices.empty() || (exercise.speed && !exercise.mpi);
  if (chosen.isCpu() || !hidden || cpuBackend().compiler.empty()) return {chosen};
  return {chosen, cpuBackend()};
}

}  // namespace

/// The solutions' programs, and their counts on the CPU back end, by exercise.
struct Examiner::Solutions {
  std::mutex mutex;
  std::map<std::string, double> costs;
  std::map<std::string, std::string> programs;
  /// Programs that share a GPU would spoil each other's times.
  std::mutex gpu;
};

/// One attempt's way through the stages.
class Examiner::Examination {
 public:
  Examination(const Exercise& exercise, Files attempt, CheckSettings settings, Solutions& solutions)
      : exercise_(exercise),
        attempt_(std::move(attempt)),
        settings_(std::move(settings)),
        solutions_(solutions),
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
    const std::string missing = missingRequirement(exercise_, settings_.backend);
    if (!missing.empty()) return Failure{std::string(kSkipped), missing};
    verdict_.stage = "source";
    if (MaybeFailure failure = checkSources(exercise_, attempt_)) return failure;
    const std::string chosen = verdict_.backend;
    for (const Backend& backend : backendsFor(exercise_, settings_.backend)) {
      if (MaybeFailure failure = examineOn(backend)) return failure;
    }
    verdict_.backend = chosen;
    return std::nullopt;
  }

  MaybeFailure examineOn(const Backend& backend) {
    CheckSettings settings = settings_;
    settings.backend = backend;
    Trial trial(exercise_, attempt_, settings);
    verdict_.stage = "build";
    verdict_.backend = backend.describe();
    if (MaybeFailure failure = trial.build()) return failure;

    std::unique_lock gpu(solutions_.gpu, std::defer_lock);
    if (backend.hasGpu()) gpu.lock();
    verdict_.stage = "result";
    const bool profiles = backend.isCpu() && !exercise_.cpuDevices.empty();
    for (const std::string& device :
         profiles ? exercise_.cpuDevices : Strings{backend.architecture}) {
      trial.useDevice(device);
      verdict_.backend = trial.settings().backend.describe();
      if (MaybeFailure failure = checkResults(trial)) return failure;
    }
    if (!exercise_.speed || backend.isSimulator()) return std::nullopt;
    verdict_.stage = "speed";
    return checkSpeed(trial);
  }

  MaybeFailure checkResults(const Trial& trial) {
    if (exercise_.checker == "output") return compareOutput(trial, *solutionLike(trial));
    const Backend& backend = trial.settings().backend;
    const CheckerRun checked =
        exercise_.command.empty() ? runNumberChecker(trial) : runOwnCheck(trial);
    const std::string finding = exercise_.cpuDevices.size() < 2
                                    ? checked.summary
                                    : concat(backend.describe(), ": ", checked.summary);
    if (!contains(findings_, finding)) findings_.push_back(finding);
    return checked.failure;
  }

  MaybeFailure checkSpeed(const Trial& trial) {
    Cost own = measureCost(trial);
    if (own.failure) return own.failure;
    const double solution = solutionCost(trial);
    SpeedJudgement judgement = judgeSpeed(trial, own.value, solution);
    // Someone else's program may have held the GPU.
    if (judgement.failure && !trial.settings().backend.isCpu()) {
      own = measureCost(trial);
      if (own.failure) return own.failure;
      judgement = judgeSpeed(trial, own.value, solution);
    }
    findings_.push_back(judgement.comparison);
    return judgement.failure;
  }

  /// The built solution, with the same seed and device.
  std::unique_ptr<Trial> solutionLike(const Trial& trial) {
    auto solution = std::make_unique<Trial>(exercise_, exercise_.solutionFiles(), trial.settings());
    const std::scoped_lock lock(solutions_.mutex);
    std::string& program = solutions_.programs[exercise_.name + trial.settings().backend.kind];
    if (program.empty()) {
      requireOfSolution(solution->build());
      program = readFile(solution->program());
    } else {
      writeFile(solution->program(), program, true);
    }
    return solution;
  }

  double solutionCost(const Trial& trial) {
    // A count stays true, while a GPU's speed drifts and so is measured beside each attempt.
    const bool counted = trial.settings().backend.isCpu();
    if (counted) {
      const std::scoped_lock lock(solutions_.mutex);
      if (solutions_.costs.contains(exercise_.name)) return solutions_.costs[exercise_.name];
    }
    const Cost cost = measureCost(*solutionLike(trial));
    requireOfSolution(cost.failure);
    const std::scoped_lock lock(solutions_.mutex);
    if (counted) solutions_.costs[exercise_.name] = cost.value;
    return cost.value;
  }

  void requireOfSolution(const MaybeFailure& failure) const {
    if (!failure) return;
    throw Error("the solution of ", exercise_.name, " fails on this machine, so nothing can be ",
                "compared with it. Run: hiplab doctor\n", failure->message);
  }

  const Exercise& exercise_;
  const Files attempt_;
  const CheckSettings settings_;
  Solutions& solutions_;
  Verdict verdict_;
  Strings findings_;
};

Examiner::Examiner(CheckSettings settings)
    : settings_(std::move(settings)), solutions_(std::make_unique<Solutions>()) {}

Examiner::~Examiner() = default;

Verdict Examiner::check(const Exercise& exercise, const Files& attempt) const {
  CheckSettings settings = settings_;
  if (settings.seed == 0) settings.seed = freshSeed();
  return Examination(exercise, normalised(attempt), settings, *solutions_).conclude();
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
