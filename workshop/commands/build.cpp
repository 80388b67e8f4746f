// build, run and debug: an exercise's program without the checker.
#include "workshop/check/build.h"

#include "workshop/commands/attendee.h"
#include "workshop/support/console.h"
#include "workshop/support/documents.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

constexpr Option kRanksOption{"ranks", "N", "for an MPI program (default: 2)"};

struct Built {
  const Exercise& exercise;
  Backend backend;
  std::string folder;
  std::string program;
  Strings flags;
};

Strings debugFlags(const Backend& backend) {
  return backend.kind == "nvidia" ? Strings{"-g", "-G"} : Strings{"-ggdb", "-O0"};
}

/// Builds in place, so that a debugger or profiler finds the sources.
Built plan(const Session& session, const Arguments& arguments, bool debug, const Strings& flags) {
  const Exercise& exercise = session.exercise(arguments.operand());
  const Workspace& workspace = session.workspace();
  const Backend backend = debug ? session.backend() : runningBackend(exercise, session.backend());
  Built built{exercise, backend, workspace.folderOf(exercise),
              workspace.statePath(joinPath("build", exercise.name)), flags};
  if (arguments.has(kSolutionOption.name)) {
    built.program += "-solution";
    built.folder = concat(built.program, "-sources");
    writeFiles(built.folder, exercise.starterFiles());
    writeFiles(built.folder, exercise.solutionFiles());
  }
  if (arguments.has("output")) built.program = absolutePath(arguments.value("output"));
  if (exercise.starterFiles().contains(fileName(built.program)) ||
      contains(exercise.edit, fileName(built.program))) {
    throw Error(arguments.value("output"), " is a file of the exercise; choose another name");
  }
  if (debug) append(built.flags, debugFlags(built.backend));
  return built;
}

Built buildChosen(const Session& session, const Arguments& arguments, bool debug) {
  Built built = plan(session, arguments, debug, {});
  buildProgram(built.exercise, built.backend, built.folder, built.program, built.flags);
  return built;
}

int build(const Arguments& arguments) {
  const Session session(arguments);
  const Built built = plan(session, arguments, arguments.has("debug"), arguments.rest());
  const bool asJson = arguments.has("json");
  requireBuildable(built.exercise, built.backend);
  makeFolders(parentPath(built.program));
  const Strings command = compileCommand(built.exercise, built.backend, built.program, built.flags);
  // Shown first, since it is most wanted when it fails.
  if (!asJson) {
    printLine(announcement(built.backend));
    if (absolutePath(built.folder) != absolutePath("."))
      printLine("cd ", shellQuote(displayPath(built.folder)));
    printLine(shellCommand(command));
  }
  if (!arguments.has("dry-run")) {
    buildProgram(built.exercise, built.backend, built.folder, built.program, built.flags);
    if (!asJson) printLine("Built ", displayPath(built.program));
  }
  if (asJson) {
    printJson(json::Object{{"format", 1},
                           {"program", toUtf8(built.program)},
                           {"folder", toUtf8(built.folder)},
                           {"command", jsonArray(command)}});
  }
  return kExitPassed;
}

int runProgram(const Arguments& arguments) {
  const Session session(arguments);
  const Built built = buildChosen(session, arguments, false);
  Strings command;
  for (const std::string& word : built.exercise.mpi ? built.backend.launcher : Strings()) {
    command.push_back(replaceAll(word, "{ranks}", concat(arguments.integer(kRanksOption.name, 2))));
  }
  append(command, built.backend.running({built.program}));
  append(command, arguments.rest());
  printLine(announcement(built.backend));
  return runAttached({.command = command, .environment = runEnvironment(built.backend)});
}

int debug(const Arguments& arguments) {
  const Session session(arguments);
  const Backend backend = session.backend();
  if (backend.isSimulator()) throw Error("the simulator has no debugger. Use --backend cpu.");
  const std::string debugger = findDebugger(backend);
  if (debugger.empty()) {
    throw Error("the ", backend.kind,
                " back end's debugger is missing. For the fix: hiplab doctor");
  }
  const Built built = buildChosen(session, arguments, true);
  Strings command{debugger, "-q"};
  if (arguments.has("batch")) append(command, {"-batch", "-nx"});
  // A GPU's code is loaded only once the program runs.
  if (!backend.isCpu()) append(command, {"-ex", "set breakpoint pending on"});
  for (const std::string& step : arguments.values("ex")) append(command, {"-ex", step});
  append(command, {"--args", built.program});
  append(command, arguments.rest());
  printLine(announcement(backend), '\n', shellCommand(command));
  Environment environment = runEnvironment(backend);
  // With one worker, stepping stays in one block.
  if (backend.isCpu()) environment["HIP_CPU_THREADS"] = "1";
  return runAttached({.command = command, .folder = built.folder, .environment = environment});
}

}  // namespace

Command buildCommand() {
  return {"build",
          "[NAME] [-- FLAG...]",
          "Compile an exercise, and show the command",
          {{"output", "FILE", "where the program goes", 'o'},
           {"debug", "", "with debug information and no optimisation", 'g'},
           {"dry-run", "", "only show the command"},
           kSolutionOption,
           kBackendOption,
           kArchOption,
           kJsonOption},
          build};
}

Command runCommand() {
  return {"run",
          "[NAME] [-- ARGUMENT...]",
          "Compile an exercise and run it, without checking",
          {kRanksOption, kSolutionOption, kBackendOption, kArchOption},
          runProgram};
}

Command debugCommand() {
  return {"debug",
          "[NAME] [-- ARGUMENT...]",
          "Open an exercise in rocgdb, cuda-gdb or gdb",
          {{"ex", "COMMAND", "run a debugger command first; may be repeated"},
           {"batch", "", "leave the debugger after those commands"},
           kSolutionOption,
           kBackendOption,
           kArchOption},
          debug};
}

}  // namespace hiplab
