// hiplab submit, hiplab follow and hiplab sites.
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "support/process.h"
#include "workshop/cluster/follow.h"
#include "workshop/commands/session.h"
#include "workshop/support/console.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

using cluster::Job;
using cluster::Site;

// The MPI checkers start up to this many ranks.
constexpr int kCheckerRanks = 4;

Strings siteFolders(const Session& session) {
  return cluster::siteFolders(session.hasWorkspace() ? session.workspace().root() : "");
}

std::string jobsFolder(const Session& session) {
  return session.hasWorkspace() ? session.workspace().statePath("jobs")
                                : absolutePath("hiplab-jobs");
}

std::string plainWord(const Arguments& arguments, const char* option, const std::string& fallback) {
  const std::string word = arguments.value(option, fallback);
  if (!cluster::isPlainWord(word)) {
    throw Error("the ", option, " '", printable(word), "' must be one word, without quotes");
  }
  return word;
}

/// The profile, with what the command line changes in it.
Site chooseSite(const Arguments& arguments, const Session& session) {
  const std::string name = arguments.value("site", environmentVariable("HIPLAB_SITE"));
  if (name.empty()) {
    throw Error("name a site with --site or HIPLAB_SITE: ",
                join(cluster::siteNames(siteFolders(session)), ", "));
  }
  Site site = cluster::loadSite(name, siteFolders(session));
  const std::string usual = environmentVariable("HIPLAB_ACCOUNT");
  site.account = plainWord(arguments, "account", usual.empty() ? site.account : usual);
  if (site.needsAccount && site.account.empty()) {
    throw Error(site.name, " bills each job to an account. Give --account, or set HIPLAB_ACCOUNT.");
  }
  // The binding for whole nodes fails in a partition that shares them.
  site.partition = plainWord(arguments, "partition", site.partition);
  if (arguments.has("partition") && site.partition != site.wholeNodePartition) {
    site.wholeNodePartition.clear();
  }
  site.minutes = static_cast<int>(arguments.integer("minutes", site.minutes, 1, 100'000));
  site.backend = arguments.value("backend", site.backend);
  site.architecture = plainWord(arguments, "arch", site.architecture);
  return site;
}

void chooseWork(const Arguments& arguments, const Session& session, Job& job) {
  if (arguments.has("grade")) {
    const std::string submissions = absolutePath(arguments.value("grade"));
    if (!arguments.has("output") || !arguments.operand().empty()) {
      throw Error("grade like this: hiplab submit --grade SUBMISSIONS -o OUT [-- GRADE OPTIONS]");
    }
    if (!isFolder(submissions) && !isFile(submissions)) throw Error(submissions, " does not exist");
    const std::string output = absolutePath(arguments.value("output"));
    job.kind = Job::Kind::kGrade;
    job.name = "grade";
    job.command = {"grade", submissions, "-o", output};
    job.mounts = {parentPath(submissions), parentPath(output)};
    job.array = std::max(job.array, 1);
  } else if (arguments.operand().empty() && !arguments.rest().empty()) {
    job.name = "run";
  } else {
    const Exercise& exercise = session.exercise(arguments.operand());
    job.kind = Job::Kind::kCheck;
    job.name = cluster::isPlainWord(exercise.name) ? exercise.name : "check";
    job.command = {"check", exercise.name};
    job.mounts = session.workspace().extraFolders();
    job.leastTasks = exercise.mpi ? kCheckerRanks : 1;
  }
  append(job.command, arguments.rest());
}

void chooseResources(const Arguments& arguments, Job& job) {
  const Site& site = job.site;
  job.nodes = static_cast<int>(arguments.integer("nodes", 1, 1, 100'000));
  const int usual = job.leastTasks > 1 ? std::min(2, site.gpusPerNode) : 1;
  job.gpus = static_cast<int>(arguments.integer("gpus", usual, 1, 1000));
  if (job.nodes > site.maxNodes) {
    throw Error("--nodes is ", job.nodes, ", but ", site.name, " allows ", site.maxNodes);
  }
  if (job.gpus > site.gpusPerNode) {
    throw Error("--gpus counts the GPUs on each node, and ", site.name, " has ", site.gpusPerNode,
                ". For more, add --nodes.");
  }
  if (site.scheduler == "plexus" && (job.array > 0 || arguments.has("image"))) {
    throw Error(site.name, " takes one uploaded script, so --array, --grade and --image do not",
                " apply. Choose the image in its web form.");
  }
}

void chooseImage(const Arguments& arguments, Job& job) {
  job.image = arguments.value("image");
  if (job.image.empty()) return;
  if (!isFile(job.image) && !isFolder(job.image)) {
    throw Error("the image ", job.image, " is not a file. Compute nodes may be offline, so fetch",
                " it first: ", job.site.containerRuntime, " pull FILE.sif ADDRESS");
  }
  job.image = absolutePath(job.image);
  if (job.nodes > 1 && job.kind != Job::Kind::kCommand) {
    throw Error("a check inside an image cannot reach other nodes. Use one node, or give the",
                " command itself: hiplab submit --image FILE --nodes N -- COMMAND");
  }
}

/// Jobs are numbered; making the folder claims the number.
std::string newJobFolder(const std::string& jobs, bool create) {
  double last = 0;
  for (const std::string& name : listFolder(jobs))
    last = std::max(last, parseNumber(name).value_or(0));
  if (create) makeFolders(jobs);
  while (true) {
    const std::string folder = joinPath(jobs, concat(++last));
    if (!create || ::mkdir(folder.c_str(), 0777) == 0) return folder;
    if (errno != EEXIST) throw Error("cannot make ", folder, ": ", std::strerror(errno));
  }
}

int offerUpload(const Job& job, bool asJson) {
  cluster::packUpload(job);
  if (asJson) {
    printJson(json::Object{{"format", 1}, {"folder", printable(job.jobFolder)}});
    return kExitPassed;
  }
  printLine("Nothing was submitted: ", job.site.name, " takes jobs through its web form. Enter:");
  printLine("  input file    ", displayPath(joinPath(job.jobFolder, cluster::kArchiveName)));
  printLine("  run script    the text of ",
            displayPath(joinPath(job.jobFolder, cluster::kScriptName)));
  printLine("  resources     ", counted(job.nodes, "replica"), ", each with ",
            counted(job.gpus, "GPU"), ", for ", counted(job.site.minutes, "minute"));
  return kExitPassed;
}

int submit(const Arguments& arguments) {
  const Session session(arguments);
  const bool asJson = arguments.has("json");
  Job job{.site = chooseSite(arguments, session), .workFolder = absolutePath(".")};
  job.root = session.hasWorkspace() ? session.workspace().root() : job.workFolder;
  job.array = static_cast<int>(arguments.integer("array", 0, 1, 1000));
  chooseWork(arguments, session, job);
  chooseResources(arguments, job);
  chooseImage(arguments, job);
  job.jobFolder = newJobFolder(jobsFolder(session), !arguments.has("dry-run"));
  if (arguments.has("dry-run")) {
    print(cluster::jobScript(job));
    return kExitPassed;
  }
  const std::string script = joinPath(job.jobFolder, cluster::kScriptName);
  writeFile(script, cluster::jobScript(job), true);
  if (job.site.scheduler == "plexus") return offerUpload(job, asJson);

  const cluster::Scheduler& scheduler = cluster::schedulerNamed(job.site.scheduler);
  cluster::Submission submission{job.site.scheduler, job.jobFolder, scheduler.submit(job),
                                 job.array, job.kind == Job::Kind::kCheck};
  if (job.kind == Job::Kind::kGrade) {
    submission.afterwards = job.command;
    submission.afterwards.emplace_back("--merge");
    submission.workFolder = job.workFolder;
  }
  cluster::saveSubmission(submission);
  if (!asJson) {
    printLine("Submitted ", displayPath(script), " to ", job.site.name, " as job ",
              join(submission.ids, ", "), '.');
    printLine("It goes on if you leave. Return: hiplab follow ", fileName(job.jobFolder),
              "    Cancel: ", shellCommand(scheduler.cancelCommand(submission.ids)));
  }
  if (!arguments.has("no-wait")) return cluster::follow(submission, asJson);
  if (asJson) {
    printJson(json::Object{
        {"format", 1}, {"ids", jsonArray(submission.ids)}, {"folder", printable(job.jobFolder)}});
  }
  return kExitPassed;
}

int follow(const Arguments& arguments) {
  const std::string jobs = jobsFolder(Session(arguments));
  std::string number = arguments.operand();
  if (number.empty()) {
    for (const std::string& name : listFolder(jobs)) {
      const bool later = parseNumber(name) > parseNumber(number);
      if (later && isFile(joinPath(jobs, name + "/job.json"))) number = name;
    }
  }
  if (!isFile(joinPath(joinPath(jobs, number), "job.json"))) {
    throw Error("there is no such job in ", displayPath(jobs),
                ". Give the number that `hiplab submit` printed, where you ran it.");
  }
  return cluster::follow(cluster::loadSubmission(joinPath(jobs, number)), arguments.has("json"));
}

int sites(const Arguments& arguments) {
  const Strings folders = siteFolders(Session(arguments));
  json::Array entries;
  int status = kExitPassed;
  for (const std::string& name : cluster::siteNames(folders)) {
    try {
      const Site site = cluster::loadSite(name, folders);
      entries.push_back(json::Object{{"name", printable(name)},
                                     {"title", site.title},
                                     {"scheduler", site.scheduler},
                                     {"architecture", site.architecture},
                                     {"path", printable(site.path)}});
      if (arguments.has("json")) continue;
      printLine(padded(printable(name), 14), ' ', padded(site.scheduler, 8),
                padded(site.architecture, 8), site.title);
    } catch (const Error& error) {
      report("error", error.what());
      status = kExitError;
    }
  }
  if (arguments.has("json")) printJson(json::Object{{"format", 1}, {"sites", std::move(entries)}});
  return status;
}

}  // namespace

Command submitCommand() {
  return {"submit",
          "[NAME] [-- ARGUMENT...]",
          "Check an exercise in a cluster job; without NAME, run what follows -- on every GPU",
          {{"site", "SITE", "a name from `hiplab sites`, or a profile's file (or HIPLAB_SITE)"},
           {"account", "ACCOUNT", "the project to bill (or HIPLAB_ACCOUNT)"},
           {"partition", "PARTITION", "the partition or queue, instead of the site's"},
           {"nodes", "N", "nodes (default: 1)"},
           {"gpus", "N", "GPUs on each node, with a rank for each (default: 1; for MPI, 2)"},
           {"minutes", "N", "the time limit (default: the site's, usually 10)"},
           {"array", "N", "run N tasks, with HIPLAB_ARRAY_INDEX from 1 to N"},
           {"grade", "SUBMISSIONS", "grade these, shared among the tasks of the array"},
           {"output", "DIR", "where --grade writes", 'o'},
           {"image", "FILE", "run inside this Apptainer image"},
           {"dry-run", "", "only print the job script"},
           {"no-wait", "", "return once the job is accepted"},
           kBackendOption,
           kArchOption,
           kJsonOption},
          submit};
}

Command followCommand() {
  return {"follow",
          "[JOB]",
          "Follow a submitted job again (default: the latest)",
          {kJsonOption},
          follow};
}

Command sitesCommand() {
  return {"sites", "", "List the clusters that `submit` has profiles for", {kJsonOption}, sites};
}

}  // namespace hiplab
