#include <cmath>

#include "checkers/diagnoses.h"
#include "checkers/kernels/kernels.h"

namespace checkers {
namespace {

constexpr size_t kBins = 256;

Problem pose(const Arguments& arguments, Random& random) {
  const size_t n = arguments.number("-n", kMostValues);
  std::vector<double> x = random.values(Type::kDouble, n, 0, 1);
  std::vector<Bound> counts(kBins);
  for (double& value : x) {
    // Squaring crowds the low bins, so that threads often compete for a counter.
    value = std::floor(value * value * kBins);
    counts[static_cast<size_t>(value)].value += 1;
  }
  return {
      .inputs = {{"x", Type::kByte, x}},
      .outputs = {
          {.name = "counts", .type = Type::kUnsigned, .bounds = counts, .explain = explainCounts}}};
}

}  // namespace

Kernel histogramKernel() {
  return {.name = "histogram",
          .cases = {"-n 5000 -i 1", "-n 1 -i 1", "-n 10007 -i 2", "-n 8192 -i 1"},
          .largeCase = "-n 50331653 -i 10",
          .countedCase = "-n 10007 -i 1",
          .pose = pose};
}

}  // namespace checkers
