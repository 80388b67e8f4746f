// The run report that HIP_CPU_REPORT asks for.
#pragma once

#include <string>
#include <vector>

#include "backends/runtime/report/leaks.h"
#include "backends/runtime/report/source_lines.h"

namespace hipcpu {

struct ReportedError {
  std::string id;  ///< Empty if the program ended by itself.
  std::string message;
  SourceLine place;
  std::string kernel;
};

/// Does nothing unless a report is asked for.
void writeReport(const ReportedError& error, const std::vector<Leak>& leaks = {});

/// Writes a file atomically, or says that it cannot. `variable` gave the `pattern` of its path.
void saveOutput(const std::string& pattern, const std::string& text, const char* what,
                const char* variable);

}  // namespace hipcpu
