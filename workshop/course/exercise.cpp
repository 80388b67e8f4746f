#include "workshop/course/exercise.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "checkers/check.h"
#include "workshop/check/measures.h"
#include "workshop/course/includes.h"
#include "workshop/course/installation.h"
#include "workshop/support/documents.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

constexpr double kLast = std::numeric_limits<double>::max();

bool staysInside(const std::string& path) {
  return !path.empty() && !path.starts_with('/') && !contains(split(path, '/'), "..");
}

Strings relativePaths(const JsonObject& manifest, std::string_view key) {
  const Strings paths = manifest.strings(key);
  for (const std::string& path : paths) {
    if (!staysInside(path)) manifest.fail(key, concat("names '", path, "', outside the exercise"));
  }
  return paths;
}

/// The file that a manifest means by a path under solutions/. Format 1 can also name the solution
/// of an installed exercise, as in "17-streams/overlap.hip".
std::string installedSolution(const std::string& path) {
  const std::size_t slash = path.find('/');
  const std::string exercise = sharePath(joinPath("exercises", path.substr(0, slash)));
  if (slash != std::string::npos && isFile(joinPath(exercise, "exercise.json"))) {
    const std::string own = concat(exercise, "/solution", path.substr(slash));
    if (isFile(own)) return own;
  }
  return joinPath(sharePath("solutions"), path);
}

/// Reads {"name in the workspace": "path under solutions/"}.
std::map<std::string, std::string> fromSolutions(const JsonObject& manifest, std::string_view key) {
  std::map<std::string, std::string> paths;
  const JsonObject object = manifest.object(key);
  for (const std::string& name : object.keys()) {
    if (!staysInside(name)) manifest.fail(key, concat("names '", name, "', outside the exercise"));
    paths[name] = installedSolution(object.string(name));
  }
  return paths;
}

void readFiles(const JsonObject& manifest, Exercise& exercise) {
  exercise.edit = relativePaths(manifest, "edit");
  if (exercise.edit.empty()) manifest.fail("edit", "must list the files that the attendee writes");
  exercise.given = fromSolutions(manifest, "given");
  exercise.solution = fromSolutions(manifest, "solution");
  for (const std::string& file : exercise.edit) {
    const std::string own = concat(exercise.folder, "/solution/", file);
    // An exercise that replaces an installed one may leave the solution to it.
    const std::string installed = installedSolution(joinPath(exercise.name, file));
    exercise.solution.emplace(file, !isFile(own) && isFile(installed) ? installed : own);
  }
}

void readBuild(const JsonObject& manifest, Exercise& exercise) {
  exercise.make = manifest.string("make", "");
  exercise.cmake = manifest.string("cmake", "");
  if (!exercise.make.empty() && !exercise.cmake.empty())
    manifest.fail("cmake", "cannot be used with \"make\"; keep one of them");
  exercise.sources = relativePaths(manifest, "sources");
  if (!manifest.has("sources") && !exercise.buildsProgram()) {
    for (const std::string& file : exercise.edit) {
      if (contains({".hip", ".cu", ".cpp"}, extension(file))) exercise.sources.push_back(file);
    }
  }
  exercise.flags = manifest.strings("flags");
  exercise.mpi = manifest.boolean("mpi");
  exercise.blas = manifest.boolean("blas");
  exercise.needs = manifest.strings("needs");
}

void requireCounted(const JsonObject& object, const Exercise& exercise) {
  const Measure::Counter counter = findMeasure(object.string("measure")).counter;
  if (counter == Measure::Counter::kSimulator && exercise.machineCode.empty())
    object.fail("measure", R"(is counted in machine code: add "machine_code": "gfx90a")");
  if (counter == Measure::Counter::kCpu && !exercise.machineCode.empty())
    object.fail("measure", R"(is not counted in machine code: leave out "machine_code")");
}

Goal readGoal(const JsonObject& object, const std::string& id, const Exercise& exercise) {
  object.allowOnly({"id", "measure", "case", "at_least", "at_most", "relative", "advice"});
  Goal goal{.id = id,
            .measure = object.string("measure"),
            .arguments = object.string("case", ""),
            .isRelative = object.boolean("relative"),
            .advice = object.string("advice")};
  if (!contains(measureNames(), goal.measure)) {
    object.fail("measure", concat("is '", goal.measure,
                                  "', but must be one of: ", join(measureNames(), ", ")));
  }
  requireCounted(object, exercise);
  if (object.has("at_least")) goal.atLeast = object.number("at_least");
  if (object.has("at_most")) goal.atMost = object.number("at_most");
  if (!goal.atLeast && !goal.atMost) object.fail("measure", R"(needs "at_least" or "at_most")");
  if (goal.atLeast && goal.atMost && *goal.atLeast > *goal.atMost)
    object.fail("at_least", R"(is more than "at_most", so nothing could pass)");
  return goal;
}

void readGoals(const JsonObject& manifest, Exercise& exercise) {
  exercise.hasDefaultGoals = manifest.boolean("default_goals", true);
  for (const JsonObject& goal : manifest.objects("goals")) {
    if (!exercise.buildsProgram())
      manifest.fail("goals", "needs a program: list its files in \"sources\"");
    if (goal.has("case") && !exercise.command.empty())
      goal.fail("case", "cannot be used with \"command\", which chooses the arguments itself");
    exercise.goals.push_back(readGoal(goal, goal.string("id"), exercise));
  }
}

SpeedGoal readSpeed(const JsonObject& speed, const Exercise& exercise) {
  speed.allowOnly({"measure", "case", "within", "gpu_within", "nearly_within", "advice", "causes"});
  SpeedGoal goal{speed.string("measure"),          speed.string("case"),
                 speed.number("within", 1.25),     speed.number("gpu_within", 1.25),
                 speed.number("nearly_within", 0), speed.string("advice", "")};
  for (const JsonObject& cause : speed.objects("causes"))
    goal.causes.push_back(readGoal(cause, "", exercise));
  if (contains(measureNames(), goal.measure)) requireCounted(speed, exercise);
  if (goal.within < 1) speed.fail("within", "must be 1 or more, or the solution fails");
  if (goal.gpuWithin < 1) speed.fail("gpu_within", "must be 1 or more, or the solution fails");
  return goal;
}

/// The checkers' own spelling of `name`, or `name` itself if it is none of theirs.
std::string checkerName(const std::string& name) {
  for (const std::string& known : checkers::kernelNames()) {
    if (foldedName(known) == foldedName(name)) return known;
  }
  return name;
}

void readCheck(const JsonObject& manifest, Exercise& exercise) {
  exercise.ported = manifest.boolean("ported");
  exercise.checkedCalls = manifest.boolean("checked_calls");
  for (const JsonObject& rule : manifest.objects("rules")) {
    rule.allowOnly({"id", "file", "uses", "avoids", "message"});
    exercise.rules.push_back({rule.string("id"), rule.string("file", exercise.edit[0]),
                              rule.strings("uses"), rule.strings("avoids"),
                              rule.string("message")});
    if (!contains(exercise.edit, exercise.rules.back().file)) {
      rule.fail("file", "must be one of the files in \"edit\"");
    }
  }
  exercise.checker = checkerName(manifest.string("checker", ""));
  exercise.arguments = manifest.strings("arguments");
  exercise.command = manifest.strings("command");
  if (exercise.checker.empty() == exercise.command.empty()) {
    manifest.fail("checker", "or \"command\" must be there, but not both");
  }
  if (!exercise.checker.empty() && !exercise.buildsProgram()) {
    manifest.fail("checker", "needs a program: list its files in \"sources\"");
  }
  exercise.timeoutSeconds = manifest.number("timeout", 0);
  exercise.cpuDevices = manifest.strings("cpu_devices");
  if (manifest.has("speed")) {
    if (!exercise.hasNumberChecker()) {
      manifest.fail("speed",
                    "needs the checker 'reference', or one that 'hiplab-check --list' names");
    }
    exercise.speed = readSpeed(manifest.object("speed"), exercise);
  }
}

void readDevices(const JsonObject& manifest, Exercise& exercise) {
  constexpr int kMostDevices = 16;
  if (manifest.has("cpu_device_count")) {
    const double count = manifest.number("cpu_device_count");
    if (count < 1 || count > kMostDevices || count != std::floor(count))
      manifest.fail("cpu_device_count", concat("must be a whole number from 1 to ", kMostDevices));
    exercise.cpuDeviceCount = static_cast<int>(count);
  }
  if (!manifest.has("machine_code")) return;
  exercise.machineCode = manifest.string("machine_code");
  if (!contains(Strings{"gfx906", "gfx90a"}, exercise.machineCode))
    manifest.fail("machine_code", "must be a GPU of the simulator's: gfx906 or gfx90a");
  if (!exercise.buildsProgram())
    manifest.fail("machine_code", "needs a program: list its files in \"sources\"");
  for (const char* key : {"speed", "cpu_devices", "checked_calls"}) {
    if (manifest.has(key)) manifest.fail(key, "cannot be used with \"machine_code\"");
  }
}

void readCredit(const JsonObject& manifest, Exercise& exercise) {
  exercise.points = manifest.number("points");
  if (exercise.points < 0) manifest.fail("points", "must not be negative");
  const JsonObject credit = manifest.object("partial_credit");
  for (const std::string& failure : credit.keys()) {
    const double points = exercise.partialCredit[failure] = credit.number(failure);
    if (points < 0 || points >= exercise.points) {
      credit.fail(failure, concat("must be at least 0 and less than ", exercise.points));
    }
  }
  exercise.starterFailsWith = manifest.string("starter_fails_with");
}

}  // namespace

std::string foldedName(std::string_view name) {
  std::string folded = lowerCase(name);
  std::erase_if(folded, [](char c) { return c == '-' || c == '_' || c == ' '; });
  return folded;
}

Exercise Exercise::load(const std::string& folder) {
  const JsonObject manifest = JsonObject::read(joinPath(folder, "exercise.json"));
  manifest.requireFormat(1);
  manifest.allowOnly({"format",
                      "title",
                      "part",
                      "order",
                      "edition",
                      "minutes",
                      "points",
                      "optional",
                      "hints",
                      "edit",
                      "given",
                      "solution",
                      "sources",
                      "make",
                      "cmake",
                      "flags",
                      "mpi",
                      "blas",
                      "needs",
                      "ported",
                      "checked_calls",
                      "rules",
                      "checker",
                      "arguments",
                      "command",
                      "timeout",
                      "cpu_devices",
                      "cpu_device_count",
                      "machine_code",
                      "speed",
                      "goals",
                      "default_goals",
                      "partial_credit",
                      "starter_fails_with"});
  Exercise exercise{.name = fileName(folder), .folder = folder, .title = manifest.string("title")};
  if (shellQuote(exercise.name) != exercise.name) {
    throw Error(folder, ": name the folder with letters, digits and dashes, such as 20-scan");
  }
  exercise.part = static_cast<int>(manifest.number("part", 0));
  exercise.order =
      manifest.number("order", parseNumber(split(exercise.name, '-')[0]).value_or(kLast));
  exercise.edition = static_cast<int>(manifest.number("edition", 1));
  exercise.minutes = static_cast<int>(manifest.number("minutes", 0));
  exercise.optional = manifest.boolean("optional");
  exercise.hints = manifest.strings("hints");
  readFiles(manifest, exercise);
  readBuild(manifest, exercise);
  readDevices(manifest, exercise);
  readCheck(manifest, exercise);
  readGoals(manifest, exercise);
  readCredit(manifest, exercise);
  return exercise;
}

Files Exercise::starterFiles() const {
  Files files;
  for (const std::string& path : listFiles(folder)) {
    const std::string top = split(path, '/')[0];
    if (!contains({"exercise.json", "solution", "check", "tidy-flags.txt"}, top)) {
      files[path] = readFile(joinPath(folder, path));
    }
  }
  for (const auto& [path, origin] : given) files[path] = readFile(origin);
  return files;
}

Files Exercise::solutionFiles() const {
  if (!hasSolution() && isFile(sharePath(kWithheldMark))) {
    throw Error("the solution of ", name, " is withheld from this package, which is for graded ",
                "work. Only the full installation can show it, run it, verify or grade.");
  }
  Files files;
  for (const auto& [path, origin] : solution) files[path] = readFile(origin);
  return files;
}

Files Exercise::checkFiles() const {
  Files files;
  for (const std::string& path : listFiles(joinPath(folder, "check"))) {
    files[joinPath("check", path)] = readFile(concat(folder, "/check/", path));
  }
  return files;
}

Files Exercise::attemptIn(const std::string& attemptFolder) const {
  const auto find = [&](const std::string& file) -> std::optional<std::string> {
    const std::string path = joinPath(attemptFolder, file);
    if (!isFile(path)) return std::nullopt;
    return readFile(path, kLargestSource);
  };
  Files files;
  for (const std::string& file : edit) {
    if (const std::optional<std::string> contents = find(file)) files[file] = *contents;
  }
  addOwnHeaders(files, find);
  return files;
}

void Exercise::addOwnHeaders(
    Files& attempt,
    const std::function<std::optional<std::string>(const std::string&)>& find) const {
  constexpr std::size_t kMostFiles = 64;
  Strings unread;
  for (const auto& [file, text] : attempt) append(unread, includedBy(file, text));
  while (!unread.empty() && attempt.size() < kMostFiles) {
    const std::string path = unread.back();
    unread.pop_back();
    const bool handedOut =
        given.contains(path) || isFile(joinPath(folder, path)) || isHarnessHeader(path);
    if (!staysInside(path) || handedOut || contains(edit, path) || attempt.contains(path)) continue;
    const std::optional<std::string> contents = find(path);
    if (!contents) continue;
    attempt[path] = *contents;
    append(unread, includedBy(path, *contents));
  }
}

bool Exercise::hasSolution() const {
  return std::ranges::all_of(solution, [](const auto& file) { return isFile(file.second); });
}

}  // namespace hiplab
