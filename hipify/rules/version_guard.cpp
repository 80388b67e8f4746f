#include <array>

#include "hipify/rules/guards.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

// CUDA 12.0: ROCm 6.4 has most of its runtime, and little that came later.
constexpr std::array kMacros{GuardMacro{"CUDART_VERSION", 12000, "HIP_VERSION"},
                             GuardMacro{"CUDA_VERSION", 12000, "HIP_VERSION"},
                             GuardMacro{"__CUDART_API_VERSION", 12000, "HIP_VERSION"},
                             GuardMacro{"__CUDACC_VER_MAJOR__", 12, "__HIPCC__"},
                             GuardMacro{"__CUDACC_VER_MINOR__", 0, "__HIPCC__"},
                             GuardMacro{"CUB_VERSION", 200001, "HIPCUB_VERSION"},
                             GuardMacro{"CUBLAS_VERSION", 120001, "hipblasVersionMajor"},
                             GuardMacro{"CUBLAS_VER_MAJOR", 12, "hipblasVersionMajor"},
                             GuardMacro{"CUSPARSE_VERSION", 12000, "hipsparseVersionMajor"},
                             GuardMacro{"CUFFT_VERSION", 11000, "hipfftVersionMajor"}};

std::optional<GuardMacro> find(std::string_view name) {
  const auto* found = std::ranges::find(kMacros, name, &GuardMacro::name);
  return found == kMacros.end() ? std::nullopt : std::optional(*found);
}

Findings check(const File& file, Sites sites) {
  return checkGuards(file, sites,
                     {find, "CUDA version",
                      "choose the branch for HIP yourself; HIP_VERSION counts on another scale"});
}

}  // namespace

extern const Rule kVersionGuard{
    "version-guard", "a test of CUDA's version takes another branch",
    "CUDART_VERSION CUDA_VERSION __CUDART_API_VERSION __CUDACC_VER_MAJOR__ __CUDACC_VER_MINOR__ "
    "CUB_VERSION CUBLAS_VERSION CUBLAS_VER_MAJOR CUSPARSE_VERSION CUFFT_VERSION",
    check};

}  // namespace hipify::rules
