#include <map>

#include "support/process.h"
#include "workshop/cluster/scheduler.h"

namespace hiplab::cluster {
namespace {

using State = TaskStatus::State;

std::string explainWait(const std::string& reason) {
  static const std::map<std::string, std::string> kReasons{
      {"None", ""},
      {"Priority", "other jobs come first"},
      {"Resources", "the nodes are busy"},
      {"PartitionDown", "the partition is down; cancel, and choose another --partition"},
      {"PartitionTimeLimit", "it will never start; cancel, and ask for fewer --minutes"},
      {"PartitionNodeLimit", "it will never start; cancel, and ask for fewer --nodes"},
      {"PartitionConfig", "it will never start; cancel, and ask for less"}};
  if (kReasons.contains(reason)) return kReasons.at(reason);
  const bool limit = reason.starts_with("QOS") || reason.starts_with("Assoc");
  return limit ? concat("you are at a limit of your account (", reason, ")") : reason;
}

/// `state` may go on, as in "CANCELLED by 1000"; `exit` is "code:signal".
TaskStatus statusOf(const std::string& task, const std::string& state, const std::string& exit,
                    const std::string& reason) {
  static const std::map<std::string, std::string> kLosses{
      {"OUT_OF_MEMORY", "it ran out of memory; add a --mem directive to the site's profile"},
      {"NODE_FAIL", "its node failed; submit it again"},
      {"BOOT_FAIL", "its node did not start; submit it again"},
      {"PREEMPTED", "a job of higher priority took its place; submit it again"},
      {"DEADLINE", "it missed its deadline"},
      {"REVOKED", "another cluster took it over"}};
  if (state == "PENDING") return {task, State::kWaiting, 0, explainWait(reason)};
  if (state == "TIMEOUT") return {task, State::kTimedOut};
  if (state.starts_with("CANCELLED")) {
    return {task, State::kCancelled, 0,
            contains(state, " by ") ? "by user " + state.substr(13) : ""};
  }
  if (kLosses.contains(state)) return {task, State::kLost, 0, kLosses.at(state)};
  if (state != "COMPLETED" && state != "FAILED") return {task, State::kRunning};
  const Strings parts = split(exit + ':', ':');
  const auto code = static_cast<int>(parseNumber(parts.at(0)).value_or(1));
  if (state == "FAILED" && code == 0) {
    return {task, State::kLost, 0, concat("it was ended by signal ", parts.back())};
  }
  return {task, State::kExited, code};
}

std::string field(const std::string& record, std::string_view name) {
  const std::size_t at = record.find(concat(' ', name, '='));
  if (at == std::string::npos) return "";
  const std::size_t start = at + name.size() + 2;
  return record.substr(start, record.find(' ', start) - start);
}

/// An id is "123", or "123;name" where a site has several clusters.
Outcome ask(const std::string& tool, const std::string& id, const Strings& words) {
  const Strings parts = split(id, ';');
  Strings command{tool};
  if (parts.size() > 1) command.push_back("--clusters=" + parts[1]);
  append(command, words);
  command.push_back(parts[0]);
  return run({.command = command, .limits = {.seconds = 120}});
}

class Slurm : public Scheduler {
 public:
  [[nodiscard]] Strings directives(const Job& job) const override {
    Strings options{"--job-name=" + job.name};
    if (!job.site.account.empty()) options.push_back("--account=" + job.site.account);
    if (!job.partition().empty()) options.push_back("--partition=" + job.partition());
    append(options, {concat("--nodes=", job.nodes),
                     concat("--ntasks-per-node=", job.gpus * job.tasksPerGpu())});
    if (!job.takesWholeNodes()) options.push_back(concat("--cpus-per-task=", job.coresPerTask()));
    if (!job.site.gpuFlag.empty()) {
      options.push_back(replaceAll(job.site.gpuFlag, "{gpus}", concat(job.gpus)));
    }
    options.push_back(concat("--time=", job.site.minutes));
    if (job.array > 0) options.push_back(concat("--array=1-", job.array));
    options.push_back("--output=" + taskFile("job", job.array > 0 ? "%a" : "", ".out"));
    append(options, job.site.directives);
    for (std::string& option : options) option.insert(0, "#SBATCH ");
    return options;
  }

  [[nodiscard]] std::string arrayIndex() const override { return "$SLURM_ARRAY_TASK_ID"; }

  [[nodiscard]] std::string launcher(const Job& job, bool everyGpu) const override {
    std::string words = "srun --ntasks={ranks}";
    if (everyGpu) words += concat(" --ntasks-per-node=", job.gpus);
    // Some releases of srun do not take this from the job.
    if (!job.takesWholeNodes()) words += concat(" --cpus-per-task=", job.coresPerTask());
    return std::string(trim(concat(words, ' ', job.binding())));
  }

  [[nodiscard]] Strings submit(const Job& job) const override {
    // A site's submit filter may print its own lines first.
    const Strings output = lines(runSubmission(job, {"sbatch", "--parsable", kScriptName}));
    if (output.empty() || !parseNumber(split(output.back(), ';')[0])) {
      throw Error("sbatch printed no job id. Look in the queue before you try again.");
    }
    return {output.back()};
  }

  /// The controller forgets a job minutes after its end; accounting, if there is any, does not.
  [[nodiscard]] std::optional<std::vector<TaskStatus>> status(
      const Submission& submission) const override {
    const Outcome live = ask("scontrol", submission.ids[0], {"--oneliner", "show", "job"});
    if (!live.ok() && !contains(live.err + live.out, "Invalid job id")) return std::nullopt;
    std::vector<TaskStatus> tasks;
    bool allEnded = true;
    for (const std::string& record : lines(printable(live.out))) {
      if (field(record, "JobState").empty()) continue;
      tasks.push_back(statusOf(field(record, "ArrayTaskId"), field(record, "JobState"),
                               field(record, "ExitCode"), field(record, "Reason")));
      allEnded &= tasks.back().ended();
    }
    if (!allEnded || tasks.size() == submission.tasks().size()) return tasks;
    const Outcome past =
        ask("sacct", submission.ids[0], {"-nXP", "-o", "JobID,State,ExitCode", "-j"});
    for (const std::string& record : lines(past.ok() ? printable(past.out) : "")) {
      const Strings cells = split(record, '|');
      if (cells.size() < 3 || cells[0].empty()) continue;
      const std::string task = submission.array > 0 ? split(cells[0], '_').back() : "";
      const TaskStatus status = statusOf(task, cells[1], cells[2], "");
      if (status.ended()) tasks.push_back(status);
    }
    return tasks;
  }

  [[nodiscard]] Strings cancelCommand(const Strings& ids) const override {
    const Strings parts = split(ids[0], ';');
    if (parts.size() > 1) return {"scancel", "--clusters=" + parts[1], parts[0]};
    return {"scancel", parts[0]};
  }
};

}  // namespace

const Scheduler& slurm() {
  static const Slurm kSlurm;
  return kSlurm;
}

}  // namespace hiplab::cluster
