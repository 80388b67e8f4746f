#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

// Every use of WMMA comes after one of its outer namespace, so that is where it is supplied.
Findings check(const File& file, Sites sites) {
  Findings found;
  const Tokens& tokens = file.tokens;
  for (const Index i : sites) {
    const bool isQualifier = tokens.is(i + 1, tok::coloncolon);
    const bool isNamespace = tokens[i - 1] == "namespace" || tokens[i - 3] == "namespace";
    if (file.isUsersName(i) || isMember(tokens, i) || (!isQualifier && !isNamespace)) continue;
    if (isQualifier && tokens[i + 2] != "wmma") continue;
    Fix fix{.supplied = {"hipify_wmma"}, .usesRuntimeAt = i};
    // <mma.h> includes CUDA's header for that type.
    if (mayUseBfloat16(file.unit)) fix.lines = "#include <hip/hip_bf16.h>\n";
    found.repair({Range::of(i), "HIP has no WMMA functions",
                  "use rocWMMA (<rocwmma/rocwmma.hpp>), whose fragments span 64 lanes, or hipBLAS"},
                 std::move(fix),
                 "they are supplied, but are much slower than the matrix cores that rocWMMA and "
                 "hipBLAS use");
    if (file.options.nativeWarpSize) {
      found.warn({Range::of(i), "a WMMA fragment spans 32 lanes, but a wavefront may have 64",
                  "translate without --warp-size=native, or use rocWMMA"});
    }
    break;
  }
  return found;
}

}  // namespace

extern const Rule kWmma{"wmma", "CUDA's warp matrix functions", "nvcuda", check};

}  // namespace hipify::rules
