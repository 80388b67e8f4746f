// Turns the GPU language in a preprocessed source into plain C++. Every line keeps its number.
#pragma once

#include <string>

#include "backends/cpu/driver/options.h"
#include "backends/cpu/driver/unit.h"

namespace hipcc_cpu {

struct Rewriting {
  Dialect dialect = Dialect::Hip;
  bool inlineKernels = false;  ///< Makes the loop over threads one piece of code.
  bool forDebugger = false;
  bool checks = false;
};

/// Throws `Error` for what the back end cannot run.
std::string rewrite(const Unit& unit, const Rewriting& how);

/// `host` with the bodies of its device functions taken from `device`, which is the same source
/// preprocessed with `__CUDA_ARCH__` or `__HIP_DEVICE_COMPILE__`.
std::string mergeDevicePass(const Unit& host, const Unit& device);

// The parts of `rewrite`.
void rewriteKernels(const Unit& unit, const Rewriting& how, Edits& edits);
void rewriteLaunches(const Unit& unit, const Rewriting& how, Edits& edits);
void countLoopTurns(const Unit& unit, Edits& edits);
void rewriteVariables(const Unit& unit, Dialect dialect, Edits& edits);
void markRegions(const Unit& unit, Edits& edits);

}  // namespace hipcc_cpu
