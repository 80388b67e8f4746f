#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

// rocRAND's manual lists the plain Sobol generators as the only ones that match cuRAND's.
Findings check(const File& file, Sites sites) {
  const Tokens& tokens = file.tokens;
  Findings found;
  for (const Index i : sites) {
    if (file.isUsersName(i)) continue;
    if (tokens[i].starts_with("curandState")) {
      found.warn({Range::of(i), "hiprand() gives only 32 bits of a 64-bit Sobol generator's value",
                  "use hiprand_long_long(), or one of the distributions"});
      continue;
    }
    const auto arguments = file.callAt(i);
    if (!arguments || arguments->empty()) continue;
    const bool isSobol = tokens[i] == "curand_init"
                             ? arguments->size() == 3
                             : isOneOf(tokens[arguments->back()],
                                       {"CURAND_RNG_QUASI_DEFAULT", "CURAND_RNG_QUASI_SOBOL32",
                                        "CURAND_RNG_QUASI_SOBOL64"});
    if (isSobol) continue;
    found.warn({Range::of(i), "hipRAND draws other numbers than cuRAND from the same seed",
                "compare results by their statistics, and record expected values again"});
  }
  return found;
}

}  // namespace

extern const Rule kRandomNumbers{
    "random-numbers", "a generator gives another sequence",
    "curand_init curandCreateGenerator curandCreateGeneratorHost curandMakeMTGP32KernelState "
    "curandStateSobol64 curandStateSobol64_t curandStateScrambledSobol64 "
    "curandStateScrambledSobol64_t",
    check};

}  // namespace hipify::rules
