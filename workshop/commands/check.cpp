#include <algorithm>

#include "workshop/commands/attendee.h"
#include "workshop/support/console.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

std::vector<const Exercise*> chosenExercises(const Session& session, const Arguments& arguments) {
  if (!arguments.has("all")) return {&session.exercise(arguments.operand())};
  if (!arguments.operands().empty()) throw Error("give a NAME or --all, not both");
  return session.required();
}

int check(const Arguments& arguments) {
  const Session session(arguments);
  const bool own = !arguments.has(kSolutionOption.name);
  const bool json = arguments.has("json");
  const bool all = arguments.has("all");
  const std::vector<const Exercise*> exercises = chosenExercises(session, arguments);
  const CheckSettings settings = ownSettings(session, arguments);
  const Examiner examiner(settings);
  unwindOnInterrupt();
  if (!json) printLine(announcement(settings.backend));

  json::Array verdicts;
  std::size_t passed = 0;
  std::size_t failed = 0;
  for (const Exercise* exercise : exercises) {
    const Verdict verdict = own ? checkAndRecord(session, examiner, *exercise)
                                : examiner.check(*exercise, exercise->solutionFiles());
    if (!json) own && !all ? printVerdict(session, verdict) : print(verdict.toText(true));
    verdicts.push_back(verdict.toJson());
    passed += verdict.passed() ? 1 : 0;
    failed += verdict.failed() ? 1 : 0;
  }
  const json::Value result =
      all ? json::Object{{"format", 1}, {"verdicts", std::move(verdicts)}} : verdicts.front();
  if (json) printJson(result);
  if (all && !json) printLine(bar(passed, exercises.size()), " pass");
  if (arguments.has("report")) writeJson(arguments.value("report"), result);
  return failed > 0 ? kExitFailed : passed > 0 ? kExitPassed : kExitSkipped;
}

}  // namespace

Command checkCommand() {
  return {"check",
          "[NAME]",
          "Build an exercise, run it and check its numbers",
          {{"all", "", "check every exercise that is not optional"},
           kSeedOption,
           kTimeoutOption,
           kSolutionOption,
           kBackendOption,
           kArchOption,
           kJsonOption,
           {"report", "FILE", "also write the JSON result to FILE"},
           kExercisesOption},
          check};
}

}  // namespace hiplab
