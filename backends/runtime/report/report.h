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

}  // namespace hipcpu
