#include <cmath>
#include <limits>

#include "checkers/kernels/kernels.h"

namespace checkers {
namespace {

// Half is lost in each stage that adds up 32 of 64 lanes, and a block has one or two stages.
std::optional<Diagnosis> explain(double share, size_t repeats) {
  if (repeats > 1 && std::fabs(share - static_cast<double>(repeats)) < 1e-9) {
    return Diagnosis{
        "all-wrong",
        "The sums of all launches are added up.\nSet the sum to zero before each one."};
  }
  // A shuffle from beyond the wavefront gives a lane its own value, which then counts twice.
  if (std::fabs(share - 2) < 1e-9 || std::fabs(share - 4) < 1e-9) {
    return Diagnosis{"double-sum",
                     std::string("The sum is ") + (share < 3 ? "twice" : "four times") +
                         " what it should be.\nDoes the code assume 64 lanes? A wavefront may "
                         "have 32, and a shuffle beyond its width gives a lane its own value: use "
                         "warpSize."};
  }
  if (std::fabs(share - 0.5) < 0.06 || std::fabs(share - 0.25) < 0.03) {
    return Diagnosis{"half-sum",
                     std::string("The sum is about ") + (share > 0.4 ? "half" : "a quarter") +
                         " of what it should be.\nDoes the code assume 32 lanes? A wavefront may "
                         "have 64: use warpSize."};
  }
  if (share > 0 && share < 0.999) {
    return Diagnosis{"partial-sum",
                     "The sum is too small, so some values were left out.\nDoes every block add "
                     "its part, atomically? Does the grid cover the whole array?"};
  }
  return std::nullopt;
}

Problem pose(const Arguments& arguments, Random& random) {
  // Beyond this, the tolerance would hide a lost value.
  const size_t n = arguments.number("-n", size_t{1} << 25);
  const std::vector<double> x = random.values(Type::kDouble, n, 0.5, 1.5);
  long double sum = 0;
  for (const double value : x) sum += value;
  const Bound bound = Bound::around(sum, roundingError(Type::kDouble, n - 1) * sum);
  const size_t repeats = arguments.number("-i", std::numeric_limits<int>::max());
  const auto explainSum = [repeats](const Output& output, const std::vector<double>& actual,
                                    const std::vector<size_t>& /*wrong*/) {
    return explain(actual[0] / output.bounds[0].value, repeats);
  };
  return {.inputs = {{"x", Type::kDouble, x}},
          .outputs = {{.name = "sum",
                       .type = Type::kDouble,
                       .bounds = {bound},
                       .explain = explainSum,
                       .terms = n}}};
}

}  // namespace

Kernel reductionKernel() {
  return {.name = "reduction",
          .cases = {"-n 1000 -i 1", "-n 1 -i 1", "-n 10007 -i 2", "-n 4096 -i 1"},
          .largeCase = "-n 25165843 -i 10",
          .countedCase = "-n 4099 -i 1",
          .pose = pose};
}

}  // namespace checkers
