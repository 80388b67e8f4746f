#include <cmath>

#include "checkers/kernels/kernels.h"
#include "checkers/text.h"

namespace checkers {
namespace {

constexpr size_t kBins = 256;

std::optional<Diagnosis> explain(const Output& counts, const std::vector<double>& actual,
                                 const std::vector<size_t>& /*wrong*/) {
  double expected = 0;
  double total = 0;
  for (size_t bin = 0; bin < kBins; ++bin) {
    expected += counts.bounds[bin].value;
    total += actual[bin];
  }
  if (total == expected) return std::nullopt;
  const std::string sums = format("The counts add up to %.0f, not to %.0f.\n", total, expected);
  if (total < expected) {
    return Diagnosis{"lost-counts", sums +
                                        "Is every update atomic? Is every value counted, "
                                        "the last few too? Does every block add its part?"};
  }
  return Diagnosis{"extra-counts", sums +
                                       "Are the counters cleared before each launch, in shared "
                                       "memory too? Is a value counted twice?"};
}

Problem pose(const Arguments& arguments, Random& random) {
  const size_t n = arguments.number("-n", kMostValues);
  std::vector<double> x = random.values(Type::kDouble, n, 0, 1);
  std::vector<Bound> counts(kBins);
  for (double& value : x) {
    // Squaring crowds the low bins, so that threads often compete for a counter.
    value = std::floor(value * value * kBins);
    counts[static_cast<size_t>(value)].value += 1;
  }
  return {.inputs = {{"x", Type::kByte, x}},
          .outputs = {
              {.name = "counts", .type = Type::kUnsigned, .bounds = counts, .explain = explain}}};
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
