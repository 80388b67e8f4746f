// Compares every value with its bound, and looks for a pattern in the wrong ones.
#pragma once

#include <optional>
#include <vector>

#include "checkers/problem.h"
#include "checkers/result.h"

namespace checkers {

// `actual` has one value for each bound. An input of the output's name holds the values before.
std::optional<Failure> compare(const Problem& problem, const Output& output,
                               const std::vector<double>& actual);

// "y[3]", "c[1][2]" or "bodies[4].vx".
std::string labelOf(const Output& output, size_t index);

}  // namespace checkers
