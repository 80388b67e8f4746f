// hiplab compare and hiplab record.
#include <filesystem>
#include <future>

#include "workshop/commands/command.h"
#include "workshop/compare/report.h"
#include "workshop/course/installation.h"
#include "workshop/support/console.h"

namespace hiplab {
namespace {

using namespace compare;

constexpr Option kZerosOption{"zeros", "", "fill new device memory with zeros, not with a pattern"};
constexpr Option kLimitOption{"limit", "MB",
                              "the size past which a record samples (default: 2048)"};

RecordSettings recordSettings(const Arguments& arguments) {
  return {arguments.has("zeros"), arguments.integer("limit", record::kUsualLimitMegabytes)};
}

Judging judgingFor(const Arguments& arguments) {
  Judging judging;
  if (arguments.has("tolerance")) {
    const double value = parseNumber(arguments.value("tolerance")).value_or(-1);
    if (value < 0 || value >= 1) {
      throw Error("--tolerance is '", arguments.value("tolerance"),
                  "', but must be a relative error from 0 to below 1, such as 1e-3");
    }
    judging.tolerances = {value, value, value, value};
  }
  if (!arguments.has("untyped")) return judging;
  judging.untyped = builtInType(arguments.value("untyped"));
  if (judging.untyped.bytes == 0) {
    throw Error("--untyped is '", arguments.value("untyped"),
                "', but must be a type such as float, double, half, int or float4");
  }
  return judging;
}

Strings wordsOf(const Arguments& arguments, std::string_view option) {
  Strings words = split(join(arguments.values(option), " "), ' ');
  std::erase(words, "");
  return words;
}

Backend originalBackend(const Arguments& arguments) {
  const std::string kind = arguments.value("original-backend", "auto");
  const bool usesGpu = kind == "auto" ? !findGpuCompiler("nvidia").empty() && !nvidiaGpus().empty()
                                      : kind == "nvidia";
  return usesGpu ? chooseBackend("nvidia") : cpuBackend("a100");
}

Backend portBackend(const Arguments& arguments) {
  const std::string architecture = arguments.value("arch");
  if (const std::string kind = arguments.value("backend", "auto"); kind != "auto")
    return chooseBackend(kind, architecture);
  if (!findGpuCompiler("amd").empty() && !amdGpus().empty())
    return chooseBackend("amd", architecture);
  const Backend simulator = chooseBackend("sim", architecture);
  return simulator.compiler.empty() || findTool("hipsim").empty() ? cpuBackend(architecture)
                                                                  : simulator;
}

bool succeeded(const Run& run) {
  return run.record.isComplete() && run.record.description->status == 0;
}

/// Both must start from the same memory. A record that exists decides what that is.
std::pair<Run, Run> runBoth(const Subject& original, const Subject& port, RunSettings& settings,
                            Strings& notes) {
  std::optional<Run> recordedPort;
  if (port.isRecord()) {
    recordedPort = port.run(settings);
    settings.recording.zeros = recordedPort->record.fill == 0;
  }
  Run first = original.run(settings);
  if (!succeeded(first) && !original.isRecord() && !port.isRecord() && !settings.recording.zeros) {
    RunSettings withZeros = settings;
    withZeros.recording.zeros = true;
    if (Run second = original.run(withZeros); succeeded(second)) {
      first = std::move(second);
      notes.emplace_back(
          "The original works only if new device memory holds zeros, which no GPU "
          "promises. Both programs were given zeros.");
    }
  }
  if (!first.record.isComplete()) {
    throw Error("the original, ", original.path(), ", does not run to its end (status ",
                first.record.description->status, "), so there is nothing to compare with.\n",
                excerpt(first.errors, 10));
  }
  settings.recording.zeros = first.record.fill == 0;
  Run second = recordedPort ? std::move(*recordedPort) : port.run(settings);
  if (second.record.fill != first.record.fill)
    throw Error("only one of the two records was made with --zeros. Record both in the same way.");
  return {std::move(first), std::move(second)};
}

/// Runs the original in other ways, for as long as a difference may be its own.
void explainByOriginal(const Arguments& arguments, RunSettings settings, const Judging& judging,
                       Report& report) {
  const auto valuesDiffer = [&] {
    return report.comparison.difference && report.comparison.difference->values;
  };
  if (!valuesDiffer()) return;
  std::optional<Subject> given;
  if (arguments.has("again")) {
    given.emplace(arguments.value("again"), originalBackend(arguments), wordsOf(arguments, "flags"),
                  false);
    given->build();
  } else if (report.original.subject.isRecord()) {
    report.notes.emplace_back(
        "One record cannot show whether the original's own results vary. If they may, give its "
        "source or a second record with --again.");
    return;
  }
  const Subject& again = given ? *given : report.original.subject;
  std::vector<std::pair<Reason, Environment>> ways{{Reason::Order, {{"HIP_CPU_REVERSE", "1"}}}};
  if (again.runsOnCpuBackEnd()) {
    ways.push_back({Reason::Rounding, {{"HIP_CPU_ROUNDING", "down"}}});
    ways.push_back({Reason::Rounding, {{"HIP_CPU_ROUNDING", "up"}}});
  }
  const Record& original = report.original.run.record;
  if (!given) settings.seconds = std::min(settings.seconds, 60 + 20 * report.original.run.seconds);
  Variability variability;
  for (const auto& [reason, environment] : ways) {
    if (!valuesDiffer()) return;
    std::optional<Run> run;
    try {
      run = again.run(settings, environment);
    } catch (const Error&) {
      // Another order or rounding may keep a loop from ending. The difference then stands.
      if (again.isRecord()) throw;
      report.notes.emplace_back("A further run of the original, to learn how it varies, failed.");
      return;
    }
    if (run->record.fill != original.fill)
      throw Error(
          "only one of the original's records was made with --zeros. Record both in the same way.");
    variability.learn(original, run->record, reason, judging);
    report.comparison = compareRecords(original, report.port.run.record, judging, variability);
  }
}

int runCompare(const Arguments& arguments) {
  const Judging judging = judgingFor(arguments);
  RunSettings settings{arguments.rest(), static_cast<double>(arguments.integer("timeout", 600)),
                       recordSettings(arguments)};
  unwindOnInterrupt();
  Subject original(arguments.operand(0), originalBackend(arguments), wordsOf(arguments, "flags"),
                   false);
  Subject port(arguments.operand(1), portBackend(arguments),
               wordsOf(arguments, arguments.has("port-flags") ? "port-flags" : "flags"), true);
  std::future<void> portBuilt = std::async(std::launch::async, [&] { port.build(); });
  original.build();
  portBuilt.get();

  Strings notes;
  const auto [first, second] = runBoth(original, port, settings, notes);
  Report report{{original, first},
                {port, second},
                judging.tolerances,
                compareRecords(first.record, second.record, judging, {}),
                notes};
  explainByOriginal(arguments, settings, judging, report);
  print(arguments.has("json") ? formatJsonReport(report) : formatText(report));
  if (report.comparison.verdict == Comparison::Verdict::Same) return kExitPassed;
  return report.comparison.difference ? kExitFailed : kExitError;
}

int runRecord(const Arguments& arguments) {
  if (!arguments.has("output") || arguments.rest().empty())
    throw Error("name a file and a program, as in: hiplab record -o run.rec -- ./program 100");
  const std::string output = absolutePath(arguments.value("output"));
  if (isFolder(output) || (isFile(output) && !isRecordFile(output)))
    throw Error(displayPath(output), " exists and is not a record. Choose another name with -o.");
  makeFolders(parentPath(output));
  const TemporaryFolder folder(parentPath(output));
  const int status = runAttached(
      {arguments.rest(), "", recordingEnvironment(folder.path(), recordSettings(arguments), true)});
  const std::string file = collectRecord(folder.path(), status);
  if (file.empty()) {
    throw Error(arguments.rest()[0], " left no record: it ended with status ", status,
                " and used no GPU");
  }
  std::filesystem::rename(file, output);
  const Record record = readRecord(output);
  report("note", concat("recorded ", record.launches.size(), " launches on ", record.device, " in ",
                        displayPath(output),
                        record.isSampled() ? "; it passed --limit, and is a sample" : "",
                        record.isComplete() ? "" : "; the program stopped before its end"));
  return status;
}

}  // namespace

Command compareCommand() {
  return {"compare",
          "ORIGINAL PORT [-- ARGUMENT...]",
          "Show that a port computes what the original did, or find the first kernel that differs",
          {{"flags", "WORDS", "more flags and sources for the compilers"},
           {"port-flags", "WORDS", "the same for the port, if they differ"},
           {"backend", "auto|cpu|sim|amd|nvidia", "where the port runs"},
           {"arch", "NAME", "the port's GPU: gfx90a, gfx906, ..."},
           {"original-backend", "auto|cpu|nvidia", "where the original runs"},
           {"again", "FILE", "the original's source or a second record, to learn how it varies"},
           {"tolerance", "ERROR", "the relative error that any real number may have"},
           {"untyped", "TYPE", "the type of memory that no kernel's parameter describes"},
           {"timeout", "SECONDS", "the limit for each run (default: 600)"},
           kZerosOption,
           kLimitOption,
           kJsonOption},
          runCompare};
}

Command recordCommand() {
  return {"record",
          "[-- PROGRAM ARGUMENT...]",
          "Run a program, and record what each launch writes, for hiplab compare",
          {{"output", "FILE", "where the record goes", 'o'}, kZerosOption, kLimitOption},
          runRecord};
}

}  // namespace hiplab
