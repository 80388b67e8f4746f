#include "workshop/check/solution_record.h"

#include <algorithm>
#include <set>

#include "workshop/check/build.h"
#include "workshop/check/goals.h"
#include "workshop/check/measures.h"
#include "workshop/check/results.h"
#include "workshop/support/documents.h"

namespace hiplab {
namespace {

constexpr int kFormat = 1;
/// If the program is given the seed, its output is recorded for the seeds from 1 to this.
constexpr std::uint32_t kSeeds = 8;

bool printsBySeed(const Exercise& exercise) {
  return exercise.checker == "output" && contains(join(exercise.arguments, " "), "{seed}");
}

/// Every device on which a check could count the exercise's goals.
Strings devicesFor(const Exercise& exercise, const Backend& backend) {
  if (!backend.isCpu()) return {backend.architecture};
  if (!exercise.cpuDevices.empty()) return exercise.cpuDevices;
  Strings ids;
  for (const devices::Device& device : devices::kDevices) {
    if (device.isSimulated()) ids.emplace_back(device.id);
  }
  return ids;
}

json::Object countsOn(const Trial& trial, Solutions& solutions) {
  json::Object cases;
  for (const auto& [arguments, measures] : GoalJudge(trial, solutions).neededOfSolution()) {
    json::Object counts;
    for (const std::string& measure : measures)
      counts[measure] = solutions.requiredCount(trial, arguments, measure);
    cases[arguments] = std::move(counts);
  }
  return cases;
}

json::Object outputsOn(const Exercise& exercise, CheckSettings settings, Solutions& solutions) {
  json::Object outputs;
  const std::uint32_t seeds = exercise.checker != "output" ? 0
                              : printsBySeed(exercise)     ? kSeeds
                                                           : 1;
  for (settings.seed = 1; settings.seed <= seeds; ++settings.seed) {
    const Trial trial(exercise, {}, settings);
    outputs[concat(settings.seed)] =
        json::Object{{"text", toUtf8(solutions.output(trial))},
                     {"from_kernels", jsonArray(solutions.numbersFromKernels(trial))}};
  }
  return outputs;
}

}  // namespace

std::optional<SolutionRecord> SolutionRecord::of(const Exercise& exercise) {
  const std::string path = joinPath(exercise.folder, kPath);
  if (exercise.hasSolution() || !isFile(path)) return std::nullopt;
  JsonObject root = JsonObject::read(path);
  root.requireFormat(kFormat);
  return SolutionRecord(std::move(root));
}

std::string SolutionRecord::make(const Exercise& exercise, const CheckSettings& given) {
  CheckSettings settings = given;
  settings.seed = 1;
  Solutions solutions;
  const Trial first(exercise, {}, settings);
  const bool onHost =
      exercise.hasNumberChecker() && exercise.hasDefaultGoals && solutions.computesOnHost(first);
  json::Object devices;
  for (const std::string& device : devicesFor(exercise, given.backend)) {
    settings.backend.architecture = device;
    devices[device] = json::Object{{"counts", countsOn(Trial(exercise, {}, settings), solutions)},
                                   {"outputs", outputsOn(exercise, settings, solutions)}};
  }
  return formatJson(json::Object{{"format", kFormat},
                                 {"seeds", printsBySeed(exercise) ? kSeeds : 0},
                                 {"computes_on_host", onHost},
                                 {"devices", std::move(devices)}});
}

std::uint32_t SolutionRecord::usableSeed(std::uint32_t wanted) const {
  const auto seeds = static_cast<std::uint32_t>(std::clamp(root_.number("seeds"), 0.0, 1e6));
  return seeds == 0 ? wanted : 1 + (wanted - 1) % seeds;
}

bool SolutionRecord::computesOnHost() const { return root_.boolean("computes_on_host"); }

bool SolutionRecord::covers(const Trial& trial) const {
  const Backend& backend = trial.settings().backend;
  return !backend.hasGpu() && root_.object("devices").has(backend.architecture);
}

JsonObject SolutionRecord::entry(const Trial& trial, const char* table,
                                 const std::string& key) const {
  const std::string& device = trial.settings().backend.architecture;
  const JsonObject entries = root_.object("devices").object(device).object(table);
  if (entries.has(key)) return entries.object(key);
  throw Error(joinPath(trial.exercise().folder, kPath), ": it has no ", table, " for '", key,
              "' on ", device, ". The instructor must run hiplab distribute again.");
}

JsonObject SolutionRecord::printed(const Trial& trial) const {
  return entry(trial, "outputs", concat(root_.number("seeds") > 0 ? trial.settings().seed : 1));
}

double SolutionRecord::count(const Trial& trial, const std::string& arguments,
                             const std::string& measure) const {
  return entry(trial, "counts", arguments).number(measure);
}

std::string SolutionRecord::output(const Trial& trial) const {
  return printed(trial).string("text");
}

Strings SolutionRecord::numbersFromKernels(const Trial& trial) const {
  return printed(trial).strings("from_kernels");
}

}  // namespace hiplab
