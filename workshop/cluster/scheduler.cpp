#include "workshop/cluster/scheduler.h"

#include <array>
#include <utility>

#include "support/files.h"
#include "support/process.h"
#include "workshop/support/documents.h"
#include "workshop/support/json.h"

namespace hiplab::cluster {
namespace {

std::string adviceFor(const Job& job, const std::string& refusal) {
  const std::string resources = "Ask for fewer --nodes or --gpus, or for another --partition.";
  const std::string queues =
      "Choose another --partition; `sinfo -s` or `flux queue list` has them.";
  const std::array<std::pair<const char*, std::string>, 9> advice{{
      {"policy", "You are at a limit of your account. Wait for your other jobs, or ask for less."},
      {"time limit", "Ask for fewer --minutes."},
      {"duration", "Ask for fewer --minutes."},
      {"account", "Check --account, and that this account may use the partition."},
      {"node", resources},
      {"gres", resources},
      {"unsatisfiable", resources},
      {"partition", queues},
      {"queue", queues},
  }};
  for (const auto& [word, text] : advice) {
    if (contains(lowerCase(refusal), word)) return text;
  }
  return concat("Compare ", job.site.path, " with the site's documentation.");
}

}  // namespace

Strings Submission::tasks() const {
  Strings names;
  for (int task = 1; task <= array; ++task) names.push_back(concat(task));
  return names.empty() ? Strings{""} : names;
}

const Scheduler& schedulerNamed(const std::string& name) {
  if (name == "slurm") return slurm();
  return name == "flux" ? flux() : localShell();
}

std::string runSubmission(const Job& job, const Strings& command) {
  if (findProgram(command[0]).empty()) {
    throw Error(command[0], " is not on PATH. Run this on a login node of ", job.site.name,
                ", or see the script with --dry-run.");
  }
  const Outcome outcome = run({.command = command,
                               .folder = job.jobFolder,
                               .environment = {{"FLUX_F58_FORCE_ASCII", "1"}},
                               .limits = {.seconds = 300}});
  if (outcome.hitLimit()) {
    throw Error(command[0], ' ', outcome.describe(), ". Look in the queue before you try again.");
  }
  if (!outcome.ok()) {
    const std::string refusal = printable(trim(outcome.err + outcome.out));
    throw Error(job.site.name, " rejected the job:\n", indent(excerpt(refusal, 10), 2), '\n',
                adviceFor(job, refusal), "\nThe script is ",
                displayPath(joinPath(job.jobFolder, kScriptName)));
  }
  return printable(trim(outcome.out));
}

void saveSubmission(const Submission& submission) {
  writeJson(joinPath(submission.folder, "job.json"),
            json::Object{{"format", 1},
                         {"scheduler", submission.scheduler},
                         {"ids", jsonArray(submission.ids)},
                         {"array", submission.array},
                         {"expects_verdicts", submission.expectsVerdicts},
                         {"afterwards", jsonArray(submission.afterwards)},
                         {"work_folder", toUtf8(submission.workFolder)}});
}

Submission loadSubmission(const std::string& folder) {
  const JsonObject file = JsonObject::read(joinPath(folder, "job.json"));
  file.requireFormat(1);
  if (file.strings("ids").empty() || contains(file.strings("ids"), ""))
    file.fail("ids", "must hold the job's id");
  const double array = file.number("array");
  if (array < 0 || array > 1000) file.fail("array", "must be from 0 to 1000");
  return {file.string("scheduler"),
          folder,
          file.strings("ids"),
          static_cast<int>(array),
          file.boolean("expects_verdicts"),
          file.strings("afterwards"),
          file.string("work_folder", "")};
}

}  // namespace hiplab::cluster
