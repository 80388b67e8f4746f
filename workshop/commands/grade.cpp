#include <algorithm>
#include <cstdlib>

#include "workshop/check/build.h"
#include "workshop/commands/attendee.h"
#include "workshop/course/installation.h"
#include "workshop/grade/counted.h"
#include "workshop/grade/grader.h"
#include "workshop/grade/intake.h"
#include "workshop/grade/reports/reports.h"
#include "workshop/support/console.h"
#include "workshop/support/parallel.h"

namespace hiplab {
namespace {

using Exercises = std::vector<const Exercise*>;

Exercises gradedExercises(const Course& course, const Arguments& arguments) {
  const Exercises only = course.listed(arguments.values("only"));
  const Exercises except = course.listed(arguments.values("except"));
  Exercises graded;
  for (const Exercise& exercise : course.exercises()) {
    const bool wanted =
        arguments.has("only") ? std::ranges::count(only, &exercise) > 0 : !exercise.optional;
    if (wanted && std::ranges::count(except, &exercise) == 0) graded.push_back(&exercise);
  }
  if (graded.empty()) throw Error("--only and --except leave no exercise to grade");
  return graded;
}

/// Those that count even for an attendee whose workspace lacked them: all, given an --edition, and
/// otherwise those that --only names singly.
Exercises demandedExercises(const Course& course, const Arguments& arguments,
                            const Exercises& graded) {
  const int edition = static_cast<int>(arguments.integer("edition", 0, 1, course.edition()));
  Exercises demanded = graded;
  std::erase_if(demanded, [&](const Exercise* exercise) {
    const auto namesIt = [&](const std::string& item) {
      const Strings ends = split(trim(item), '-');
      const bool isRange = ends.size() == 2 && parseNumber(ends[0]) && parseNumber(ends[1]);
      return !isRange && &course.find(trim(item)) == exercise;
    };
    return exercise->edition > edition &&
           std::ranges::none_of(split(join(arguments.values("only"), ","), ','), namesIt);
  });
  return demanded;
}

struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;
};

Shard shardOf(const Arguments& arguments) {
  if (!arguments.has("shard")) return {};
  const Strings parts = split(arguments.value("shard"), '/');
  const auto whole = [&](std::size_t i) -> std::size_t {
    const bool digits = parts.size() == 2 && parts[i].size() < 9 &&
                        parts[i].find_first_not_of("0123456789") == std::string::npos;
    return digits ? parseNumber(parts[i]).value_or(0) : 0;
  };
  if (whole(0) < 1 || whole(0) > whole(1) || arguments.has("merge")) {
    throw Error(
        "--shard must be I/N with I from 1 to N, such as 2/8, and does not go with --merge");
  }
  return {whole(0) - 1, whole(1)};
}

/// One run of `hiplab grade`.
class Grading {
 public:
  explicit Grading(const Arguments& arguments)
      : arguments_(arguments),
        session_(arguments),
        out_(arguments.value("output")),
        exercises_(gradedExercises(session_.course(), arguments)) {
    if (out_.empty()) throw Error("name the folder for the results: -o OUT");
    if (absolutePath(out_) == absolutePath(arguments.operand())) {
      throw Error("the results need a folder of their own, not that of the submissions");
    }
    readSubmissions();
    readRoster();
  }

  int run() {
    const TemporaryFolder scratch;
    Sandbox sandbox = makeSandbox(scratch.path());
    const bool merge = arguments_.has("merge");
    CheckSettings settings{.backend = merge ? cpuBackend() : session_.backend(),
                           .sandbox = &sandbox,
                           .scratch = scratch / "attempts"};
    settings.timeoutSeconds = arguments_.integer(kTimeoutOption.name, settings.timeoutSeconds);
    const Grader grader(joinPath(out_, "state"), exercises_, settings);
    if (!merge) gradePending(grader, settings.backend, sandbox);
    if (!arguments_.has("shard")) writeReports(collect(grader));
    return reportUnchecked(grader) ? kExitError : kExitPassed;
  }

 private:
  void say(const std::string& line) const {
    if (!arguments_.has("json")) printLine(printable(line));
  }

  [[nodiscard]] Intake takeInFor(const Exercises& exercises) const {
    Strings skip{absolutePath(out_)};
    if (arguments_.has("roster")) skip.push_back(absolutePath(arguments_.value("roster")));
    const FileChooser chooser(session_.course().exercises(), exercises);
    return takeIn(arguments_.operand(), chooser, arguments_.has("single"), skip);
  }

  /// Leaves out the exercises that the class was never given, and returns warnings about that.
  Strings narrowToTheClass(const Exercises& demanded) {
    if (demanded == exercises_) return {};
    const std::vector<Exercise>& course = session_.course().exercises();
    Exercises all;
    for (const Exercise& exercise : course) all.push_back(&exercise);
    const std::vector<Submission> submissions = takeInFor(all).submissions;
    if (submissions.empty()) return {};
    const bool isGiven = arguments_.has("edition");
    const Syllabus common = commonSyllabus(course, submissions);
    Exercises left;
    std::erase_if(exercises_, [&](const Exercise* exercise) {
      const bool counts =
          std::ranges::count(demanded, exercise) > 0 || (!isGiven && common.has(*exercise));
      if (!counts) left.push_back(exercise);
      return !counts;
    });
    if (exercises_.empty()) {
      throw Error("none of the chosen exercises is in this class's course. Name them one by one ",
                  "in --only, or pass --edition ", session_.course().edition());
    }
    if (!isGiven && !left.empty()) {
      report("note",
             concat("most hand-ins are from ",
                    common.only.empty() ? concat("edition ", common.edition, " of the course")
                                        : "workspaces with a part of the course",
                    ", so the total leaves out ", counted(left.size(), "exercise"), ". --edition ",
                    session_.course().edition(), " counts them all."));
    }
    return isGiven ? Strings() : uncountedWork(left, submissions);
  }

  void readSubmissions() {
    const Exercises demanded = demandedExercises(session_.course(), arguments_, exercises_);
    const Strings warnings = narrowToTheClass(demanded);
    intake_ = takeInFor(exercises_);
    append(intake_.warnings, warnings);
    for (Submission& own : intake_.submissions) noteWhatWasLacking(exercises_, demanded, own);
    if (intake_.submissions.empty()) {
      throw Error(arguments_.operand(), ": no submissions are there. It should hold a folder or ",
                  "archive for each attendee, or a bulk download from Canvas or Moodle.");
    }
  }

  void readRoster() {
    const std::string path = arguments_.value("roster");
    if (path.empty() && arguments_.has("column")) throw Error("--column needs --roster FILE");
    if (path.empty()) return;
    const bool fromMoodle = std::ranges::any_of(
        intake_.submissions, [](const Submission& own) { return !own.moodleParticipant.empty(); });
    roster_ = Roster::parse(readFile(path, 16 * kMegabyte), path, fromMoodle);
    sheet_.emplace(*roster_, arguments_.value("column"));
    for (const std::string& name : {sheet_->fileName(), std::string("grades.csv")}) {
      if (absolutePath(joinPath(out_, name)) == absolutePath(path)) {
        throw Error(path, " would be overwritten; keep the roster outside ", out_);
      }
    }
  }

  [[nodiscard]] Sandbox makeSandbox(const std::string& scratch) const {
    Sandbox sandbox;
    sandbox.memoryBytes = kMegabyte * arguments_.integer("memory", sandbox.memoryBytes / kMegabyte);
    // In a build tree, the parent of the solutions is the repository, with their history.
    sandbox.hidden = {sharePath("solutions"),
                      sharePath("exercises"),
                      absolutePath(out_),
                      absolutePath(arguments_.operand()),
                      joinPath(scratch, "attempts"),
                      joinPath(parentPath(sharePath("solutions")), ".git")};
    for (const char* name : {"attempts", "headers"}) makeFolders(joinPath(scratch, name));
    sandbox.allowed = {joinPath(scratch, "headers")};
    sandbox.environment[kSavedHeadersVariable] = joinPath(scratch, "headers");
    if (arguments_.has("roster"))
      sandbox.hidden.push_back(absolutePath(arguments_.value("roster")));
    for (const Exercise& exercise : session_.course().exercises())
      sandbox.hidden.push_back(exercise.folder);
    for (const std::string& folder : arguments_.values("allow")) {
      if (!isFolder(folder)) throw Error("--allow ", folder, ": there is no such folder");
      sandbox.allowed.push_back(folder);
    }
    for (const std::string& name : arguments_.values("keep")) {
      const char* value = std::getenv(name.c_str());
      if (value == nullptr) throw Error("--keep ", name, ": no such variable is set");
      sandbox.environment[name] = value;
    }
    return sandbox;
  }

  [[nodiscard]] Isolation requireIsolation() const {
    if (arguments_.has("no-sandbox")) {
      report("warning", "without the sandbox, submissions can read and change all that you can");
      return Isolation::kNone;
    }
    const auto [isolation, problems] = chooseIsolation();
    if (isolation == Isolation::kNone) {
      throw Error("submissions cannot be sandboxed on this host:\n",
                  indent(join(problems, "\n"), 2),
                  "Grade on a host that has one of these. In a container or ",
                  "virtual machine that holds nothing of value, add --no-sandbox.");
    }
    for (const std::string& problem : problems) report("note", concat("cannot use ", problem));
    return isolation;
  }

  /// The attempts that are this shard's. Those of one exercise are together, as they share headers.
  [[nodiscard]] std::vector<Grader::Task> ownTasks() const {
    const Shard shard = shardOf(arguments_);
    std::vector<Grader::Task> tasks;
    for (const Exercise* exercise : exercises_) {
      for (std::size_t i = shard.index; i < intake_.submissions.size(); i += shard.count) {
        tasks.push_back({&intake_.submissions[i], exercise});
      }
    }
    return tasks;
  }

  static void requireGradable(const Exercise& exercise, const Backend& backend,
                              Isolation isolation) {
    std::string missing = missingRequirement(exercise, judgingBackend(exercise, backend));
    if (exercise.mpi && isolation == Isolation::kLandlock) {
      missing = "MPI needs sockets, which Landlock cannot confine. Grade it on another host.";
    }
    if (contains(exercise.needs, "gdb") && isolation == Isolation::kLandlock) {
      missing = "A debugger needs ptrace, which this sandbox forbids. Grade it on another host.";
    }
    if (missing.empty()) return;
    throw Error(exercise.name, ": ", missing, "\nOr leave it out: --except ", exercise.name);
  }

  [[nodiscard]] unsigned jobs() const {
    return arguments_.integer("jobs", availableCores(), 1, 1024);
  }

  /// From the instructor's own files only, since every attempt is compiled with them.
  void saveCommonHeaders(const std::vector<Grader::Task>& tasks, const std::string& folder) const {
    constexpr int kFewestThatRepay = 8;
    inParallel(exercises_.size(), jobs(), [&](std::size_t index) {
      const Exercise* exercise = exercises_[index];
      if (std::ranges::count(tasks, exercise, &Grader::Task::exercise) >= kFewestThatRepay)
        saveHeaders(*exercise, folder);
    });
  }

  void gradePending(const Grader& grader, const Backend& backend, Sandbox& sandbox) const {
    std::vector<Grader::Task> tasks;
    std::size_t total = 0;
    for (const Grader::Task& task : ownTasks()) {
      const std::optional<Verdict> known = grader.stored(task, true);
      if (known && known->failure == kNotAttempted) continue;
      ++total;
      if (!known || known->unchecked() || arguments_.has("regrade")) tasks.push_back(task);
    }
    if (!tasks.empty()) sandbox.isolation = requireIsolation();
    for (const Grader::Task& task : tasks) {
      requireGradable(*task.exercise, backend, sandbox.isolation);
    }
    makeFolders(joinPath(out_, "state"));
    say(announcement(backend));
    if (!tasks.empty()) say(concat("Sandbox: ", describe(sandbox.isolation)));
    say(concat(counted(intake_.submissions.size(), "submission"), ", ",
               counted(exercises_.size(), "exercise"), ": ", counted(tasks.size(), "attempt"),
               " to check, ", total - tasks.size(), " checked before"));
    unwindOnInterrupt();
    saveCommonHeaders(tasks, sandbox.environment.at(kSavedHeadersVariable));
    grader.grade(tasks, jobs());
  }

  /// Returns whether the machine has spoilt any check.
  [[nodiscard]] bool reportUnchecked(const Grader& grader) const {
    Strings unchecked;
    for (const Grader::Task& task : ownTasks()) {
      const std::optional<Verdict> verdict = grader.stored(task, false);
      if (!verdict || !verdict->unchecked()) continue;
      unchecked.push_back(
          concat(task.submission->key, ", ", task.exercise->name, ": ", verdict->message));
    }
    if (unchecked.empty()) return false;
    report("error",
           printable(concat(
               counted(unchecked.size(), "attempt"),
               " stayed unchecked, through no fault of the work:\n",
               indent(excerpt(join(unchecked, "\n"), 10), 2),
               "Their owners have no mark yet. Grade again, and only these will be checked.")));
    return true;
  }

  [[nodiscard]] Gradebook collect(const Grader& grader) const {
    Gradebook book(exercises_, intake_.submissions, roster_ ? &*roster_ : nullptr);
    append(book.warnings, intake_.warnings);
    book.alike = findAlike(session_.course().exercises(), exercises_, intake_.submissions);
    for (Attendee& attendee : book.attendees) {
      for (const Exercise* exercise : attendee.submission != nullptr ? exercises_ : Exercises()) {
        const std::optional<Verdict> verdict =
            grader.stored({attendee.submission, exercise}, false);
        if (!verdict) {
          throw Error(exercise->name, " of ", attendee.submission->key, " has no verdict in ", out_,
                      ". Run the shard that is missing, or grade without --merge.");
        }
        attendee.add(*verdict);
      }
      if (attendee.submission == nullptr || attendee.isMarked()) continue;
      book.warnings.push_back(concat(attendee.submission->key, " is ", attendee.status(),
                                     ", and no mark was entered. ",
                                     join(attendee.reasonsForNoMark(), " ")));
    }
    return book;
  }

  void writeReports(const Gradebook& book) const {
    Files files{{"grades.csv", gradesCsv(book)},
                {"grades.json", gradesJson(book)},
                {"junit.xml", junitXml(book)},
                {"overview.html", overviewHtml(book)}};
    if (sheet_) files[sheet_->fileName()] = sheet_->filled(book);
    double sum = 0;
    std::size_t marked = 0;
    for (const Attendee* attendee : book.submitters()) {
      const std::string& key = attendee->submission->key;
      files[concat("feedback/", key, ".txt")] = feedbackText(book, *attendee);
      // Gradescope takes any results file for a mark, and a missing one for its own failure.
      const auto addIf = [&](bool wanted, const std::string& path) {
        if (wanted) files[path] = gradescopeJson(*attendee);
        if (!wanted) removeAll(joinPath(out_, path));
      };
      addIf(attendee->isMarked(), concat("gradescope/", key, "/results.json"));
      if (arguments_.has("single")) addIf(!attendee->needsAnotherRun(), "results.json");
      for (const std::string& note : attendee->submission->notes)
        report("note", concat(key, ": ", note));
      if (!attendee->isMarked()) continue;
      sum += attendee->points();
      ++marked;
    }
    for (const auto& [path, text] : files) writeFile(joinPath(out_, path), text);
    for (const std::string& warning : book.warnings) report("warning", warning);
    if (arguments_.has("json")) print(files["grades.json"]);
    const std::size_t unmarked = intake_.submissions.size() - marked;
    say(concat("Graded ", counted(marked, "submission"),
               marked == 0
                   ? ""
                   : concat("; the mean is ", sum / marked, " of ", book.maxPoints(), " points"),
               unmarked == 0 ? "" : concat("; ", unmarked, " more could not be marked"), ".\n  ",
               joinPath(out_, "overview.html"), "\n  ", joinPath(out_, "grades.csv"), "\n  ",
               joinPath(out_, "feedback/")));
    if (sheet_) say(concat("  ", joinPath(out_, sheet_->fileName()), ": ", sheet_->describe()));
    if (!book.alike.empty())
      say(concat("The overview lists ", counted(book.alike.size(), "group"),
                 " of alike hand-ins."));
  }

  const Arguments& arguments_;
  const Session session_;
  const std::string out_;
  Exercises exercises_;
  Intake intake_;
  std::optional<Roster> roster_;
  std::optional<Sheet> sheet_;
};

int grade(const Arguments& arguments) {
  shardOf(arguments);  // Refuses a bad one before any work.
  return Grading(arguments).run();
}

}  // namespace

Command gradeCommand() {
  return {"grade",
          "SUBMISSIONS",
          "For instructors: grade a folder or archive of hand-ins",
          {{"output", "OUT", "the folder for the results; running again resumes there", 'o'},
           {"roster", "FILE", "a Canvas gradebook, a Moodle worksheet or a list of names (CSV)"},
           {"column", "TITLE", "the roster's column for the totals"},
           {"only", "NAMES", "grade only these exercises, such as 0-4,nbody"},
           {"except", "NAMES", "leave these out"},
           {"edition", "N", "count this edition of the course (default: that of most hand-ins)"},
           {"single", "", "all files are one attendee's; also writes OUT/results.json"},
           {"jobs", "N", "checks at a time (default: the cores)", 'j'},
           kTimeoutOption,
           {"memory", "MB", "for each build and run (default: 2048)"},
           {"allow", "DIR", "show one more folder in the sandbox, read-only"},
           {"keep", "VARIABLE", "pass one more of your variables into the sandbox"},
           {"no-sandbox", "", "run the submissions with your own rights"},
           {"regrade", "", "check again, with new seeds, what was checked before"},
           {"shard", "I/N", "check only every Nth submission, and write no reports"},
           {"merge", "", "write the reports from the shards, and check nothing"},
           kExercisesOption,
           kBackendOption,
           kArchOption,
           kJsonOption},
          grade};
}

}  // namespace hiplab
