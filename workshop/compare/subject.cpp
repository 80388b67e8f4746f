#include "workshop/compare/subject.h"

#include <algorithm>
#include <csignal>

#include "workshop/check/build.h"
#include "workshop/compare/record/debug_info.h"
#include "workshop/compare/record/describe.h"
#include "workshop/course/installation.h"

namespace hiplab::compare {
namespace {

constexpr const char* kLibrary = "libhiplab-record.so";
constexpr int kCannotStart = 127;

std::string before(const std::string& item, const char* variable) {
  const std::string others = environmentVariable(variable);
  return others.empty() ? item : concat(item, ':', others);
}

bool includesBlas(const std::string& path) {
  return std::ranges::any_of(lines(readFile(path)), [](const std::string& line) {
    return trim(line).starts_with('#') && contains(line, "include") &&
           (contains(line, "hipblas") || contains(line, "cublas"));
  });
}

}  // namespace

Environment recordingEnvironment(const std::string& folder, const RecordSettings& settings,
                                 bool preloads) {
  Environment environment{{record::kFolderVariable, absolutePath(folder)},
                          {record::kLimitVariable, concat(settings.limitMegabytes)}};
  if (settings.zeros) environment[record::kZerosVariable] = "1";
  const std::string libraries = joinPath(parentPath(parentPath(executablePath())), "lib/hiplab");
  if (preloads && isFile(joinPath(libraries, kLibrary))) {
    // A path in LD_PRELOAD itself could not hold a space.
    environment["LD_LIBRARY_PATH"] = before(libraries, "LD_LIBRARY_PATH");
    environment["LD_PRELOAD"] = before(kLibrary, "LD_PRELOAD");
  }
  return environment;
}

std::string collectRecord(const std::string& folder, int status) {
  const Strings files = listFolder(folder);
  if (files.size() > 1) {
    throw Error(files.size(), " processes used a GPU, and a record holds one. Record each rank by ",
                "itself, as in: srun sh -c 'hiplab record -o rank$SLURM_PROCID.rec -- PROGRAM'");
  }
  if (files.empty()) return "";
  const std::string path = joinPath(folder, files[0]);
  describeRecord(path, status);
  return path;
}

Subject::Subject(std::string path, Backend backend, Strings flags, bool isPort)
    : path_(std::move(path)),
      backend_(std::move(backend)),
      flags_(std::move(flags)),
      isPort_(isPort) {
  if (!isFile(path_)) throw Error("there is no file ", path_);
  if (isRecordFile(path_)) {
    kind_ = Kind::Record;
  } else if (contains(Strings{".cu", ".hip", ".cpp", ".cc", ".cxx"}, extension(path_))) {
    kind_ = Kind::Source;
  } else if (findProgram(absolutePath(path_)).empty()) {
    throw Error(path_,
                " is not a source (.cu, .hip or .cpp), a program that may be run, or a record");
  } else {
    chooseBackendForProgram();
  }
}

void Subject::chooseBackendForProgram() {
  const DebugInfo file(path_);
  if (file.hasSection(".nv_fatbin")) {
    if (nvidiaGpus().empty()) {
      throw Error(path_,
                  " needs an NVIDIA GPU, and none is here. Give its source, or make a record ",
                  "where there is one: hiplab record -o FILE -- ", path_);
    }
    backend_.kind = "nvidia";
  } else if (file.hasSection(".hip_fatbin")) {
    backend_.kind = backend_.isSimulator() || amdGpus().empty() ? "sim" : "amd";
  } else if (!backend_.isCpu()) {
    backend_ = cpuBackend(isPort_ ? "" : "a100");
  }
}

void Subject::build() {
  if (kind_ != Kind::Source) return;
  // The types of structures come from the debug information.
  Strings flags{"-g", "-w"};
  if (backend_.isCpu()) append(flags, {"-O2", "--no-checks", "--no-device-check"});
  if (backend_.compilesForAmd()) flags.emplace_back("-fstandalone-debug");
  append(flags, flags_);
  Exercise exercise{.name = path_, .sources = {path_}};
  exercise.ported = isPort_;
  exercise.blas = includesBlas(path_);
  buildProgram(exercise, backend_, "", scratch_ / "program", flags);
}

Run Subject::run(const RunSettings& settings, const Environment& more) const {
  if (isRecord()) return {readRecord(path_)};
  const TemporaryFolder folder(scratch_.path());
  Process process{{kind_ == Kind::Source ? scratch_ / "program" : absolutePath(path_)},
                  "",
                  more,
                  {.seconds = settings.seconds, .outputBytes = 256 * kMegabyte}};
  if (backend_.isSimulator())
    process.command.insert(process.command.begin(), {findTool("hipsim"), "--no-checks", "--"});
  append(process.command, settings.arguments);
  // A script may start a program for any back end.
  const bool mayUseGpu = backend_.hasGpu() || (kind_ == Kind::Program && backend_.isCpu());
  process.environment.merge(recordingEnvironment(folder.path(), settings.recording, mayUseGpu));
  process.environment.merge(runEnvironment(backend_));

  const Outcome outcome = hiplab::run(process);
  const std::string errors = printable(outcome.err);
  const bool isSignalled = outcome.end == Outcome::End::kSignalled;
  if (outcome.hitLimit() || outcome.code == (isSignalled ? SIGKILL : kCannotStart) ||
      contains(errors, "[unsupported]")) {
    throw Error(path_, " could not be run to its end: it ", outcome.describe(), '.',
                outcome.hitLimit() ? " Give it a smaller problem, or a longer --timeout." : "",
                '\n', excerpt(errors, 10));
  }
  const std::string file = collectRecord(folder.path(), outcome.code + (isSignalled ? 128 : 0));
  if (file.empty()) {
    throw Error(path_, " left no record: it ", outcome.describe(), " and used no GPU.\n",
                excerpt(errors + printable(outcome.out), 10));
  }
  // A mapped file outlasts its folder.
  return {readRecord(file), errors, outcome.seconds};
}

}  // namespace hiplab::compare
