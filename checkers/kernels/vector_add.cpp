#include <cmath>

#include "checkers/kernels/kernels.h"

namespace checkers {
namespace {

Problem pose(const Arguments& arguments, Random& random) {
  const size_t n = arguments.number("-n", kMostValues);
  const std::vector<double> a = random.values(Type::kFloat, n, -1, 1);
  const std::vector<double> b = random.values(Type::kFloat, n, 2, 4);
  std::vector<Bound> c(n);
  for (size_t i = 0; i < n; ++i) {
    const double sum = a[i] + b[i];
    c[i] = Bound::around(sum, roundingError(Type::kFloat, 1) * std::fabs(sum));
  }
  return {.inputs = {{"a", Type::kFloat, a}, {"b", Type::kFloat, b}},
          .outputs = {{"c", Type::kFloat, c}}};
}

}  // namespace

Kernel vectorAddKernel() {
  return {.name = "vectorAdd",
          .cases = {"-n 1000 -i 1", "-n 1 -i 1", "-n 10007 -i 2", "-n 4096 -i 1"},
          .largeCase = "-n 16777219 -i 10",
          .countedCase = "-n 4099 -i 1",
          .pose = pose};
}

}  // namespace checkers
