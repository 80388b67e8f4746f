#include "hipify/rules/guards.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

// Volta: HIP has nearly all of its functions, and few that later GPUs brought.
std::optional<GuardMacro> find(std::string_view name) {
  if (name == "__CUDA_ARCH__")
    return GuardMacro{"__CUDA_ARCH__", 700, "__HIP_DEVICE_COMPILE__", true};
  if (name == "__CUDA_ARCH_LIST__") return GuardMacro{"__CUDA_ARCH_LIST__", 700, "__HIPCC__"};
  return std::nullopt;
}

Findings check(const File& file, Sites sites) {
  return checkGuards(
      file, sites,
      {find, "architecture",
       "test __HIP_DEVICE_COMPILE__ for device code, or a macro such as __gfx90a__ for one GPU"});
}

}  // namespace

extern const Rule kArchGuard{"arch-guard", "a test of __CUDA_ARCH__ takes another branch",
                             "__CUDA_ARCH__ __CUDA_ARCH_LIST__", check};

}  // namespace hipify::rules
