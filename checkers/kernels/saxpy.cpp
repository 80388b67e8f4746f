#include <cmath>

#include "checkers/kernels/kernels.h"

namespace checkers {
namespace {

Problem pose(const Arguments& arguments, Random& random) {
  const size_t n = arguments.number("-n", kMostValues);
  const auto updates = static_cast<double>(arguments.number("-i", kMostRepeats));
  const std::vector<double> a = random.values(Type::kFloat, 1, 1.5, 3);
  const std::vector<double> x = random.values(Type::kFloat, n, 1, 2);
  const std::vector<double> y = random.values(Type::kFloat, n, -1, 1);
  // One rounding for the product, and one for each addition.
  const double error = roundingError(Type::kFloat, updates + 1);
  std::vector<Bound> result(n);
  for (size_t i = 0; i < n; ++i) {
    const double added = updates * a[0] * x[i];
    result[i] = Bound::around(added + y[i], error * (added + std::fabs(y[i])));
  }
  return {.inputs = {{"a", Type::kFloat, a}, {"x", Type::kFloat, x}, {"y", Type::kFloat, y}},
          .outputs = {{"y", Type::kFloat, result}}};
}

}  // namespace

Kernel saxpyKernel() {
  return {.name = "saxpy",
          .cases = {"-n 1000 -i 1", "-n 1 -i 1", "-n 10007 -i 1", "-n 4096 -i 1"},
          .largeCase = "-n 16777219 -i 10",
          .countedCase = "-n 4099 -i 1",
          .pose = pose};
}

}  // namespace checkers
