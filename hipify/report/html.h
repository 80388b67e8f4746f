#pragma once

#include <string>
#include <vector>

#include "hipify/report/diff.h"
#include "hipify/report/statistics.h"
#include "hipify/report/summary.h"

namespace hipify {

struct HtmlFile {
  Statistics statistics;
  std::string comparison;  ///< From `formatComparison`.
};

/// The rows of a side-by-side table.
std::string formatComparison(const Lines& before, const Lines& after,
                             const std::vector<Hunk>& hunks);

/// One page that needs no other file and no script.
std::string formatHtml(const std::vector<HtmlFile>& files, const Summary& summary,
                       const std::vector<Cause>& repairs);

}  // namespace hipify
