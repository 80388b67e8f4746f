#pragma once

#include <string>

#include "workshop/check/backend.h"

// A folder with a `hipcc` and a CMake toolchain file that stand for one back end's compiler.
namespace hiplab {

/// What the `hipcc` runs.
struct StandIn {
  /// The words before the caller's, and those after them.
  Strings compiler, libraries;
  /// Says which language sources are in.
  Strings dialect;
  /// Whether a caller's --offload-arch replaces the back end's. Otherwise it is dropped.
  bool keepsTarget = false;
};

void writeStandIns(const std::string& folder, const Backend& backend, StandIn standIn);
std::string toolchainFileIn(const std::string& folder);

/// Undoes `hiplab env` in this process, so that it never takes a stand-in for ROCm's compiler.
void forgetStandIns();

}  // namespace hiplab
