#include "workshop/check/trial.h"

#include <algorithm>

#include "workshop/check/build.h"
#include "workshop/check/machine_fault.h"
#include "workshop/check/results.h"
#include "workshop/course/installation.h"

namespace hiplab {
namespace {

constexpr double kBuildSeconds = 180;

/// The "a.hip:3:7:" that begins `line`, if that is a place in the attempt. Only its files are named
/// by relative paths.
std::string ownPlaceIn(const std::string& line) {
  const std::string place = line.substr(0, line.find(' '));
  const Strings parts = split(place, ':');
  const bool isPlace = place.ends_with(':') && parts.size() > 2 && parseNumber(parts[1]);
  return isPlace && !place.starts_with('/') ? place : "";
}

/// A scheduler's choice of real GPUs must not hide any of the imitated ones.
Environment imitatedDevices(int count) {
  Strings all;
  for (int device = 0; device < count; ++device) all.push_back(concat(device));
  Environment environment{{"HIP_CPU_DEVICE_COUNT", concat(count)}};
  for (const char* vendor : {"ROCR", "HIP", "CUDA"})
    environment[concat(vendor, "_VISIBLE_DEVICES")] = join(all, ",");
  return environment;
}

}  // namespace

Trial::Trial(const Exercise& exercise, const Files& attempt, CheckSettings settings)
    : exercise_(exercise), settings_(std::move(settings)), root_(settings_.scratch) {
  for (const std::string& name : writableSubfolders()) makeFolders(root_ / name);
  Files files = attempt;
  files.merge(exercise.starterFiles());
  writeFiles(root_ / "work", files);
}

double Trial::timeoutSeconds() const {
  return exercise_.timeoutSeconds > 0 ? exercise_.timeoutSeconds : settings_.timeoutSeconds;
}

MaybeFailure Trial::build() const {
  if (!exercise_.buildsProgram()) return std::nullopt;
  const Outcome outcome =
      runConfined(compileCommand(exercise_, settings_.backend, program()), kBuildSeconds);
  if (MaybeFailure limit = limitFailure(outcome, "The build")) return limit;
  if (outcome.ok()) return std::nullopt;
  // Debian's hipcc comes without it, and only the compiler knows where it looks.
  if (exercise_.blas && contains(outcome.out, "'hipblas/hipblas.h' file not found")) {
    return Failure{std::string(kSkipped),
                   "It needs hipBLAS, which this ROCm lacks. Install it, or use --backend cpu."};
  }
  return Failure{"compile-error",
                 concat("It does not compile:\n", fromFirstError(tidy(outcome.out)))};
}

void Trial::addCheckFiles() const {
  removeAll(root_ / "work/check");
  writeFiles(root_ / "work", exercise_.checkFiles());
}

Strings Trial::confinement(const Strings& alsoWritable) const {
  if (settings_.sandbox == nullptr) return {};
  return settings_.sandbox->prefix(root_.path(), settings_.backend, alsoWritable);
}

Outcome Trial::supervise(Process process, double seconds) const {
  process.folder = root_ / "work";
  process.limits.seconds = seconds;
  process.environment.merge(runEnvironment(settings_.backend));
  if (exercise_.cpuDeviceCount > 0 && !settings_.backend.hasGpu())
    process.environment.merge(imitatedDevices(exercise_.cpuDeviceCount));
  if (settings_.sandbox == nullptr) return run(process);
  return settings_.sandbox->run(std::move(process), root_.path());
}

Outcome Trial::runConfined(const Strings& command, double seconds,
                           const Environment& environment) const {
  Process process{.command = confinement(),
                  .environment = environment,
                  .limits = {.outputBytes = 4 * kMegabyte},
                  .mergeErrors = true};
  append(process.command, command);
  return supervise(std::move(process), seconds);
}

// A broken reference says as little about the attempt as a broken machine does.
std::shared_ptr<const checkers::Kernel> Trial::reference() const try {
  if (exercise_.checker != "reference") return nullptr;
  return settings_.references->get(joinPath(exercise_.folder, "check/reference.cpp"),
                                   settings_.scratch);
} catch (const std::runtime_error& error) {
  throw MachineFault(error.what());
}

std::string Trial::countedCase() const {
  const std::shared_ptr<const checkers::Kernel> own = reference();
  return own ? own->countedCase : checkers::countedCase(exercise_.checker);
}

checkers::Result Trial::runChecker(checkers::Request request) const try {
  request.kernel = exercise_.checker;
  request.reference = reference();
  request.seed = settings_.seed;
  request.backend = settings_.backend.kind;
  request.hostMayCompute = hostMayCompute_;
  request.timeoutSeconds = timeoutSeconds();
  request.scratch = root_ / "exchange";
  makeFolders(request.scratch);
  request.command = confinement({"{exchange}"});
  if (exercise_.mpi) append(request.command, settings_.backend.launcher);
  append(request.command, settings_.backend.running({program()}));
  request.run = [this](const Process& process) { return supervise(process, timeoutSeconds()); };
  return checkers::check(request);
} catch (const checkers::BrokenReference& error) {
  throw MachineFault(error.what());
} catch (const std::runtime_error& error) {
  throw Error(exercise_.name, ": ", error.what());
}

std::string Trial::tidy(const std::string& text) const {
  const std::string own = replaceAll(replaceAll(text, root_ / "work/", ""), root_ / "", "");
  return replaceAll(own, sharePath("solutions/harness") + '/', "");
}

// Compilers bury the first error under warnings and notes, and place a template's in its header.
std::string fromFirstError(const std::string& output) {
  Strings all = lines(output);
  const auto isError = [](const std::string& line) {
    return contains(line, "error: ") || contains(line, "undefined reference");
  };
  const auto error = std::ranges::find_if(all, isError);
  if (error == all.end()) return excerpt(output, 20);
  const auto isOwnUse = [](const std::string& line) {
    return !ownPlaceIn(line).empty() &&
           (contains(line, "required from here") || contains(line, "requested here"));
  };
  if (error->starts_with('/') && contains(*error, "error: ")) {
    // g++ names the use before the error, and Clang after it.
    const auto nextError = std::find_if(error + 1, all.end(), isError);
    auto use = std::find_if(error, nextError, isOwnUse);
    if (use == nextError && error != all.begin() && isOwnUse(error[-1])) use = error - 1;
    if (use != nextError)
      return concat(ownPlaceIn(*use), ' ', error->substr(error->find("error: ")));
  }
  return excerpt(join(Strings(error, all.end()), "\n"), 20);
}

MaybeFailure limitFailure(const Outcome& outcome, std::string_view what) {
  using End = Outcome::End;
  static const std::map<End, std::string> kIds{{End::kTime, "timeout"},
                                               {End::kOutput, "output-flood"},
                                               {End::kMemory, "memory-limit"},
                                               {End::kTasks, "process-limit"},
                                               {End::kDisk, "disk-limit"}};
  if (!outcome.hitLimit()) return std::nullopt;
  return Failure{kIds.at(outcome.end), concat(what, ' ', outcome.describe(), '.')};
}

std::string failureIdIn(const std::string& output, const std::string& fallback) {
  constexpr std::size_t kLongestId = 40;
  for (const std::string& line : lines(output)) {
    const std::size_t open = line.rfind('[');
    if (open == std::string::npos || !line.ends_with(']')) continue;
    std::string id = line.substr(open + 1, line.size() - open - 2);
    if (!id.empty() && id.size() <= kLongestId && id[0] >= 'a' &&
        id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos) {
      return id;
    }
  }
  return fallback;
}

}  // namespace hiplab
