#include <unistd.h>

#include <algorithm>

#include "workshop/check/build.h"
#include "workshop/check/rocm.h"
#include "workshop/commands/attendee.h"
#include "workshop/course/installation.h"
#include "workshop/support/console.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

struct Finding {
  std::string name;
  /// "ok"; "note" for what only some exercises or people need; "missing" for what all do.
  std::string status;
  std::string detail;
  std::string fix;
};

Finding found(const std::string& name, const std::string& path, const std::string& purpose,
              const std::string& fix, const char* otherwise = "note") {
  if (!path.empty()) return {name, "ok", path};
  return {name, otherwise, concat("not found; it is needed ", purpose), fix};
}

std::string install(std::string_view package, std::string_view module) {
  return concat("sudo apt install ", package, ", or on a cluster: module load ", module);
}

std::string schedulerName() {
  return !findProgram("sbatch").empty() ? "Slurm" : !findProgram("flux").empty() ? "Flux" : "";
}

Finding examineGpus() {
  for (const Strings& gpus : {amdGpus(), nvidiaGpus()}) {
    if (!gpus.empty()) return {"GPU", "ok", concat(gpus.size(), " of type ", gpus[0])};
  }
  if (::access("/dev/kfd", F_OK) == 0 && ::access("/dev/kfd", R_OK | W_OK) != 0) {
    return {"GPU", "note", "an AMD GPU is here, but you may not open /dev/kfd",
            "ask for: sudo usermod -aG render,video $USER; then log in again"};
  }
  const std::string scheduler = schedulerName();
  return {"GPU", "note", "none is visible, so programs run on the CPU back end",
          scheduler == "Slurm"  ? "for a GPU: srun --gpus=1 --pty bash, or hiplab submit"
          : scheduler == "Flux" ? "for a GPU: flux alloc -n1 -g1, or hiplab submit"
                                : "none needed: every exercise works without a GPU"};
}

Finding examineSandbox() {
  const auto [isolation, problems] = chooseIsolation();
  if (isolation == Isolation::kNone) {
    return {"sandbox", "note", concat("only hiplab grade needs one\n", join(problems, "\n")),
            "sudo apt install bubblewrap, and allow user namespaces; or load singularity"};
  }
  return {
      "sandbox", "ok",
      concat(describe(isolation), " works", problems.empty() ? "" : "\n", join(problems, "\n"))};
}

std::vector<Finding> examineTools(const Backend& backend) {
  const char* onCpu = backend.isCpu() ? "missing" : "note";
  const std::string again =
      "install the whole package again, keeping bin/, lib/ and share/ together";
  std::string host = findProgram(environmentVariable("HIPCC_CPU_CXX"));
  for (const char* name : {"g++", "clang++"}) host = host.empty() ? findProgram(name) : host;
  const bool mpi = !findProgram(backend.launcher.at(0)).empty();
  const std::string scheduler = schedulerName();
  return {
      examineGpus(),
      found("hipcc", findGpuCompiler("amd"), "only for AMD GPUs and their simulator",
            install("hipcc", "rocm"),
            backend.compilesForAmd() && backend.compiler.empty() ? "missing" : "note"),
      found("nvcc", findGpuCompiler("nvidia"), "only for NVIDIA GPUs",
            "module load cudatoolkit, or install the CUDA toolkit",
            backend.kind == "nvidia" && backend.compiler.empty() ? "missing" : "note"),
      found("hipcc-cpu", findTool("hipcc-cpu"), "to run without a GPU", again, onCpu),
      found("hipsim", findTool("hipsim"), "to simulate an AMD GPU", again,
            backend.isSimulator() ? "missing" : "note"),
      found("C++ compiler", host, "by hipcc-cpu", install("g++", "gcc"), onCpu),
      found("hiplab-check", findTool("hiplab-check"), "to check results", again, "missing"),
      found("hipify-cpp", findTool("hipify-cpp"), "for the porting exercises", again),
      found("make", findProgram("make"), "for the exercises with a Makefile",
            install("make", "make")),
      found("cmake", findProgram("cmake"), "for the exercise on CMake", install("cmake", "cmake")),
      found("MPI", mpi ? findProgram("mpicxx") : "", "for the MPI exercises",
            install("libopenmpi-dev", "openmpi")),
      found("debugger", findDebugger(backend), "by hiplab debug",
            backend.isCpu()         ? install("gdb", "gdb")
            : backend.isSimulator() ? "use --backend cpu"
            : backend.kind == "amd" ? "install ROCm's rocgdb, or use --backend cpu"
                                    : "install CUDA's cuda-gdb, or use --backend cpu"),
      {"scheduler", "ok", scheduler.empty() ? "none; programs run on this machine" : scheduler},
      examineSandbox()};
}

/// What this release of ROCm has dropped for this GPU.
std::vector<Finding> examineRocm(const std::string& gpu) {
  const std::string release = rocmRelease();
  std::vector<Finding> findings{
      {"ROCm", "ok", release.empty() ? "of an unknown release" : release}};
  if (!rocblasSupports(gpu)) {
    findings.push_back(
        {"rocBLAS", "note",
         concat("it has no kernels for ", gpu, ", so the exercises that call hipBLAS are skipped"),
         concat(
             "check those with --backend cpu, or load ",
             gpu.starts_with("gfx906") ? "ROCm 6.3 or older" : "a ROCm that supports this GPU")});
  }
  if (!computeProfilerSupports(gpu)) {
    findings.push_back({"profiler", "note", concat("rocprof-compute no longer supports ", gpu),
                        "use hiplab profile without --tool, or load ROCm 6.4 or older"});
  } else if (!countsOperations(gpu)) {
    findings.push_back({"profiler", "note",
                        concat("on ", gpu, ", a roofline takes its operations from the algorithm"),
                        "none needed; for your own kernel, give hiplab profile --fp32 or --fp64"});
  }
  return findings;
}

/// The proof that the parts work together.
Finding runKernel(const Session& session, const Arguments& arguments) {
  // A package without solutions has an example that needs no solving.
  const bool hasProbe = isFolder(sharePath("probe"));
  const Exercise exercise =
      hasProbe ? Exercise::load(sharePath("probe")) : session.course().find("01-vector-add");
  const Verdict verdict =
      Examiner(ownSettings(session, arguments))
          .check(exercise, hasProbe ? exercise.starterFiles() : exercise.solutionFiles());
  if (verdict.passed()) {
    return {"kernel", "ok",
            concat(hasProbe ? "a kernel" : "vectorAdd", " was built, run and checked in ",
                   formatNumber(verdict.seconds, 1), " s")};
  }
  return {"kernel", "missing", verdict.message,
          session.backend().isCpu() ? "mend what is marked above; the C++ compiler must know C++17"
          : session.backend().isSimulator()
              ? "mend what is marked above, or use --backend cpu"
              : "load the modules that match this GPU's driver, or use --backend cpu"};
}

int doctor(const Arguments& arguments) {
  const Session session(arguments);
  const Backend backend = session.backend();
  std::vector<Finding> findings = examineTools(backend);
  if (backend.kind == "amd") {
    std::ranges::copy(examineRocm(backend.architecture), std::back_inserter(findings));
  }
  try {
    findings.push_back(runKernel(session, arguments));
  } catch (const Error& error) {
    findings.push_back({"kernel", "missing", error.what(), "mend what is marked above"});
  }
  bool ready = true;
  json::Array entries;
  std::string text = concat(announcement(backend), '\n');
  for (const auto& [name, status, detail, fix] : findings) {
    ready = ready && status != "missing";
    const Style style = status == "ok"     ? Style::kGreen
                        : status == "note" ? Style::kYellow
                                           : Style::kRed;
    text += concat(styled(style, padded(status, 8)), padded(name, 14), trim(indent(detail, 22)),
                   '\n', fix.empty() ? "" : indent(concat("fix: ", fix), 22));
    entries.push_back(json::Object{
        {"name", name}, {"status", status}, {"detail", printable(detail)}, {"fix", fix}});
  }
  if (arguments.has("json")) {
    printJson(json::Object{{"format", 1},
                           {"ready", ready},
                           {"backend", backend.kind},
                           {"architecture", printable(backend.architecture)},
                           {"findings", std::move(entries)}});
  } else {
    printLine(text, ready ? "You are ready for the workshop." : "Mend what is missing first.");
  }
  return ready ? kExitPassed : kExitFailed;
}

}  // namespace

Command doctorCommand() {
  return {"doctor",
          "",
          "Find out what this machine has and lacks, and run a kernel",
          {kBackendOption, kArchOption, kJsonOption},
          doctor};
}

}  // namespace hiplab
