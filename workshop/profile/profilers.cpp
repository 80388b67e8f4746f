#include "workshop/profile/profilers.h"

#include <algorithm>

#include "support/files.h"
#include "workshop/check/rocm.h"
#include "workshop/support/console.h"

namespace hiplab::profile {
namespace {

/// Commands that belong together: if one fails, the rest are not run.
using Step = std::vector<Process>;

Process under(const ProfilerRun& request, Strings profiler, Environment environment = {}) {
  append(profiler, request.command);
  environment.merge(runEnvironment(request.backend));
  return {.command = std::move(profiler), .environment = std::move(environment)};
}

/// Each line is one run of the program, since the hardware has few counter registers.
std::string writeCounterList(const ProfilerRun& request) {
  const std::string& architecture = request.backend.architecture;
  // RDNA has no such counter, and one unknown name fails the whole run.
  const char* conflicts = architecture.starts_with("gfx9") ? " SQ_LDS_BANK_CONFLICT" : "";
  std::string list = concat("pmc: FETCH_SIZE\npmc: WRITE_SIZE", conflicts, '\n');
  if (architecture.starts_with("gfx95")) {
    // Here FETCH_SIZE can take a read of 128 bytes for one of 64.
    list = concat("pmc: TCC_EA0_RDREQ_sum TCC_EA0_RDREQ_32B_sum TCC_EA0_RDREQ_128B_sum\n",
                  "pmc: TCC_EA0_WRREQ_sum TCC_EA0_WRREQ_64B_sum", conflicts, '\n');
  }
  if (countsOperations(architecture)) {
    for (const std::string type : {"F16", "F32", "F64"}) {
      list += "pmc:";
      for (const char* operation : {"ADD", "MUL", "FMA", "TRANS", "MFMA_MOPS"}) {
        list += concat(" SQ_INSTS_VALU_", operation, '_', type);
      }
      list += type == "F16" ? " SQ_INSTS_VALU_MFMA_MOPS_BF16\n" : "\n";
    }
  }
  std::string path = joinPath(request.folder, "counters.txt");
  writeFile(path, list);
  return path;
}

std::string ncuMetrics() {
  Strings metrics{"gpu__time_duration.sum", "dram__bytes_read.sum", "dram__bytes_write.sum",
                  "launch__registers_per_thread", "launch__shared_mem_per_block_static"};
  for (const char* stem :
       {"l1tex__t_requests_pipe_lsu_mem_global", "l1tex__t_sectors_pipe_lsu_mem_global",
        "l1tex__data_bank_conflicts_pipe_lsu_mem_shared"}) {
    append(metrics, {concat(stem, "_op_ld.sum"), concat(stem, "_op_st.sum")});
  }
  for (const char* operation : {"fadd", "fmul", "ffma", "dadd", "dmul", "dfma"}) {
    metrics.push_back(concat("smsp__sass_thread_inst_executed_op_", operation, "_pred_on.sum"));
  }
  return join(metrics, ",");
}

std::vector<Step> stepsOf(const std::string& tool, const ProfilerRun& request) {
  const std::string& folder = request.folder;
  const auto file = [&](const char* name) { return joinPath(folder, name); };
  std::vector<Step> steps;
  const auto add = [&](Strings profiler) {
    steps.push_back({under(request, std::move(profiler))});
  };
  if (tool == "rocprofv3") {
    add({tool, "--kernel-trace", "--memory-copy-trace", "--hip-runtime-trace", "--stats",
         "--output-format", "csv", "-d", folder, "-o", "trace", "--"});
    if (request.counters) {
      add({tool, "-i", writeCounterList(request), "--output-format", "csv", "-d", folder, "-o",
           "counters", "--"});
    }
  } else if (tool == "rocprof") {
    add({tool, "--stats", "--hip-trace", "-o", file("results.csv")});
    if (request.counters) add({tool, "-i", writeCounterList(request), "-o", file("counters.csv")});
  } else if (tool == "rocprof-compute" || tool == "omniperf") {
    const std::string& architecture = request.backend.architecture;
    if (!computeProfilerSupports(architecture)) {
      throw Error(tool, " of ROCm ", rocmRelease(), " no longer supports ", architecture,
                  ". Leave out --tool, or load ROCm 6.4 or older.");
    }
    // A GPU that has no roofline refuses the short run for one.
    add({tool, "profile", "-n", "hiplab", "-p", file("workload"),
         countsOperations(architecture) ? "--roof-only" : "--no-roof", "--"});
  } else if (tool == "nsys") {
    add({tool, "profile", "--trace=cuda", "--output=" + file("trace")});
    steps.back().push_back({{tool, "stats", "--report=cuda_gpu_trace,cuda_api_trace",
                             "--format=csv", "--output=" + file("trace"), file("trace.nsys-rep")}});
  } else if (tool == "ncu") {
    add({tool, "--csv", "--print-units", "base", "--log-file", file("ncu.csv"), "--metrics",
         request.counters ? ncuMetrics() : "gpu__time_duration.sum"});
  }
  return steps;
}

Strings chooseTools(const ProfilerRun& request) {
  const bool amd = request.backend.kind == "amd";
  Strings tools = amd ? Strings{"rocprofv3", "rocprof"} : Strings{"nsys", "ncu"};
  if (!request.tool.empty()) tools = {request.tool};
  if (request.tool == "rocprof-compute") tools.emplace_back("omniperf");
  const std::string wanted = join(tools, " or ");
  std::erase_if(tools, [](const std::string& tool) { return findProgram(tool).empty(); });
  if (tools.empty()) {
    throw Error(wanted, " is not on PATH. Load the ", amd ? "ROCm" : "CUDA",
                " module, or count without a GPU: --backend cpu");
  }
  // Nsight splits traces and counters between two programs; of AMD's, one does both.
  if (amd || !request.counters) tools.resize(1);
  return tools;
}

/// What went wrong, or nothing.
std::string attempt(const Step& step, const ProfilerRun& request) {
  for (Process process : step) {
    if (!request.quiet)
      printLine(styled(Style::kDim, excerpt("$ " + shellCommand(process.command), 1)));
    process.mergeErrors = true;
    const Outcome outcome = run(process);
    const std::string log = joinPath(request.folder, "ncu.csv");
    if (outcome.ok()) continue;
    std::string output = printable(outcome.out);
    if (process.command[0] == "ncu" && isFile(log)) {
      for (const std::string& line : lines(readFile(log))) {
        if (line.starts_with("==ERROR")) output += printable(line) + '\n';
      }
    }
    const bool forbidden = contains(output, "ERR_NVGPUCTRPERM");
    return concat(fileName(process.command[0]), ' ', outcome.describe(), ":\n",
                  indent(excerpt(trim(output), 20), 2),
                  forbidden ? "\nThis site lets only root read counters. Try --tool nsys." : "");
  }
  return "";
}

}  // namespace

void runProfilers(const ProfilerRun& request, std::set<std::string>& notes) {
  std::vector<Step> steps;
  if (!request.backend.hasGpu() && !request.tool.empty()) {
    throw Error(request.tool, " needs a GPU, but the back end is ", request.backend.kind,
                ". Leave out --tool.");
  }
  if (!request.backend.hasGpu()) {
    Environment environment{{"HIP_CPU_REPORT", joinPath(request.folder, "report-%r.json")}};
    if (request.counters) environment["HIP_CPU_COUNTERS"] = "1";
    steps.push_back({under(request, {}, environment)});
  } else {
    for (const std::string& tool : chooseTools(request)) {
      std::ranges::move(stepsOf(tool, request), std::back_inserter(steps));
    }
  }
  Strings failures;
  for (const Step& step : steps) {
    if (std::string failure = attempt(step, request); !failure.empty()) failures.push_back(failure);
  }
  if (failures.size() == steps.size()) throw Error(join(failures, "\n"));
  notes.insert(failures.begin(), failures.end());
}

}  // namespace hiplab::profile
