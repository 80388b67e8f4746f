// Reads what driver.cpp writes. Anything that is no fit case or problem throws hiplab::Error.
#pragma once

#include <string_view>

#include "checkers/problem.h"

namespace checkers {

// A kernel with only its cases.
Kernel decodeCases(std::string_view bytes);
Problem decodeProblem(std::string_view bytes, const Arguments& arguments);

}  // namespace checkers
