#include "workshop/check/observation.h"

#include "workshop/check/results.h"

namespace hiplab {
namespace {

Failure unusableCounts(std::string_view cause) {
  return {"no-measurement", concat("The counts are unusable: ", cause)};
}

void addReport(const std::string& text, Observation& run) {
  try {
    run.reports.push_back(JsonObject::parse(text, "the run report"));
  } catch (const Error& error) {
    if (!run.failure) run.failure = unusableCounts(error.what());
  }
}

Observation observeCase(const Trial& trial, const std::string& arguments,
                        const Environment& environment) {
  const CheckerRun checked =
      runNumberChecker(trial, {.onlyCase = arguments, .environment = environment});
  Observation run{checked.failure, checked.lastCase.output, checked.lastCase.ending};
  if (!checked.lastCase.backendReport.empty()) addReport(checked.lastCase.backendReport, run);
  for (const checkers::Rate& rate : checked.lastCase.rates) {
    if (rate.unit == "GB/s")
      run.bandwidths.push_back({1e9 * rate.value * rate.seconds, rate.seconds});
  }
  return run;
}

Observation observeProcesses(const Trial& trial, const std::string& arguments,
                             Environment environment) {
  const TemporaryFolder folder(parentPath(trial.program()));
  environment["HIP_CPU_REPORT"] = folder / "%p.json";
  const bool prints = trial.exercise().command.empty();
  if (prints) environment["HIP_CPU_VALUES"] = folder / "%p.values";
  const Outcome outcome =
      prints ? runForOutput(trial, arguments, environment) : runCommand(trial, environment);
  Observation run{endingFailure(trial, outcome), outcome.out, outcome.describe()};
  for (const std::string& name : listFolder(folder.path())) {
    if (isLink(folder / name) || !isFile(folder / name)) continue;
    if (name.ends_with(".json")) addReport(readFile(folder / name, 256 * kMegabyte), run);
    if (name.ends_with(".values"))
      run.valuesLogs.push_back(readFile(folder / name, 256 * kMegabyte));
  }
  return run;
}

MaybeFailure gapInCounts(const JsonObject& report) {
  if (report.number("events_dropped", 0) > 0) return unusableCounts("there are too many launches");
  for (const JsonObject& launch : report.objects("launches")) {
    if (launch.has("work") || launch.boolean("library")) continue;
    return unusableCounts(
        "a kernel was built with --no-checks, or by another hipcc-cpu than hiplab's own");
  }
  return std::nullopt;
}

}  // namespace

Observation observe(const Trial& trial, const std::string& arguments,
                    const Environment& environment) {
  return trial.exercise().hasNumberChecker() ? observeCase(trial, arguments, environment)
                                             : observeProcesses(trial, arguments, environment);
}

Observation observeCounted(const Trial& trial, const std::string& arguments) {
  Observation run = observe(trial, arguments, {{"HIP_CPU_COUNTERS", "1"}});
  for (const JsonObject& report : run.reports) {
    if (!run.failure) run.failure = gapInCounts(report);
  }
  return run;
}

}  // namespace hiplab
