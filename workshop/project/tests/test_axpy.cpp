// Compares the kernel with a plain loop, on random numbers and at sizes around a block's edge.
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <random>
#include <vector>

#include "axpy.h"

namespace {

bool isRight(size_t n) {
  std::mt19937 generator(n);
  std::uniform_real_distribution<double> random(-1, 1);
  const double a = random(generator);
  std::vector<double> x(n), y(n);
  for (double& value : x) value = random(generator);
  for (double& value : y) value = random(generator);

  const std::vector<double> result = axpy(a, x, y);
  for (size_t i = 0; i < n; ++i) {
    const double expected = a * x[i] + y[i];
    // A GPU fuses the product and the sum, and so rounds once where the host may round twice.
    const double tolerance = 2 * DBL_EPSILON * (std::abs(a * x[i]) + std::abs(y[i]));
    if (std::abs(result.at(i) - expected) <= tolerance) continue;  // False for a NaN.
    std::printf("n = %zu: element %zu is %.17g, not %.17g\n", n, i, result[i], expected);
    return false;
  }
  return true;
}

}  // namespace

int main() {
  bool allRight = true;
  for (const size_t n : {0, 1, 255, 256, 257, 100003}) allRight = isRight(n) && allRight;
  return allRight ? 0 : 1;
}
