#include "workshop/cluster/follow.h"

#include <algorithm>
#include <cstdio>
#include <map>
#include <memory>

#include "support/files.h"
#include "support/process.h"
#include "workshop/check/verdict.h"
#include "workshop/commands/command.h"
#include "workshop/course/installation.h"
#include "workshop/support/console.h"
#include "workshop/support/json.h"

namespace hiplab::cluster {
namespace {

using State = TaskStatus::State;
using Statuses = std::map<std::string, TaskStatus>;

// A class of attendees shares the controller, so the questions soon become rare.
constexpr double kFirstPause = 0.3;
constexpr double kLongestPause = 10;
constexpr double kSecondsOfSilence = 600;
// A network file system may show a compute node's files late.
constexpr double kSecondsForFiles = 30;

/// Prints the lines that have been added to each task's log.
class Logs {
 public:
  explicit Logs(const Submission& submission) : submission_(submission) {}

  void show(bool toTheEnd) {
    for (const std::string& task : submission_.tasks()) {
      const std::string path = joinPath(submission_.folder, taskFile("job", task, ".out"));
      const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "r"), std::fclose);
      if (!file || std::fseek(file.get(), shown_[task], SEEK_SET) != 0) continue;
      std::string line;
      for (int c = 0; (c = std::fgetc(file.get())) != EOF;) {
        line += static_cast<char>(c);
        if (c == '\n' || line.size() > kMegabyte) showLine(task, line);
      }
      if (toTheEnd && !line.empty()) showLine(task, line);
    }
  }

 private:
  void showLine(const std::string& task, std::string& line) {
    shown_[task] += static_cast<long>(line.size());
    if (line.ends_with('\n')) line.pop_back();
    printLine(styled(Style::kDim, task.empty() ? "| " : task + "| "), printable(line));
    line.clear();
  }

  const Submission& submission_;
  std::map<std::string, long> shown_;
};

/// "waiting: the nodes are busy", or nothing once every task has ended.
std::string progressOf(const std::vector<TaskStatus>& tasks) {
  if (std::ranges::count(tasks, State::kRunning, &TaskStatus::state) > 0) return "running";
  const auto waiting = std::ranges::find(tasks, State::kWaiting, &TaskStatus::state);
  if (waiting == tasks.end()) return "";
  return waiting->reason.empty() ? "waiting" : "waiting: " + waiting->reason;
}

Statuses waitForEnd(const Submission& submission, bool quiet) {
  const Scheduler& scheduler = schedulerNamed(submission.scheduler);
  Logs logs(submission);
  Statuses known;
  std::string shown;
  double answeredAt = monotonicSeconds();
  for (double pause = kFirstPause;; pause = std::min(1.2 * pause, kLongestPause)) {
    const auto tasks = scheduler.status(submission);
    const std::string progress = tasks ? progressOf(*tasks) : "out of sight: no answer; retrying";
    if (tasks) {
      answeredAt = monotonicSeconds();
      for (const TaskStatus& status : *tasks) known[status.task] = status;
    } else if (monotonicSeconds() - answeredAt > kSecondsOfSilence) {
      throw Error("the scheduler does not answer. The job may still run; try later: hiplab follow");
    }
    if (!quiet && !progress.empty() && progress != shown) printLine("The job is ", progress, '.');
    if (!quiet) logs.show(progress.empty());
    if (progress.empty()) return known;
    if (progress != shown) pause = kFirstPause;
    shown = progress;
    sleepSeconds(pause);
  }
}

/// Slurm reports tasks that never started as one range, such as "3-8" or "[3,5-8%2]".
TaskStatus finalStatus(const Statuses& known, const std::string& task) {
  if (known.contains(task) && known.at(task).ended()) return known.at(task);
  for (const auto& [name, status] : known) {
    if (!parseNumber(name) && status.state == State::kCancelled) return status;
  }
  return {task, State::kLost, 0, "the scheduler no longer knows of it"};
}

struct Ending {
  /// "pass", "fail", "skip", "timeout", "cancelled" or "error".
  std::string status;
  std::string reason;
  std::optional<Verdict> verdict;
};

Ending endingOf(const Submission& submission, const std::string& task, const TaskStatus& status) {
  const std::string report = joinPath(submission.folder, taskFile("verdict", task, ".json"));
  const std::string log = joinPath(submission.folder, taskFile("job", task, ".out"));
  if (submission.expectsVerdicts && status.state == State::kExited) {
    const double deadline = monotonicSeconds() + kSecondsForFiles;
    const auto arrived = [&] {
      listFolder(submission.folder);  // Makes NFS look again.
      return isFile(report) || (status.exitCode != 0 && isFile(log));
    };
    while (!arrived() && monotonicSeconds() < deadline) sleepSeconds(1);
  }
  if (isFile(report)) {
    const Verdict verdict = Verdict::fromJson(JsonObject::read(report));
    return {verdict.status, "", verdict};
  }
  const std::string why = status.reason.empty() ? "" : concat(" (", status.reason, ')');
  if (status.state == State::kTimedOut) {
    return {"timeout", "it reached its time limit. Look for a hang, or ask for more --minutes"};
  }
  if (status.state == State::kCancelled) return {"cancelled", "it was cancelled" + why};
  if (status.state == State::kLost) return {"error", status.reason};
  const std::string exit = concat("it exited with status ", status.exitCode);
  if (!isFile(log) && status.exitCode != 0) {
    return {"error", exit + " and left no log. Can the compute nodes see this folder?"};
  }
  if (submission.expectsVerdicts) {
    return {"error", concat(exit, " before the check gave a verdict; see ", displayPath(log))};
  }
  return status.exitCode == 0 ? Ending{"pass"} : Ending{"fail", exit};
}

std::string describe(const Ending& ending) {
  if (ending.verdict) return lines(ending.verdict->toText(true)).at(0);
  if (ending.status == "pass") return styled(Style::kGreen, "completed");
  return styled(Style::kRed, ending.reason);
}

int exitStatusOf(const Strings& statuses) {
  for (const char* early : {"timeout", "cancelled", "error"}) {
    if (contains(statuses, early)) return kExitError;
  }
  if (contains(statuses, "fail")) return kExitFailed;
  return contains(statuses, "skip") ? kExitSkipped : kExitPassed;
}

int finishWork(const Submission& submission, bool quiet) {
  Strings command{executablePath()};
  append(command, submission.afterwards);
  if (!quiet) return runAttached({.command = command, .folder = submission.workFolder});
  const Outcome outcome = run({.command = command, .folder = submission.workFolder});
  if (!outcome.ok()) report("error", printable(trim(outcome.err)));
  return outcome.ok() ? kExitPassed : kExitError;
}

}  // namespace

int follow(const Submission& submission, bool asJson) {
  const Statuses known = waitForEnd(submission, asJson);
  Strings statuses;
  json::Array tasks;
  for (const std::string& task : submission.tasks()) {
    const Ending ending = endingOf(submission, task, finalStatus(known, task));
    statuses.push_back(ending.status);
    json::Object entry{{"status", ending.status}, {"reason", printable(ending.reason)}};
    if (ending.verdict) entry["verdict"] = ending.verdict->toJson();
    tasks.push_back(std::move(entry));
    if (!asJson) printLine(task.empty() ? "Job" : "Task " + task, ": ", describe(ending));
  }
  int status = exitStatusOf(statuses);
  if (!submission.afterwards.empty() && status == kExitPassed) {
    status = finishWork(submission, asJson);
  } else if (!submission.afterwards.empty()) {
    report("note", "what was graded is kept. Submit the same command again to grade the rest.");
  }
  if (asJson) {
    printJson(json::Object{{"format", 1},
                           {"ids", jsonArray(submission.ids)},
                           {"folder", printable(submission.folder)},
                           {"tasks", std::move(tasks)}});
  }
  return status;
}

}  // namespace hiplab::cluster
