#include <limits>

#include "checkers/diagnoses.h"
#include "checkers/kernels/kernels.h"

namespace checkers {
namespace {

Problem pose(const Arguments& arguments, Random& random) {
  // Beyond this, the tolerance would hide a lost value.
  const size_t n = arguments.number("-n", size_t{1} << 25);
  const std::vector<double> x = random.values(Type::kDouble, n, 0.5, 1.5);
  long double sum = 0;
  for (const double value : x) sum += value;
  const Bound bound = Bound::around(sum, roundingError(Type::kDouble, n - 1) * sum);
  const size_t repeats = arguments.number("-i", std::numeric_limits<int>::max());
  return {.inputs = {{"x", Type::kDouble, x}},
          .outputs = {{.name = "sum",
                       .type = Type::kDouble,
                       .bounds = {bound},
                       .explain = sumExplainer(repeats),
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
