// What can be wrong with a run, apart from its numbers.
#pragma once

#include <optional>

#include "checkers/exchange.h"
#include "checkers/result.h"
#include "support/process.h"

namespace checkers {

// Why the program did not end well.
std::optional<Failure> endingFault(const hiplab::Process& request, const hiplab::Outcome& process,
                                   const Report& report);

// Why right numbers are not to be believed. `backend` may be empty.
std::optional<Failure> evidenceFault(const Report& report, const std::string& backend);

}  // namespace checkers
