#include "workshop/check/build.h"

#include <filesystem>

#include "support/process.h"
#include "workshop/check/rocm.h"
#include "workshop/course/installation.h"

namespace hiplab {
namespace {

std::string harnessFolder() { return sharePath("solutions/harness"); }
std::string hipOnCudaFolder() { return sharePath("include/nvidia"); }

/// Cray's wrapper brings MPI itself.
bool bringsMpi(const Backend& backend) { return fileName(backend.compiler.at(0)) == "CC"; }

/// What `mpicxx` would add. nvcc rejects most flags but paths and libraries.
Strings mpiFlags(const Backend& backend) {
  // MPI's obsolete C++ bindings would double the time of a compile.
  Strings flags{"-DOMPI_SKIP_MPICXX", "-DMPICH_SKIP_MPICXX"};
  const Outcome shown = run({.command = {"mpicxx", "-show"}, .limits = {.seconds = 60}});
  for (const std::string& word : split(trim(shown.out), ' ')) {
    if (word.starts_with("-I") || word.starts_with("-L") || word.starts_with("-l")) {
      flags.push_back(word);
    }
    if (word.starts_with("-L") && backend.kind == "nvidia") {
      append(flags, {"-Xlinker", concat("-rpath=", word.substr(2))});
    } else if (word.starts_with("-L")) {
      flags.push_back(concat("-Wl,-rpath,", word.substr(2)));
    }
  }
  return flags;
}

/// The compiler with the flags that come before the sources.
Strings compilerFor(const Backend& backend) {
  Strings command = backend.compiler;
  if (!backend.isCpu()) append(command, split(backend.vendor().flags, ' '));
  if (backend.compilesForAmd()) {
    command.push_back(concat("--offload-arch=", backend.architecture));
    // The simulator explains a failure by its line.
    if (backend.isSimulator()) command.emplace_back("-gline-tables-only");
  } else if (backend.kind == "nvidia") {
    append(command, {concat("-arch=", backend.architecture), "-I", hipOnCudaFolder()});
  }
  return command;
}

/// Says which language the sources are in: a ported file may well keep its .cu.
Strings dialectFlags(const Exercise& exercise, const Backend& backend) {
  if (backend.kind == "nvidia") return {"-x", "cu"};
  return exercise.ported && backend.isCpu() ? Strings{"-x", "hip"} : Strings();
}

Strings libraries(const Exercise& exercise, const Backend& backend) {
  Strings flags = exercise.flags;
  if (exercise.mpi && !bringsMpi(backend)) append(flags, mpiFlags(backend));
  if (exercise.blas)
    flags.push_back(concat("-l", backend.isCpu() ? "hipblas" : backend.vendor().blas));
  return flags;
}

/// Writes the tools that a Makefile or CMake will call beside `program`, and returns their folder.
std::string writeTools(const Exercise& exercise, const Backend& backend, const std::string& program,
                       const Strings& flags) {
  StandIn standIn{compilerFor(backend), {"-I", harnessFolder()}, dialectFlags(exercise, backend)};
  append(standIn.libraries, libraries(exercise, backend));
  append(standIn.libraries, flags);
  const std::string tools = concat(program, ".tools");
  writeStandIns(tools, backend, standIn);
  writeFile(joinPath(tools, "nvcc"),
            "#!/bin/sh\necho 'error: the build still calls nvcc' >&2\nexit 1\n", true);
  return tools;
}

Strings makeCommand(const Exercise& exercise, const std::string& tools,
                    const std::string& program) {
  const std::string folder = parentPath(exercise.make);
  return {"sh", "-c",
          concat("PATH=", shellQuote(tools), ":$PATH make -s -B -C ",
                 shellQuote(folder.empty() ? "." : folder), " && cp ", shellQuote(exercise.make),
                 ' ', shellQuote(program))};
}

/// Starts afresh, since CMake would not notice that the stand-in has become another compiler.
Strings cmakeCommand(const Exercise& exercise, const std::string& tools,
                     const std::string& program) {
  const std::string folder = concat(program, ".build");
  const Strings steps{shellCommand({"rm", "-rf", folder}),
                      shellCommand({"cmake", "-B", folder, "--toolchain", toolchainFileIn(tools),
                                    "--log-level=WARNING", "-DCMAKE_RULE_MESSAGES=OFF"}),
                      shellCommand({"cmake", "--build", folder}),
                      shellCommand({"cp", joinPath(folder, exercise.cmake), program})};
  return {"sh", "-c", join(steps, " && ")};
}

}  // namespace

Backend judgingBackend(const Exercise& exercise, const Backend& chosen) {
  if (exercise.machineCode.empty()) return chosen;
  Backend simulator = chooseBackend("sim", exercise.machineCode);
  simulator.reason = "the exercise is about this GPU's machine code";
  if (chosen.kind == "nvidia") {  // HIPLAB_COMPILER then names NVIDIA's compiler.
    simulator.compiler = {findGpuCompiler("amd")};
    std::erase(simulator.compiler, "");
  }
  return simulator;
}

Backend runningBackend(const Exercise& exercise, const Backend& chosen) {
  return chosen.hasGpu() ? chosen : judgingBackend(exercise, chosen);
}

std::string missingRequirement(const Exercise& exercise, const Backend& backend) {
  Strings needs = exercise.needs;
  if (exercise.buildsProgram()) {
    if (backend.compiler.empty() && !exercise.machineCode.empty() && backend.isSimulator()) {
      return "It needs AMD's compiler hipcc, but no GPU. On Debian or Ubuntu, run: sudo apt "
             "install hipcc\nOn a cluster with ROCm, run: module load rocm";
    }
    if (backend.compiler.empty()) {
      return concat("The compiler of the ", backend.kind,
                    " back end is missing. Run: hiplab doctor");
    }
    if (exercise.mpi && !bringsMpi(backend)) needs.emplace_back("mpicxx");
  }
  if (exercise.blas && backend.kind == "amd" && !rocblasSupports(backend.architecture)) {
    return concat("It needs rocBLAS, which has no kernels for ", backend.architecture,
                  " here. Use --backend cpu, or for the fix, run: hiplab doctor");
  }
  if (backend.isSimulator()) needs.emplace_back("hipsim");
  if (exercise.mpi) needs.push_back(backend.launcher.at(0));
  if (!exercise.make.empty()) needs.emplace_back("make");
  if (!exercise.cmake.empty()) append(needs, {"cmake", "make"});
  for (const std::string& program : needs) {
    if (findTool(program).empty()) {
      return concat("It needs ", program,
                    ", which is not on PATH. For the fix, run: hiplab doctor");
    }
  }
  return "";
}

void requireBuildable(const Exercise& exercise, const Backend& backend) {
  if (!exercise.buildsProgram()) throw Error(exercise.name, " has no program to build");
  if (const std::string missing = missingRequirement(exercise, backend); !missing.empty()) {
    throw Error(exercise.name, ": ", missing);
  }
}

Strings compileCommand(const Exercise& exercise, const Backend& backend, const std::string& program,
                       const Strings& flags) {
  if (!exercise.make.empty())
    return makeCommand(exercise, writeTools(exercise, backend, program, flags), program);
  if (!exercise.cmake.empty())
    return cmakeCommand(exercise, writeTools(exercise, backend, program, flags), program);
  Strings command = compilerFor(backend);
  append(command, {"-I", harnessFolder()});
  append(command, dialectFlags(exercise, backend));
  append(command, exercise.sources);
  append(command, {"-o", program});
  append(command, libraries(exercise, backend));
  append(command, flags);
  return command;
}

StandIn generalStandIn(const Backend& backend) {
  return {.compiler = compilerFor(backend),
          .dialect = dialectFlags({.ported = true}, backend),
          .keepsTarget = true};
}

void buildProgram(const Exercise& exercise, const Backend& backend, const std::string& folder,
                  const std::string& program, const Strings& flags) {
  requireBuildable(exercise, backend);
  makeFolders(parentPath(program));
  const Outcome outcome = run({.command = compileCommand(exercise, backend, program, flags),
                               .folder = folder,
                               .mergeErrors = true});
  if (!outcome.ok()) throw Error(exercise.name, " does not compile:\n", excerpt(outcome.out, 30));
}

void saveHeaders(const Exercise& exercise, const std::string& folder) {
  constexpr std::uint64_t kAmpleRoom = 1024 * kMegabyte;
  const Backend backend = cpuBackend();
  std::error_code error;
  if (exercise.sources.empty() || backend.compiler.empty() ||
      std::filesystem::space(folder, error).available < kAmpleRoom) {
    return;
  }
  const TemporaryFolder scratch;
  for (const Files& files : {exercise.starterFiles(), exercise.solutionFiles()}) {
    writeFiles(scratch.path(), files);
    // A starter need not compile.
    run({.command = compileCommand(exercise, backend, scratch / "program", {"-fsyntax-only"}),
         .folder = scratch.path(),
         .environment = {{kSavedHeadersVariable, folder}, {"HIPCC_CPU_SAVE_HEADERS", "1"}},
         .limits = {.seconds = 60}});
  }
}

Strings headerFolders() { return {harnessFolder(), hipOnCudaFolder()}; }

}  // namespace hiplab
