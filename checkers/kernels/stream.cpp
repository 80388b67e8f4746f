#include "checkers/kernels/kernels.h"

namespace checkers {
namespace {

// Each kernel feeds the next, so the three final arrays show a fault in any of the four.
Problem pose(const Arguments& arguments, Random& random) {
  constexpr Type kType = Type::kDouble;
  const size_t n = arguments.number("-n", kMostValues);
  Problem problem{.inputs = {{"scalar", kType, random.values(kType, 1, 2, 4)},
                             {"a", kType, random.values(kType, n, 1, 2)},
                             {"b", kType, random.values(kType, n, -2, -1)},
                             {"c", kType, random.values(kType, n, -2, -1)}},
                  .outputs = {{"b", kType}, {"c", kType}, {"a", kType}}};
  const long double scalar = problem.inputs[0].values[0];
  for (const double start : problem.inputs[1].values) {
    const long double b = scalar * start;
    const long double c = start + b;
    const long double a = b + scalar * c;
    // All terms are positive, so relative errors simply add up.
    problem.outputs[0].bounds.push_back(Bound::around(b, roundingError(kType, 1) * b));
    problem.outputs[1].bounds.push_back(Bound::around(c, roundingError(kType, 2) * c));
    problem.outputs[2].bounds.push_back(Bound::around(a, roundingError(kType, 4) * a));
  }
  return problem;
}

}  // namespace

Kernel streamKernel() {
  return {.name = "stream",
          .cases = {"-n 1000 -i 1", "-n 1 -i 1", "-n 10007 -i 2", "-n 4096 -i 1"},
          .largeCase = "-n 8388611 -i 10",
          .countedCase = "-n 4099 -i 1",
          .pose = pose};
}

}  // namespace checkers
