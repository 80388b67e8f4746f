#include "workshop/profile/summary.h"

#include <algorithm>
#include <set>

#include "workshop/profile/readers/table.h"

namespace hiplab::profile {
namespace {

struct Term {
  std::string counter;
  double weight = 1;
};
using Formula = std::vector<Term>;

constexpr double kSectorBytes = 32;

/// Evaluates formulas over one kernel's counters, and remembers which it used.
class Evaluator {
 public:
  explicit Evaluator(const Counters& counters) : counters_(counters) {
    for (const auto& [name, samples] : counters) means_[columnKey(name)] = mean(samples);
  }

  /// The first of the formulas whose counters are all there.
  Figure first(const std::vector<Formula>& formulas) {
    for (const Formula& formula : formulas) {
      if (!std::ranges::all_of(formula,
                               [&](auto& t) { return means_.contains(columnKey(t.counter)); })) {
        continue;
      }
      double sum = 0;
      for (const Term& term : formula) {
        sum += term.weight * means_.at(columnKey(term.counter));
        used_.insert(columnKey(term.counter));
      }
      return sum;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool has(const char* counter) const { return means_.contains(columnKey(counter)); }
  Figure one(const char* counter) { return first({Formula{Term{counter}}}); }

  [[nodiscard]] std::map<std::string, double> unused() const {
    std::map<std::string, double> rest;
    for (const auto& [name, samples] : counters_) {
      if (!used_.contains(columnKey(name))) rest[name] = mean(samples);
    }
    return rest;
  }

 private:
  static double mean(const Samples& samples) { return samples.sum / samples.launches; }

  const Counters& counters_;
  /// By `columnKey`: releases write FETCH_SIZE and FetchSize.
  std::map<std::string, double> means_;
  std::set<std::string> used_;
};

/// ncu's counter for loads and its counter for stores.
Formula loadsAndStores(std::string_view stem, double weight = 1) {
  return {{concat(stem, "_op_ld.sum"), weight}, {concat(stem, "_op_st.sum"), weight}};
}

// Requests from the L2 to memory have 64 bytes, but for those counted as 32, and those that the
// counter `wideReads` counts as 128.
Formula l2Requests(std::string_view port, const std::string& wideReads = "") {
  Formula formula{{concat(port, "_RDREQ_sum"), 64},
                  {concat(port, "_RDREQ_32B_sum"), -32},
                  {concat(port, "_WRREQ_sum"), 32},
                  {concat(port, "_WRREQ_64B_sum"), 32}};
  if (!wideReads.empty()) formula.push_back({wideReads, 64});
  return formula;
}

/// On gfx950, TCC_BUBBLE no longer counts the reads of 128 bytes, and FETCH_SIZE may rest on it.
Figure bytesOnCdna4(Evaluator& counters, std::set<std::string>& notes) {
  Formula allWide = l2Requests("TCC_EA0", "TCC_EA0_RDREQ_sum");
  allWide.push_back({"TCC_EA0_RDREQ_32B_sum", -64});
  const Figure assumed = counters.first({allWide});
  if (assumed) {
    notes.insert("TCC_EA0_RDREQ_128B is missing, so each read of over 32 bytes counts as 128.");
  } else if (counters.has("FETCH_SIZE")) {
    notes.insert("On gfx950, FETCH_SIZE may be too low by half. Collect TCC_EA0_RDREQ_128B too.");
  }
  return assumed;
}

Figure memoryBytes(Evaluator& counters, Recording& recording) {
  Figure bytes = counters.first({l2Requests("TCC_EA0", "TCC_EA0_RDREQ_128B_sum")});
  // No earlier GPU has operations on 6 and 4 bits.
  const bool cdna4 = contains(recording.device, "gfx95") || counters.has("SQ_INSTS_VALU_MFMA_F6F4");
  if (!bytes && cdna4) bytes = bytesOnCdna4(counters, recording.notes);
  if (bytes) return bytes;
  return counters.first({{{"unique_bytes_read"}, {"unique_bytes_written"}},
                         {{"dram__bytes_read.sum"}, {"dram__bytes_write.sum"}},
                         {Term{"dram__bytes.sum"}},
                         {{"FETCH_SIZE", 1024}, {"WRITE_SIZE", 1024}},
                         l2Requests("TCC_EA"),
                         l2Requests("TCC_EA0", "TCC_BUBBLE_sum")});
}

/// NVIDIA counts threads. AMD counts wavefronts of 64, and matrix operations in units of 512.
Figure flops(Evaluator& counters, char letter, std::string_view type) {
  const auto nvidia = [&](const char* operation) {
    return concat("smsp__sass_thread_inst_executed_op_", letter, operation, "_pred_on.sum");
  };
  const auto amd = [&](const char* operation) {
    return concat("SQ_INSTS_VALU_", operation, '_', type);
  };
  const Formula vector{{amd("ADD"), 64}, {amd("MUL"), 64}, {amd("TRANS"), 64}, {amd("FMA"), 128}};
  Formula withMatrix = vector;
  withMatrix.push_back({amd("MFMA_MOPS"), 512});
  return counters.first({{{nvidia("add")}, {nvidia("mul")}, {nvidia("fma"), 2}},
                         withMatrix,
                         vector,
                         {Term{concat("FLOPs_", type)}}});
}

/// AMD's operations on 16 bits or fewer. A profile may have any of these counters.
Figure halfFlops(Evaluator& counters) {
  const Formula terms{{"ADD_F16", 64},       {"MUL_F16", 64},        {"TRANS_F16", 64},
                      {"FMA_F16", 128},      {"MFMA_MOPS_F16", 512}, {"MFMA_MOPS_BF16", 512},
                      {"MFMA_MOPS_F8", 512}, {"MFMA_MOPS_F6F4", 512}};
  Figure sum;
  for (const auto& [name, weight] : terms) {
    const Figure part = counters.first({{Term{concat("SQ_INSTS_VALU_", name), weight}}});
    if (part) sum = sum.value_or(0) + *part;
  }
  return sum;
}

void derive(Recording& recording, Kernel& kernel) {
  Evaluator counters(recording.counters.at(kernel.name));
  kernel.memoryBytes = memoryBytes(counters, recording);
  kernel.sectorBytes = counters.first(
      {{{"global_load_sectors", kSectorBytes}, {"global_store_sectors", kSectorBytes}},
       loadsAndStores("l1tex__t_sectors_pipe_lsu_mem_global", kSectorBytes)});
  const Figure requests = counters.first({{{"global_load_requests"}, {"global_store_requests"}},
                                          loadsAndStores("l1tex__t_requests_pipe_lsu_mem_global")});
  if (kernel.sectorBytes && requests > 0.0) {
    kernel.sectorsPerRequest = *kernel.sectorBytes / kSectorBytes / *requests;
  }
  kernel.bankConflicts =
      counters.first({{{"shared_load_bank_conflicts"}, {"shared_store_bank_conflicts"}},
                      loadsAndStores("l1tex__data_bank_conflicts_pipe_lsu_mem_shared"),
                      {Term{"SQ_LDS_BANK_CONFLICT"}}});
  const Figure fp32 = flops(counters, 'f', "F32");
  const Figure fp64 = flops(counters, 'd', "F64");
  const Figure fp16 = halfFlops(counters);
  if (fp16 || fp32 || fp64) kernel.flops = fp16.value_or(0) + fp32.value_or(0) + fp64.value_or(0);
  if (fp32 > fp64) kernel.precision = Precision::kSingle;
  if (fp16 > 0.0 && fp16 > std::max(fp32, fp64)) kernel.precision = Precision::kHalf;
  kernel.registers = counters.one("registers");
  kernel.sharedBytes = counters.one("shared_bytes");
  kernel.scratchBytes = counters.one("scratch_bytes");
  kernel.others = counters.unused();
}

}  // namespace

const char* nameOf(Precision precision) {
  if (precision == Precision::kHalf) return "FP16";
  return precision == Precision::kSingle ? "FP32" : "FP64";
}

Figure Kernel::rate(Figure amount) const {
  return amount && ns > 0.0 ? Figure(1e9 * *amount * calls / *ns) : std::nullopt;
}

Figure Kernel::intensity(Figure bytes) const {
  return flops > 0.0 && bytes > 0.0 ? Figure(*flops / *bytes) : std::nullopt;
}

std::vector<Kernel> summarise(Recording& recording) {
  std::vector<Kernel> kernels;
  for (const auto& [name, total] : recording.totals(Activity::kKernel)) {
    Kernel kernel{.name = name, .calls = total.calls};
    if (!recording.modelled && total.ns > 0) kernel.ns = total.ns;
    if (recording.counters.contains(name)) derive(recording, kernel);
    kernels.push_back(std::move(kernel));
  }
  std::ranges::sort(kernels, {}, [](const Kernel& k) { return std::pair(-k.cost(), k.name); });
  return kernels;
}

bool assumeWork(const Work& work, std::vector<Kernel>& kernels) {
  auto kernel = std::ranges::find(kernels, work.kernel, &Kernel::name);
  if (kernel == kernels.end()) {
    kernel = std::ranges::find_if(kernels, [&](const Kernel& candidate) {
      if (work.kernel == "*") return !isRuntimeKernel(candidate.name);
      return contains(lowerCase(candidate.name), lowerCase(work.kernel));
    });
  }
  if (kernel == kernels.end()) return false;
  if (kernel->flops > 0.0 && !work.perLaunch) return true;
  kernel->flops = work.perLaunch ? work.flops : work.flops / std::max(1.0, kernel->calls);
  kernel->precision = work.singlePrecision ? Precision::kSingle : Precision::kDouble;
  kernel->flopsAssumed = true;
  return true;
}

}  // namespace hiplab::profile
