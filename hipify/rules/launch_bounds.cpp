#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

Findings check(const File& file, Sites sites) {
  Findings found;
  const Tokens& tokens = file.tokens;
  for (const Index i : sites) {
    const auto arguments = tokens.arguments(i + 1);
    if (!arguments || arguments->size() < 2 || tokens[i - 1] == "define") continue;
    const Range threads = (*arguments)[0];
    const Range blocks = (*arguments)[1];
    if (arguments->size() > 2) {
      found.reject({(*arguments)[2], "HIP's __launch_bounds__ has no third argument",
                    "remove it: AMD GPUs have no clusters"});
    }
    // One block or one wavefront, at least: neither asks for anything.
    if (blocks.empty() || file.unit.valueOf(blocks).value_or(2) <= 1) continue;
    // A compute unit has 4 execution units, so 256 threads give each one wavefront.
    const std::string waves = concat(") * (", tokens[threads], ") + 255) / 256");
    found.suggest({blocks,
                   "the second argument of __launch_bounds__ counts blocks for each multiprocessor "
                   "in CUDA, but wavefronts for each execution unit in HIP",
                   concat("write ((", tokens[blocks], waves)},
                  {file.wrapping(blocks, "((", waves)}, "it now counts wavefronts");
  }
  return found;
}

}  // namespace

extern const Rule kLaunchBounds{"launch-bounds",
                                "the second argument of __launch_bounds__ means something else",
                                "__launch_bounds__", check};

}  // namespace hipify::rules
