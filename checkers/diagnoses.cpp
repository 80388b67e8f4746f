#include "checkers/diagnoses.h"

#include <cmath>

#include "checkers/text.h"

namespace checkers {
namespace {

// Half is lost in each stage that adds up 32 of 64 lanes, and a block has one or two stages.
std::optional<Diagnosis> explainSum(const Bound& right, double actual, size_t repeats) {
  const double share = actual / right.value;
  const auto isTimes = [&](double factor) {
    return std::fabs(share / factor - 1) <= 1e-9 + std::fabs(right.tolerance / right.value);
  };
  if (repeats > 1 && isTimes(static_cast<double>(repeats))) {
    return Diagnosis{
        "all-wrong",
        "The sums of all launches are added up.\nSet the sum to zero before each one."};
  }
  // A shuffle from beyond the wavefront gives a lane its own value, which then counts twice.
  if (isTimes(2) || isTimes(4)) {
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

}  // namespace

Explainer sumExplainer(size_t repeats) {
  return [repeats](const Output& sum, const std::vector<double>& actual,
                   const std::vector<size_t>& /*wrong*/) {
    return explainSum(sum.bounds[0], actual[0], repeats);
  };
}

std::optional<Diagnosis> explainCounts(const Output& counts, const std::vector<double>& actual,
                                       const std::vector<size_t>& /*wrong*/) {
  double expected = 0;
  double total = 0;
  for (size_t bin = 0; bin < actual.size(); ++bin) {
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

std::optional<Diagnosis> explainMatrix(const Output& matrix, const std::vector<double>& actual,
                                       const std::vector<size_t>& /*wrong*/) {
  if (!matrix.holdsTransposed(actual)) return std::nullopt;
  return Diagnosis{
      "transposed",
      "The values are right, but stored column by column.\nThe matrices are row-major: " +
          matrix.name + "[row * columns + column]."};
}

}  // namespace checkers
