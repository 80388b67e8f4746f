// The mistakes that are usual for one kind of output, whichever kernel computes it.
#pragma once

#include "checkers/problem.h"

namespace checkers {

// For a single sum, which the program computes `repeats` times.
Explainer sumExplainer(size_t repeats);

std::optional<Diagnosis> explainCounts(const Output& counts, const std::vector<double>& actual,
                                       const std::vector<size_t>& wrong);
std::optional<Diagnosis> explainMatrix(const Output& matrix, const std::vector<double>& actual,
                                       const std::vector<size_t>& wrong);

}  // namespace checkers
