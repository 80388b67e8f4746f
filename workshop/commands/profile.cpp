// hiplab profile.
#include <algorithm>

#include "workshop/check/build.h"
#include "workshop/commands/session.h"
#include "workshop/profile/profilers.h"
#include "workshop/profile/readers/readers.h"
#include "workshop/profile/report/report.h"
#include "workshop/profile/workload.h"
#include "workshop/support/console.h"

namespace hiplab {
namespace {

using profile::Report;
using profile::Work;

/// Marks a folder of profiler files as ours, and so as one that the next run may replace.
constexpr const char* kMark = "raw/.hiplab-profile";

std::vector<Work> statedWork(const Arguments& arguments) {
  std::vector<Work> work;
  for (const std::string option : {"fp32", "fp64"}) {
    for (const std::string& value : arguments.values(option)) {
      const std::size_t equals = value.rfind('=');
      const double flops = parseNumber(value.substr(equals + 1)).value_or(0);
      if (equals == std::string::npos || equals == 0 || flops <= 0 || flops > 1e24) {
        throw Error("--", option, " is '", value, "', but must be KERNEL=COUNT, as in sweep=4.7e8");
      }
      work.push_back({value.substr(0, equals), flops, option == "fp32", true});
    }
  }
  return work;
}

std::optional<profile::Ceilings> statedCeilings(const Arguments& arguments,
                                                const Session& session) {
  if (!arguments.has("ceilings")) return std::nullopt;
  const std::string value = arguments.value("ceilings");
  if (value == "measured") return profile::measureCeilings(session.backend());
  if (contains(profile::publishedNames(), lowerCase(value)))
    return profile::publishedCeilings(value);
  if (auto given = profile::parseCeilings(value, "as given")) return given;
  throw Error("--ceilings is '", value, "', but must be ", join(profile::publishedNames(), ", "),
              ", measured, or GB/s and FP32 and FP64 GFLOP/s, as in 1300,21000,20000");
}

/// An exercise, or a source file of the user's dressed as one.
struct Subject {
  Exercise exercise;
  std::string folder;
};

Subject chooseSubject(const Arguments& arguments, const Session& session,
                      const std::string& scratch) {
  const std::string name = arguments.operand();
  if (isFile(name) && contains(Strings{".hip", ".cu", ".cpp"}, extension(name))) {
    const std::string path = absolutePath(name);
    const Exercise* around = session.exerciseAround(path);
    if (around == nullptr || !contains(around->sources, fileName(path))) {
      return {{.name = fileName(path), .sources = {fileName(path)}}, parentPath(path)};
    }
  }
  const Exercise& exercise = session.exercise(name);
  if (!arguments.has("solution")) return {exercise, session.workspace().folderOf(exercise)};
  writeFiles(scratch, exercise.starterFiles());
  writeFiles(scratch, exercise.solutionFiles());
  return {exercise, scratch};
}

/// ncu's table gives only the architecture, which an A100 of 40 GB shares with one of 80.
std::string nvidiaName() {
  const Outcome outcome =
      run({.command = {"nvidia-smi", "--query-gpu=name", "--format=csv,noheader"},
           .limits = {.seconds = 20}});
  const Strings names = lines(printable(outcome.out));
  return outcome.ok() && !names.empty() ? names[0] + ' ' : "";
}

/// Leaves the profilers' own files in `output`/raw. A run that fails keeps those of the last one.
Report runAndRead(const Arguments& arguments, const Session& session, const std::string& output) {
  const std::string raw = joinPath(output, "raw");
  if (!listFolder(raw).empty() && !isFile(joinPath(output, kMark))) {
    throw Error(displayPath(raw),
                " holds files that are not hiplab's. Choose another folder with -o.");
  }
  const TemporaryFolder scratch;
  const auto [exercise, folder] = chooseSubject(arguments, session, scratch / "solution");
  const Backend backend = runningBackend(exercise, session.backend());
  buildProgram(exercise, backend, folder, scratch / "program");
  const profile::Workload workload =
      profile::workloadFor(exercise.checker, !backend.hasGpu(),
                           arguments.rest().empty() ? exercise.arguments : arguments.rest());

  profile::ProfilerRun run{backend,
                           arguments.value("tool"),
                           !arguments.has("no-counters"),
                           backend.running({scratch / "program"}),
                           scratch / "raw",
                           arguments.has("json")};
  append(run.command, workload.arguments);
  makeFolders(run.folder);
  std::set<std::string> notes;
  profile::runProfilers(run, notes);
  Report report{exercise.name, profile::readRecording({run.folder})};
  removeAll(raw);
  writeFile(joinPath(output, kMark), "");
  for (const std::string& file : listFiles(run.folder)) {
    writeFile(joinPath(raw, file), readFile(joinPath(run.folder, file), 4096 * kMegabyte));
  }

  if (arguments.has("solution")) report.subject += " (solution)";
  if (trim(report.recording.device).empty()) report.recording.device = backend.architecture;
  if (trim(report.recording.device).starts_with("sm_"))
    report.recording.device.insert(0, nvidiaName());
  report.kernels = profile::summarise(report.recording);
  for (const Work& work : workload.work) profile::assumeWork(work, report.kernels);
  if (backend.kind != "nvidia" && !arguments.has("no-compile")) {
    const Strings targets =
        backend.isCpu() ? Strings{"gfx906", "gfx90a"} : Strings{backend.architecture};
    report.resources = profile::compileResources(exercise, folder, targets, notes);
  }
  report.recording.notes.merge(notes);
  return report;
}

Report readSaved(const Arguments& arguments) {
  Strings paths = arguments.values("from");
  append(paths, arguments.operands());  // As in `--from *.csv`.
  Report report{printable(fileName(absolutePath(paths[0]))), profile::readRecording(paths)};
  report.kernels = profile::summarise(report.recording);
  return report;
}

void explain(Report& report, bool hasRoofline) {
  std::set<std::string>& notes = report.recording.notes;
  if (report.recording.simulated) {
    notes.insert(
        "Counts are for one launch, and those that end in Insts for one wavefront. They come from"
        "\nsimulated machine code, and nothing was timed: Share is that of the traffic.");
  } else if (report.recording.modelled) {
    notes.insert(
        "Counts are for one launch. They are modelled from the source's loads and stores, and"
        "\nnothing was timed: Share is that of the traffic.");
  }
  if (std::ranges::any_of(report.kernels, &profile::Kernel::flopsAssumed)) {
    notes.insert("The operations are those of the algorithm; no counter gave them.");
  }
  if (hasRoofline) {
    notes.insert(concat("The roofline's ceilings: ", report.ceilings->name, '.'));
    return;
  }
  if (!report.ceilings) {
    notes.insert("No roofline: the GPU is not known. Name it with --ceilings.");
  } else if (std::ranges::none_of(report.kernels,
                                  [](auto& k) { return k.memoryBytes || k.sectorBytes; })) {
    notes.insert(
        "No roofline: it needs counters of bytes, "
        "such as FETCH_SIZE and WRITE_SIZE, or dram__bytes.sum.");
  } else {
    notes.insert(
        "No roofline: it needs times, and the operations of a launch (--fp64 KERNEL=COUNT).");
  }
}

int runProfile(const Arguments& arguments) {
  const Session session(arguments);
  if (!arguments.has("from") && arguments.operands().size() > 1) {
    throw Error("profile takes one exercise. To read saved files, use --from.");
  }
  const std::vector<Work> work = statedWork(arguments);
  const auto ceilings = statedCeilings(arguments, session);
  const std::string output = absolutePath(arguments.value("output", "profile"));
  Report report =
      arguments.has("from") ? readSaved(arguments) : runAndRead(arguments, session, output);
  Strings names;
  for (const profile::Kernel& kernel : report.kernels) names.push_back(kernel.name);
  for (const Work& each : work) {
    if (profile::assumeWork(each, report.kernels)) continue;
    throw Error("no kernel is named '", each.kernel,
                "'. There are: ", excerpt(join(names, ", "), 1));
  }
  if (names.empty()) report.recording.notes.insert("No kernel launch was recorded.");
  report.ceilings = ceilings ? ceilings : report.recording.measuredCeilings;
  if (!report.ceilings) report.ceilings = profile::publishedCeilings(report.recording.device);

  const std::string roofline = profile::formatRoofline(report);
  explain(report, !roofline.empty());
  const Files files{{"roofline.svg", roofline},
                    {"summary.json", profile::formatSummary(report)},
                    {"trace.json", profile::formatTrace(report.recording)}};
  const bool usedBefore = isFile(joinPath(output, "summary.json"));
  Strings written;
  for (const auto& [name, contents] : files) {
    const std::string path = joinPath(output, name);
    if (contents.empty()) {
      // An earlier run's file would pass for this one's.
      if (usedBefore && isFile(path)) removeAll(path);
      continue;
    }
    writeFile(path, contents);
    written.push_back(name == "trace.json" ? name + " (for Perfetto)" : name);
  }
  print(arguments.has("json") ? files.at("summary.json")
                              : concat(profile::formatText(report), "In ", displayPath(output),
                                       ": ", join(written, ", "), '\n'));
  return kExitPassed;
}

}  // namespace

Command profileCommand() {
  return {"profile",
          "[NAME...] [-- ARGUMENT...]",
          "Profile an exercise or a source file: a kernel table, a trace and a roofline",
          {{"from", "PATH", "read a profiler's saved files or folder instead of running"},
           {"output", "DIR", "where the results go (default: profile)", 'o'},
           {"solution", "", "profile the solution"},
           {"tool", "rocprofv3|rocprof|rocprof-compute|nsys|ncu",
            "the profiler (default: what is here)"},
           {"ceilings", "GPU", "mi50, mi250x, a100, ...; measured; or GB/s,FP32,FP64 in GFLOP/s"},
           {"fp32", "KERNEL=COUNT", "the single-precision operations of one launch"},
           {"fp64", "KERNEL=COUNT", "the double-precision operations of one launch"},
           {"no-counters", "", "only trace"},
           {"no-compile", "", "leave out the registers and occupancy from AMD's compiler"},
           kBackendOption,
           kArchOption,
           kJsonOption},
          runProfile};
}

}  // namespace hiplab
