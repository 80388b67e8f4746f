// Memory that the program never freed.
#pragma once

#include <cstddef>
#include <vector>

#include "backends/runtime/report/source_lines.h"

namespace hipcpu {

struct Leak {
  const char* kind = "";
  std::size_t bytes = 0;
  std::size_t count = 0;
  SourceLine place;
};

/// One entry for each place that allocated memory and never freed it.
std::vector<Leak> findLeaks();
void printLeaks(const std::vector<Leak>& leaks);

}  // namespace hipcpu
