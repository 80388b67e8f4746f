// The command line and environment of hiplab-check.
#pragma once

#include <string>
#include <vector>

#include "checkers/check.h"

namespace checkers {

struct CommandLine {
  enum class Action { kCheck, kHelp, kVersion, kList };

  Action action = Action::kCheck;
  Request request;
  uint64_t seeds = 1;
  std::string jsonPath;
  std::string reportPath;
};

std::string usage();

// Throws std::runtime_error with the cause and the fix.
CommandLine parseCommandLine(const std::vector<std::string>& words);

// The command that checks the failed case again.
std::string repeatCommand(const std::string& program, const Request& request, const Result& result);

// CTest hands out GPUs but hides none. This gives the variable that hides the others, or nothing.
hiplab::Environment visibleDevicesForCTest(const std::string& backend);

}  // namespace checkers
