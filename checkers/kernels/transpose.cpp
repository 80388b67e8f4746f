#include "checkers/kernels/kernels.h"

namespace checkers {
namespace {

std::optional<Diagnosis> explain(const Output& b, const std::vector<double>& actual,
                                 const std::vector<size_t>& /*wrong*/) {
  if (!b.holdsTransposed(actual)) return std::nullopt;
  return Diagnosis{"not-transposed",
                   "b is a plain copy of a.\nThe element a[row * n + column] belongs in "
                   "b[column * m + row]."};
}

Problem pose(const Arguments& arguments, Random& random) {
  const size_t m = arguments.number("-m", 16384);
  const size_t n = arguments.number("-n", 16384);
  const std::vector<double> a = random.values(Type::kFloat, m * n, -1, 1);
  std::vector<Bound> b(a.size());
  for (size_t row = 0; row < m; ++row) {
    for (size_t column = 0; column < n; ++column) b[column * m + row].value = a[row * n + column];
  }
  return {.inputs = {{"a", Type::kFloat, a}},
          .outputs = {
              {.name = "b", .type = Type::kFloat, .bounds = b, .columns = m, .explain = explain}}};
}

}  // namespace

Kernel transposeKernel() {
  return {
      .name = "transpose",
      .cases = {"-m 70 -n 100 -i 1", "-m 1 -n 1 -i 1", "-m 131 -n 67 -i 2", "-m 64 -n 128 -i 1"},
      .largeCase = "-m 4099 -n 6144 -i 10",
      .countedCase = "-m 67 -n 71 -i 1",
      .pose = pose};
}

}  // namespace checkers
