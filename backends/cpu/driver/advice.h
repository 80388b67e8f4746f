// Explains the compile errors that come from what the back end lacks.
#pragma once

#include <string>
#include <string_view>

#include "backends/cpu/driver/options.h"

namespace hipcc_cpu {

inline constexpr std::string_view kNoVendorLibraries =
    "the CPU back end has no vendor libraries but hipblas/hipblas.h, cublas_v2.h, ROCTX and NVTX; "
    "build this part with hipcc or nvcc, or leave it out under #ifndef __HIP_CPU__";

bool isVendorLibrary(std::string_view name);
bool isVendorHeader(std::string_view path);
/// What to do about a vendor header that the back end lacks.
std::string adviceForHeader(std::string_view path);

/// Notes to print after the host compiler's diagnostics.
std::string adviceFor(std::string_view diagnostics, Dialect dialect);

}  // namespace hipcc_cpu
