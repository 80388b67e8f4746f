#include <cmath>

#include "checkers/diagnoses.h"
#include "checkers/kernels/kernels.h"

namespace checkers {
namespace {

Problem pose(const Arguments& arguments, Random& random) {
  const size_t m = arguments.number("-m", 16384);
  const size_t n = arguments.number("-n", 16384);
  const size_t k = arguments.number("-k", 16384);
  arguments.limit("m times n times k", static_cast<double>(m * n * k), 0x1p36);
  const std::vector<double> a = random.values(Type::kDouble, m * k, -1, 1);
  const std::vector<double> b = random.values(Type::kDouble, k * n, -1, 1);
  const double error = roundingError(Type::kDouble, static_cast<double>(k));
  std::vector<Bound> c(m * n);
  std::vector<double> column(k);
  for (size_t j = 0; j < n; ++j) {
    for (size_t l = 0; l < k; ++l) column[l] = b[l * n + j];
    for (size_t i = 0; i < m; ++i) {
      long double sum = 0;
      long double magnitude = 0;
      for (size_t l = 0; l < k; ++l) {
        const long double term = static_cast<long double>(a[i * k + l]) * column[l];
        sum += term;
        magnitude += std::fabs(term);
      }
      c[i * n + j] = Bound::around(sum, error * magnitude);
    }
  }
  return {.inputs = {{"a", Type::kDouble, a}, {"b", Type::kDouble, b}},
          .outputs = {{.name = "c",
                       .type = Type::kDouble,
                       .bounds = c,
                       .columns = n,
                       .explain = explainMatrix}}};
}

}  // namespace

Kernel dgemmKernel() {
  return {.name = "dgemm",
          .cases = {"-m 50 -n 70 -k 36 -i 1 -r 1", "-m 1 -n 1 -k 1 -i 1 -r 2",
                    "-m 131 -n 137 -k 11 -i 1 -r 1", "-m 64 -n 64 -k 32 -i 1 -r 1"},
          .largeCase = "-m 2048 -n 1031 -k 520 -i 1 -r 5",
          .countedCase = "-m 37 -n 41 -k 19 -i 1 -r 1",
          .pose = pose};
}

}  // namespace checkers
