#include <algorithm>

#include "support/process.h"
#include "workshop/cluster/scheduler.h"

namespace hiplab::cluster {
namespace {

using State = TaskStatus::State;

constexpr const char* kFormat = "{id.f58}|{state}|{result}|{returncode}|{exception.note}";

TaskStatus statusOf(const std::string& task, const Strings& cells) {
  const std::string& result = cells[2];
  const std::string note = join({cells.begin() + 4, cells.end()}, "|");
  // The names of the states before the end vary between releases, so the result decides.
  if (result.empty()) {
    return {task, cells[1] == "RUN" || cells[1] == "CLEANUP" ? State::kRunning : State::kWaiting};
  }
  if (result == "TIMEOUT") return {task, State::kTimedOut};
  if (result == "CANCELED") return {task, State::kCancelled, 0, note};
  const auto code = static_cast<int>(parseNumber(cells[3]).value_or(1));
  if (result == "FAILED" && (code <= 0 || !note.empty())) {
    return {task, State::kLost, 0, note.empty() ? concat("it was ended by signal ", -code) : note};
  }
  return {task, State::kExited, code};
}

class Flux : public Scheduler {
 public:
  [[nodiscard]] Strings directives(const Job& job) const override {
    Strings options{"--job-name=" + job.name};
    if (!job.site.account.empty()) options.push_back("--setattr=bank=" + job.site.account);
    if (!job.partition().empty()) options.push_back("--queue=" + job.partition());
    append(options, {concat("--nodes=", job.nodes), concat("--nslots=", job.ranks()),
                     concat("--cores-per-slot=", job.coresPerTask() * job.tasksPerGpu())});
    if (!job.site.gpuFlag.empty()) options.emplace_back("--gpus-per-slot=1");
    options.push_back(concat("--time-limit=", job.site.minutes, 'm'));
    if (job.array == 0) options.emplace_back("--output=job.out");
    append(options, job.site.directives);
    for (std::string& option : options) option.insert(0, "# flux: ");
    return options;
  }

  /// Flux hides all GPUs from a task that asks for none, unless its GPU affinity is off.
  [[nodiscard]] std::string launcher(const Job& job, bool everyGpu) const override {
    return std::string(trim(concat("flux run", everyGpu ? concat(" --nodes=", job.nodes) : "",
                                   " --ntasks={ranks} --cores-per-task=", job.coresPerTask(),
                                   " -o gpu-affinity=off ", job.binding())));
  }

  /// `flux batch` has no arrays, so each task is a job that gets its index as an argument.
  [[nodiscard]] Strings submit(const Job& job) const override {
    if (job.array == 0) return {batch(job, {kScriptName})};
    Strings ids;
    try {
      for (const std::string& task : Submission{.array = job.array}.tasks()) {
        ids.push_back(batch(job, {"--output=" + taskFile("job", task, ".out"), kScriptName, task}));
      }
    } catch (const Error&) {
      if (!ids.empty()) run({.command = cancelCommand(ids), .limits = {.seconds = 120}});
      throw;
    }
    return ids;
  }

  [[nodiscard]] std::optional<std::vector<TaskStatus>> status(
      const Submission& submission) const override {
    Strings command{"flux", "jobs", "--no-header", concat("--format=", kFormat)};
    append(command, submission.ids);
    const Outcome outcome = run({.command = command,
                                 .environment = {{"FLUX_F58_FORCE_ASCII", "1"}},
                                 .limits = {.seconds = 120}});
    if (!outcome.ok() && !contains(outcome.err, "unknown")) return std::nullopt;
    const Strings names = submission.tasks();
    std::vector<TaskStatus> tasks;
    for (const std::string& line : lines(printable(outcome.out))) {
      const Strings cells = split(line + '|', '|');  // The note is often empty.
      if (cells.size() < 5) continue;
      const std::size_t index =
          std::ranges::find(submission.ids, cells[0]) - submission.ids.begin();
      if (index < std::min(names.size(), submission.ids.size())) {
        tasks.push_back(statusOf(names[index], cells));
      }
    }
    return tasks;
  }

  [[nodiscard]] Strings cancelCommand(const Strings& ids) const override {
    Strings command{"flux", "cancel"};
    append(command, ids);
    return command;
  }

 private:
  static std::string batch(const Job& job, const Strings& words) {
    Strings command{"flux", "batch"};
    append(command, words);
    const Strings output = lines(runSubmission(job, command));
    if (output.empty()) throw Error("flux printed no job id. Look in the queue before you retry.");
    return replaceAll(output.back(), "ƒ", "f");
  }
};

}  // namespace

const Scheduler& flux() {
  static const Flux kFlux;
  return kFlux;
}

}  // namespace hiplab::cluster
