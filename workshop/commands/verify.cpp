#include <algorithm>

#include "workshop/check/build.h"
#include "workshop/commands/attendee.h"
#include "workshop/course/answers.h"
#include "workshop/course/installation.h"
#include "workshop/course/readme.h"
#include "workshop/support/console.h"

namespace hiplab {
namespace {

constexpr double kBlockSeconds = 900;

/// Proves that an exercise is fit to hand out.
class Verifier {
 public:
  Verifier(const Exercise& exercise, const CheckSettings& settings)
      : exercise_(exercise),
        backend_(runningBackend(exercise, settings.backend)),
        judging_(judgingBackend(exercise, settings.backend)),
        timeoutSeconds_(settings.timeoutSeconds),
        examiner_(settings) {}

  int verify() {
    printLine(styled(Style::kBold, exercise_.name));
    const Files starter = exercise_.starterFiles();
    const std::string readme = starter.contains("README.md") ? starter.at("README.md") : "";
    verifyText(readme);
    const Verdict solution = examiner_.check(exercise_, exercise_.solutionFiles());
    if (solution.skipped()) {
      print(indent(solution.toText(true), 2));
      return sound_ ? kExitSkipped : kExitFailed;
    }
    expect(solution.passed(), "the solution passes", solution.toText(false));
    verifyStarter(starter);
    verifyOtherAnswers();
    runReadme(readme);
    return sound_ ? kExitPassed : kExitFailed;
  }

  int verifyOnlyAnswers() {
    printLine(styled(Style::kBold, exercise_.name));
    const bool any = missingRequirement(exercise_, judging_).empty() && verifyOtherAnswers();
    return !any ? kExitSkipped : sound_ ? kExitPassed : kExitFailed;
  }

 private:
  void expect(bool holds, std::string_view claim, std::string_view evidence = "") {
    printLine("  ", holds ? styled(Style::kGreen, "yes ") : styled(Style::kRed, "NO  "), claim);
    if (!holds) print(indent(evidence, 6));
    sound_ = sound_ && holds;
  }

  /// A manifest names the verdicts of the back end that counts its goals. A GPU shows the same
  /// mistakes otherwise.
  [[nodiscard]] bool givesNamedVerdicts() const {
    return judging_.isCpu() || !exercise_.machineCode.empty();
  }

  void verifyText(const std::string& readme) {
    Strings lacking{"## Goal", concat("Time: ", exercise_.minutes, " minutes"), "## Steps",
                    "## Expected output", "## Questions"};
    std::erase_if(lacking, [&](const std::string& part) { return contains(readme, part); });
    expect(lacking.empty(), "README.md has its parts", concat("Add:\n", join(lacking, "\n")));
    expect(exercise_.hints.size() >= 2, "hints lead from a nudge to the answer",
           "Give two or more \"hints\".");
    const std::string key = joinPath(exercise_.folder, "solution/answers.md");
    if (!isFile(key)) return;
    const std::size_t questions = countItems(readme, "Questions");
    const std::size_t answers = countItems(readFile(key), "Questions");
    expect(answers == questions, "the key answers each question",
           concat("Under \"## Questions\", README.md has ", counted(questions, "numbered item"),
                  ", and solution/answers.md has ", answers, '.'));
  }

  void verifyStarter(Files starter) {
    std::erase_if(starter, [&](const auto& file) { return !contains(exercise_.edit, file.first); });
    const Verdict verdict = examiner_.check(exercise_, starter);
    const bool intended = verdict.failure == exercise_.starterFailsWith || !givesNamedVerdicts();
    expect(
        verdict.failed() && intended,
        concat("the starter fails with ", intended ? verdict.failure : exercise_.starterFailsWith),
        verdict.toText(false));
    expect(verdict.points == 0, "the starter earns nothing", "Change \"partial_credit\".");
  }

  /// False if none was checked.
  bool verifyOtherAnswers() {
    const std::vector<Answer> answers = otherAnswers(exercise_);
    if (!answers.empty() && !givesNamedVerdicts()) {
      printLine("  skip the other answers, whose verdicts are the CPU back end's");
      return false;
    }
    for (const Answer& answer : answers) {
      const Verdict verdict = examiner_.check(exercise_, answer.files);
      const bool passes = answer.failsWith.empty();
      const bool asIntended =
          passes ? verdict.passed()
                 : verdict.failure == answer.failsWith && verdict.points == answer.points;
      expect(asIntended && contains(verdict.message, answer.says),
             concat(answer.name, passes ? ": passes" : ": fails with ", answer.failsWith),
             concat(verdict.toText(false), "It earns ", verdict.points, " points.",
                    answer.says.empty() ? "" : concat(" It must say: ", answer.says)));
    }
    return !answers.empty();
  }

  [[nodiscard]] bool has(const std::string& need) const {
    if (need == "gpu") return backend_.hasGpu();
    if (need == "native") return !backend_.isSimulator();
    if (need == "cpu") return backend_.isCpu();
    if (need == "debugger") return !findDebugger(backend_).empty();
    return !findTool(need).empty();
  }

  void runReadme(const std::string& readme) {
    const TemporaryFolder root;
    const Outcome made =
        run({.command = {executablePath(), "init", root.path(), "--exercises", exercise_.folder}});
    if (!made.ok()) throw Error("cannot make a workspace: ", made.err);
    Environment environment = runEnvironment(backend_);
    environment.insert({{"HIPLAB_BACKEND", backend_.kind}, {"HIPLAB_ARCH", backend_.architecture}});
    environment["HIPLAB_TIMEOUT"] = concat(timeoutSeconds_);
    std::string sourced;  // A reader types all the blocks into one terminal.
    for (const CommandBlock& block : commandBlocks(readme)) {
      const std::string place = concat("README.md:", block.line);
      if (block.solved) writeFiles(root / exercise_.name, exercise_.solutionFiles());
      if (!std::ranges::all_of(block.needs, [&](const auto& need) { return has(need); })) {
        printLine("  skip ", place, " needs ", join(block.needs, " "));
        continue;
      }
      // An earlier command that fails must not pass for the expected failure.
      Strings script = lines(block.script);
      if (block.fails && !script.empty()) {
        script.back() = concat("if ", script.back(), "\nthen echo 'It succeeded.'; exit 1\n",
                               "else test $? -ne 127; fi");
      }
      const Outcome outcome =
          run({.command = {"bash", "-e", "-o", "pipefail", "-c", sourced + join(script, "\n")},
               .folder = root / exercise_.name,
               .environment = environment,
               .limits = {.seconds = kBlockSeconds},
               .mergeErrors = true});
      expect(outcome.ok(), concat(place, block.fails ? " fails as it says" : " runs"),
             concat(block.script, excerpt(outcome.out, 40)));
      for (const std::string& line : script) {
        if (trim(line).starts_with("source ") && !contains(sourced, line)) sourced += line + '\n';
      }
    }
  }

  const Exercise& exercise_;
  const Backend backend_, judging_;
  const double timeoutSeconds_;
  const Examiner examiner_;
  bool sound_ = true;
};

int verify(const Arguments& arguments) {
  const Session session(arguments);
  std::vector<Exercise> exercises;
  for (const std::string& name : arguments.operands()) {
    const bool isPath = isFile(joinPath(name, "exercise.json"));
    exercises.push_back(isPath ? Exercise::load(absolutePath(name)) : session.course().find(name));
  }
  if (exercises.empty()) exercises = session.course().exercises();
  const CheckSettings settings = ownSettings(session, arguments);
  unwindOnInterrupt();
  printLine(announcement(settings.backend));
  int status = kExitSkipped;
  for (const Exercise& exercise : exercises) {
    Verifier verifier(exercise, settings);
    const int own = arguments.has("answers") ? verifier.verifyOnlyAnswers() : verifier.verify();
    if (own != kExitSkipped && status != kExitFailed) status = own;
  }
  return status;
}

}  // namespace

Command verifyCommand() {
  return {"verify",
          "[NAME...]",
          "For authors: test an exercise's starter, solution and README",
          {{"answers", "", "only check the answers in solution/other-answers.json"},
           kBackendOption,
           kArchOption,
           kTimeoutOption,
           kExercisesOption},
          verify};
}

}  // namespace hiplab
