#include "hipify/translate/includes.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

constexpr std::string_view kSupplied =
    " nvmlReturn_t nvmlDevice_t nvmlClockType_t NVML_CLOCK_GRAPHICS NVML_CLOCK_SM NVML_CLOCK_MEM "
    "NVML_SUCCESS NVML_DEVICE_NAME_BUFFER_SIZE nvmlInit nvmlInit_v2 nvmlShutdown nvmlErrorString "
    "nvmlDeviceGetCount nvmlDeviceGetHandleByIndex nvmlDeviceGetHandleByPciBusId "
    "nvmlDeviceGetName nvmlDeviceGetClockInfo nvmlDeviceGetMaxClockInfo ";

// NVML's own names go on with a capital, as in nvmlInit and NVML_SUCCESS.
bool isNvmlName(std::string_view name) {
  return name.size() > 5 && (name.starts_with("NVML_") ||
                             (name.starts_with("nvml") && name[4] >= 'A' && name[4] <= 'Z'));
}

void checkName(const File& file, Index i, Findings& found) {
  const std::string_view name = file.tokens[i];
  if (!isNvmlName(name) || file.dialect.excludes(i)) return;
  if (name == "nvmlDeviceGetClockInfo") {
    found.warn({Range::of(i), "this now gives the peak clock rate, and not the current one",
                "for the current rate, use AMD SMI"});
  } else if (!isListed(name, kSupplied) && !file.unit.declares(name)) {
    found.reject(
        {Range::of(i), concat("HIP's runtime has no counterpart of ", quote(name)), "use AMD SMI"});
  }
}

Findings check(const File& file, Sites sites) {
  Findings found;
  for (const Include& include : file.source.includes()) {
    if (include.path != "nvml.h" || !cudaHeader(file, include)) continue;
    const Range path{include.pathToken(), include.directive.end};
    found.edit({.edits = {file.replacing(path, "<hip/hip_runtime_api.h>")},
                .supplied = {"hipify_nvml"},
                .usesRuntimeAt = sites[0]});
  }
  if (found.all.empty()) return found;
  for (Index i = 0; i < file.tokens.size(); ++i) checkName(file, i, found);
  return found;
}

}  // namespace

extern const Rule kNvmlCalls{"nvml-calls", "ROCm lacks NVML", "nvmlInit nvmlInit_v2", check};

}  // namespace hipify::rules
