#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

Findings check(const File& file, Sites sites) {
  Findings found;
  for (const Index i : sites) {
    const std::string_view name = file.tokens[i];
    if (file.isUsersName(i) || file.unit.declares(name)) continue;
    const Hazard hazard{Range::of(i), concat("HIP lacks ", quote(name)),
                        "launch with hipModuleLaunchKernel"};
    if (file.source.path().ends_with(".c")) {
      found.reject(hazard);
    } else {
      found.repair(hazard, {.supplied = {"hipify_old_launch"}, .usesRuntimeAt = i},
                   "it is supplied");
    }
  }
  return found;
}

}  // namespace

extern const Rule kOldLaunch{"old-launch", "HIP lacks the driver's first way to launch a kernel",
                             "cuFuncSetBlockShape cuFuncSetSharedSize cuParamSetSize cuParamSetv "
                             "cuParamSeti cuParamSetf cuLaunchGridAsync cuLaunchGrid cuLaunch",
                             check};

}  // namespace hipify::rules
