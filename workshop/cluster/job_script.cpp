#include "support/files.h"
#include "workshop/cluster/job.h"
#include "workshop/cluster/scheduler.h"
#include "workshop/course/installation.h"

namespace hiplab::cluster {
namespace {

using Kind = Job::Kind;

bool isUpload(const Job& job) { return job.site.scheduler == "plexus"; }

std::string exported(std::string_view name, std::string_view value) {
  return concat("export ", name, '=', shellQuote(value));
}

Strings software(const Job& job) {
  const Site& site = job.site;
  Strings script;
  // An image brings its own compilers and libraries.
  const bool modules = job.image.empty() && (site.purgeModules || !site.modules.empty());
  if (modules) script.emplace_back("command -v module > /dev/null || source /etc/profile");
  script.emplace_back("set -e");
  if (modules && site.purgeModules) script.emplace_back("module purge");
  if (modules && !site.modules.empty())
    script.push_back("module load " + shellCommand(site.modules));
  for (const auto& [name, value] : site.environment) script.push_back(exported(name, value));
  append(script, site.setup);
  return script;
}

Strings location(const Job& job) {
  if (!isUpload(job)) {
    return {concat("export PATH=", shellQuote(parentPath(executablePath())), ":\"$PATH\""),
            concat("export PYTHONPATH=", shellQuote(sharePath("pytorch")),
                   "\"${PYTHONPATH:+:$PYTHONPATH}\""),
            "job=" + shellQuote(job.jobFolder), "cd " + shellQuote(job.workFolder)};
  }
  return {"# Plexus runs this once on each node, and collects the files left in this folder.",
          "cd " + shellQuote(job.site.uploadFolder),
          "job=$PWD",
          "tools=$(mktemp -d)",
          "trap 'rm -rf \"$tools\"' EXIT",
          "node=node-${PLEXUS_NODE_INDEX:-0}",
          "mkdir -p \"$node\"",
          concat("tar -xzf ", kArchiveName, " -C \"$tools\" hiplab"),
          concat("tar -xzf ", kArchiveName, " -C \"$node\" work"),
          "export PATH=$tools/hiplab/bin:$PATH",
          "export PYTHONPATH=$tools/hiplab/share/hiplab/pytorch${PYTHONPATH:+:$PYTHONPATH}",
          "cd \"$node\"/" + shellQuote("work" + job.workFolder.substr(job.root.size()))};
}

std::string launchAll(const Job& job) {
  const std::string ranks = isUpload(job) ? concat(job.gpus) : concat(job.ranks());
  return replaceAll(schedulerNamed(job.site.scheduler).launcher(job, true), "{ranks}", ranks);
}

Strings settings(const Job& job) {
  const Site& site = job.site;
  const Scheduler& scheduler = schedulerNamed(site.scheduler);
  Strings script;
  if (!site.backend.empty()) script.push_back(exported("HIPLAB_BACKEND", site.backend));
  if (!site.architecture.empty()) script.push_back(exported("HIPLAB_ARCH", site.architecture));
  if (!site.compiler.empty() && job.image.empty()) {
    script.push_back(exported("HIPLAB_COMPILER", site.compiler));
  }
  if (job.array > 0) script.push_back("export HIPLAB_ARRAY_INDEX=" + scheduler.arrayIndex());
  // Neither a container nor the grader's sandbox can reach the scheduler.
  if (job.kind == Kind::kCheck && job.image.empty()) {
    script.push_back(exported("HIPLAB_LAUNCHER", scheduler.launcher(job, false)));
    if (job.ranks() > 1) {
      script.push_back(concat("export HIPLAB_RANKS=", isUpload(job) ? job.gpus : job.ranks()));
      script.push_back(exported("HIPLAB_LAUNCH_ALL", launchAll(job)));
    }
  }
  return script;
}

/// The words before a command that run it in the image, with the GPUs and our folders.
std::string container(const Job& job) {
  if (job.image.empty()) return "";
  const std::string tools = parentPath(executablePath());
  const std::string prefix = parentPath(tools);
  Strings words{job.site.containerRuntime, "exec"};
  if (job.site.backend == "amd") words.emplace_back("--rocm");
  if (job.site.backend == "nvidia") words.emplace_back("--nv");
  Strings mounts{job.root, tools, joinPath(prefix, "share/hiplab"),
                 joinPath(prefix, "lib/hipcc-cpu")};
  // In a build tree, these are links to the sources.
  for (const std::string& name : listFolder(sharePath())) {
    if (!isInside(sharePath(name), prefix)) mounts.push_back(sharePath(name));
  }
  append(mounts, job.mounts);
  std::string text = shellCommand(words);
  for (const std::string& folder : mounts) {
    if (isFolder(folder) || folder == job.root)
      text += concat(" \\\n  --bind ", shellQuote(folder));
  }
  return concat(text, " \\\n  --env ", shellQuote("PREPEND_PATH=" + tools), " \\\n  ",
                shellQuote(job.image), ' ');
}

Strings commandOnEveryGpu(const Job& job) {
  const std::string command = container(job) + shellCommand(job.command);
  if (isUpload(job)) {
    return {"# A rank is PLEXUS_BATCH_RANK + LOCAL_RANK, of PLEXUS_WORLD_SIZE.",
            "ranks=()",
            "for ((gpu = 0; gpu < ${PLEXUS_NUM_GPUS:-1}; ++gpu)); do",
            concat("  LOCAL_RANK=$gpu ", command, " &"),
            "  ranks+=($!)",
            "done",
            "for rank in \"${ranks[@]}\"; do wait \"$rank\"; done"};
  }
  const bool alone = job.site.scheduler == "local" && job.ranks() == 1;
  return {alone ? command : concat(launchAll(job), ' ', command)};
}

Strings work(const Job& job) {
  if (job.kind == Kind::kCommand) return commandOnEveryGpu(job);
  std::string command = concat(container(job), "hiplab ", shellCommand(job.command));
  if (job.kind == Kind::kGrade) {
    return {concat(command, " --shard \"$HIPLAB_ARRAY_INDEX/", job.array, '"')};
  }
  const std::string task = job.array > 0 ? "$HIPLAB_ARRAY_INDEX" : "";
  command += concat(" --report \"$job/", taskFile("verdict", task, ".json"), '"');
  if (!isUpload(job)) return {command};
  return {"if [[ ${PLEXUS_NODE_INDEX:-0} == 0 ]]; then", "  " + command, "fi"};
}

}  // namespace

std::string jobScript(const Job& job) {
  Strings script{"#!/bin/bash"};
  append(script, schedulerNamed(job.site.scheduler).directives(job));
  if (job.site.offline) {
    append(script, {"", "# Compute nodes have no internet here: stage data and images first."});
  }
  for (const Strings& paragraph : {software(job), location(job), settings(job), work(job)}) {
    if (!paragraph.empty()) script.emplace_back();
    for (const std::string& line : paragraph) {
      if (job.kind == Kind::kCheck || !line.starts_with("job=")) script.push_back(line);
    }
  }
  return join(script, "\n") + '\n';
}

}  // namespace hiplab::cluster
