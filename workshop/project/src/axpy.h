#pragma once

#include <vector>

// Returns a * x + y, computed on the GPU. Throws std::invalid_argument if the lengths differ.
std::vector<double> axpy(double a, const std::vector<double>& x, const std::vector<double>& y);
