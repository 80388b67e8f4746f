// Runs a job on this machine, in the background, so that it is followed like any other.
#include "support/files.h"
#include "support/process.h"
#include "workshop/cluster/scheduler.h"

namespace hiplab::cluster {
namespace {

using State = TaskStatus::State;

// $1 is the time limit; the tasks follow, and run in turn. `timeout` passes a TERM on to all that
// the script started.
constexpr const char* kRunner = R"(
limit=$1; shift
trap 'kill $!; exit' TERM
for task; do
  timeout --kill-after=5 "$limit" bash job.sh $task > job${task:+-$task}.out 2>&1 &
  wait $!
  echo $? > partial && mv partial exit${task:+-$task}.txt
done)";
constexpr int kTimeoutStatus = 124;

class LocalShell : public Scheduler {
 public:
  [[nodiscard]] Strings directives(const Job& /*job*/) const override { return {}; }

  [[nodiscard]] std::string launcher(const Job& job, bool /*everyGpu*/) const override {
    return std::string(trim("mpirun --oversubscribe -n {ranks} " + job.binding()));
  }

  [[nodiscard]] Strings submit(const Job& job) const override {
    Strings runner{"setsid", "sh", "-c", kRunner, "sh", concat(job.site.minutes, 'm')};
    append(runner, Submission{.array = job.array}.tasks());
    const std::string start =
        shellCommand(runner) + " < /dev/null > /dev/null 2>&1 & echo $! > pid";
    runAttached({.command = {"sh", "-c", start}, .folder = job.jobFolder});
    return {std::string(trim(readFile(joinPath(job.jobFolder, "pid"))))};
  }

  [[nodiscard]] std::optional<std::vector<TaskStatus>> status(
      const Submission& submission) const override {
    // Its folder tells the runner from a later process with the same id.
    const bool alive = absolutePath(concat("/proc/", submission.ids[0], "/cwd")) ==
                       absolutePath(submission.folder);
    std::vector<TaskStatus> tasks;
    for (const std::string& task : submission.tasks()) {
      const std::string exit = joinPath(submission.folder, taskFile("exit", task, ".txt"));
      const bool started = isFile(joinPath(submission.folder, taskFile("job", task, ".out")));
      if (isFile(exit)) {
        const auto code = static_cast<int>(parseNumber(trim(readFile(exit))).value_or(1));
        tasks.push_back({task, code == kTimeoutStatus ? State::kTimedOut : State::kExited, code});
      } else if (alive) {
        tasks.push_back({task, started ? State::kRunning : State::kWaiting});
      } else {
        tasks.push_back({task, State::kCancelled});
      }
    }
    return tasks;
  }

  [[nodiscard]] Strings cancelCommand(const Strings& ids) const override {
    return {"kill", ids[0]};
  }
};

}  // namespace

const Scheduler& localShell() {
  static const LocalShell kLocalShell;
  return kLocalShell;
}

}  // namespace hiplab::cluster
