#include "workshop/check/error_checks.h"

#include <set>

#include "workshop/check/observation.h"

namespace hiplab {
namespace {

constexpr std::size_t kMostCalls = 200;

std::vector<JsonObject> numberedCalls(const Observation& run) {
  return run.reports.empty() ? std::vector<JsonObject>() : run.reports[0].objects("numbered_calls");
}

/// The lines without their numbers, since times change from run to run.
std::set<std::string> wordingOf(const std::string& output) {
  std::set<std::string> wording;
  for (std::string line : lines(output)) {
    for (const char* number : {"nan", "inf", "e+", "e-"}) line = replaceAll(line, number, "");
    std::erase_if(line, [](char c) { return contains("0123456789.- ", {&c, 1}); });
    wording.insert(line);
  }
  return wording;
}

/// It is enough to stop, to end with another status, to say something, or to try again.
bool behavesAlike(const Observation& run, const Observation& usual) {
  return run.ending == usual.ending && numberedCalls(run).size() == numberedCalls(usual).size() &&
         wordingOf(run.output) == wordingOf(usual.output);
}

bool isLaunch(const JsonObject& call) { return contains(call.string("name"), "Launch"); }

bool isInHarness(const JsonObject& place) {
  return fileName(parentPath(place.string("file"))) == "harness";
}

/// "a.hip:7: the result of hipFree is ignored, as called from a.hip:30"
std::string describe(const JsonObject& call) {
  Strings places;
  for (const JsonObject& place : call.objects("places")) {
    if (isInHarness(place)) break;
    const std::string shown = concat(place.string("file"), ':', place.number("line"));
    if (!contains(places, shown)) places.push_back(shown);
  }
  return concat(places.empty() ? "" : places[0] + ": ",
                isLaunch(call) ? "nothing checks hipGetLastError after this launch"
                               : concat("the result of ", call.string("name"), " is ignored"),
                places.size() > 1 && !isLaunch(call) ? concat(", as called from ", places[1]) : "");
}

}  // namespace

MaybeFailure checkErrorChecks(const Trial& trial) {
  const Exercise& exercise = trial.exercise();
  const std::string arguments = exercise.hasNumberChecker() ? trial.countedCase() : "";
  const auto runFailing = [&](std::size_t number) {
    return observe(trial, arguments, {{"HIP_CPU_FAIL_CALL", concat(number)}});
  };
  const Observation usual = runFailing(0);
  const std::vector<JsonObject> calls = numberedCalls(usual);
  Strings unnoticed;
  for (std::size_t i = 0; i < std::min(calls.size(), kMostCalls); ++i) {
    const JsonObject& call = calls[i];
    const std::vector<JsonObject> places = call.objects("places");
    if (!places.empty() && isInHarness(places[0])) continue;
    const bool noticed = call.boolean("failed") ? !isLaunch(call) || call.boolean("asked_for")
                                                : !behavesAlike(runFailing(i + 1), usual);
    const std::string finding = printable(trial.tidy(describe(call)));
    if (!noticed && !contains(unnoticed, finding)) unnoticed.push_back(finding);
  }
  if (unnoticed.empty()) return std::nullopt;
  return Failure{"unchecked-call",
                 concat("When one of these calls fails, the program goes on and says nothing:\n",
                        indent(excerpt(join(unnoticed, "\n"), 12), 2))};
}

}  // namespace hiplab
