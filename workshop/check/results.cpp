#include "workshop/check/results.h"

#include <algorithm>
#include <cmath>

#include "workshop/course/installation.h"

namespace hiplab {
namespace {

constexpr std::size_t kShownLines = 16;
constexpr int kSkipStatus = 77;

Failure failureOf(const checkers::Failure& failure, const std::string& arguments,
                  const Trial& trial) {
  Strings parts{concat("With ", arguments, ": ", failure.summary)};
  // Beside a verdict on the numbers, the program's own timings would only distract.
  if (!failure.mismatch && failure.pattern != "host-computed")
    parts.push_back(excerpt(trial.tidy(failure.log), kShownLines));
  parts.push_back(failure.advice);
  std::erase(parts, "");
  const bool hasOwnId = failure.pattern == "backend-check" && !failure.detail.empty();
  return {hasOwnId ? failure.detail : failure.pattern, printable(trial.tidy(join(parts, "\n")))};
}

Strings wordsOf(const std::string& line) {
  Strings words = split(replaceAll(line, "\t", " "), ' ');
  std::erase(words, "");
  return words;
}

bool sameWord(const std::string& actual, const std::string& expected) {
  const std::optional<double> a = parseNumber(actual);
  const std::optional<double> b = parseNumber(expected);
  // Whole numbers are counts, and must be exact.
  if (!a || !b) return actual == expected;
  return std::abs(*a - *b) <= (contains(expected, ".") ? kOutputTolerance * std::abs(*b) : 0);
}

Strings expand(const Strings& words, const Trial& trial) {
  const CheckSettings& settings = trial.settings();
  const std::map<std::string, std::string> values{{"{program}", trial.program()},
                                                  {"{seed}", concat(settings.seed)},
                                                  {"{backend}", settings.backend.kind},
                                                  {"{share}", sharePath()},
                                                  {"{hiplab}", executablePath()}};
  Strings expanded;
  for (std::string word : words) {
    for (const auto& [name, value] : values) word = replaceAll(word, name, value);
    append(expanded, word == "{launcher}" ? settings.backend.launcher : Strings{word});
  }
  return expanded;
}

}  // namespace

CheckerRun runNumberChecker(const Trial& trial, checkers::Request request) {
  const checkers::Result result = trial.runChecker(std::move(request));
  CheckerRun checked{.lastCase = result.cases.back()};
  if (result.failure)
    checked.failure = failureOf(*result.failure, checked.lastCase.arguments, trial);
  std::size_t values = 0;
  for (const checkers::CaseResult& one : result.cases) values += one.values;
  checked.summary =
      concat("All ", values, " values are right, in ", counted(result.cases.size(), "case"), '.');
  return checked;
}

Outcome runForOutput(const Trial& trial, const std::string& arguments, Environment environment) {
  Strings command{"{program}"};
  append(command, arguments.empty() ? trial.exercise().arguments : wordsOf(arguments));
  environment["HIP_CPU_LEAKS"] = "0";
  return trial.runConfined(trial.settings().backend.running(expand(command, trial)),
                           trial.timeoutSeconds(), environment);
}

MaybeFailure endingFailure(const Trial& trial, const Outcome& outcome) {
  if (MaybeFailure limit = limitFailure(outcome, "The program")) return limit;
  if (outcome.ok()) return std::nullopt;
  const bool crashed = outcome.end == Outcome::End::kSignalled;
  return Failure{failureIdIn(outcome.out, crashed ? "crash" : "exit-code"),
                 concat("The program ", outcome.describe(), ":\n",
                        excerpt(trial.tidy(outcome.out), kShownLines))};
}

MaybeFailure compareText(const std::string& actual, const std::string& expected) {
  const Strings actualLines = lines(trim(actual));
  const Strings expectedLines = lines(trim(expected));
  for (std::size_t i = 0; i < std::max(actualLines.size(), expectedLines.size()); ++i) {
    const auto lineOf = [&](const Strings& all) { return i < all.size() ? all[i] : ""; };
    if (!std::ranges::equal(wordsOf(lineOf(actualLines)), wordsOf(lineOf(expectedLines)),
                            sameWord)) {
      return Failure{"wrong-output", concat("Line ", i + 1, " of the output differs.\n  expected: ",
                                            excerpt(lineOf(expectedLines), 1),
                                            "\n  printed:  ", excerpt(lineOf(actualLines), 1))};
    }
  }
  return std::nullopt;
}

Outcome runCommand(const Trial& trial, Environment environment) {
  const CheckSettings& settings = trial.settings();
  trial.addCheckFiles();
  environment.insert({{"HIPLAB_SEED", concat(settings.seed)},
                      {"HIPLAB_BACKEND", settings.backend.kind},
                      {"HIPLAB_ARCH", settings.backend.architecture},
                      {"HIPLAB_LAUNCHER", join(settings.backend.launcher, " ")}});
  return trial.runConfined(settings.backend.running(expand(trial.exercise().command, trial)),
                           trial.timeoutSeconds(), environment);
}

CheckerRun runOwnCheck(const Trial& trial) {
  const Outcome outcome = runCommand(trial);
  if (MaybeFailure limit = limitFailure(outcome, "The check")) return {limit};
  const std::string output = excerpt(trial.tidy(outcome.out), 2 * kShownLines);
  if (outcome.ok()) return {.summary = output};
  const bool skipped = outcome.end == Outcome::End::kExited && outcome.code == kSkipStatus;
  return {Failure{skipped ? std::string(kSkipped) : failureIdIn(outcome.out, "check-failed"),
                  output.empty() ? concat("The check ", outcome.describe(), '.') : output}};
}

}  // namespace hiplab
