#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "hipify/source/lines.h"
#include "hipify/translate/result.h"

namespace hipify {

struct Statistics {
  std::string file;
  std::vector<Reference> references;
  std::uint64_t replacedBytes = 0;
  std::uint64_t totalBytes = 0;
  std::uint64_t changedLines = 0;
  std::uint64_t totalLines = 0;
  std::uint64_t warnings = 0;
  std::uint64_t errors = 0;  ///< Those of `--verify`; in a total, also the files that failed.
  double seconds = 0;

  [[nodiscard]] std::uint64_t converted() const;
  [[nodiscard]] std::uint64_t unconverted() const;
  [[nodiscard]] bool hasOpenWork() const { return unconverted() + warnings + errors != 0; }
  /// The share of the names that were converted. It is 100 only if no work is open.
  [[nodiscard]] double conversionPercent() const;
  /// The same, where each warning and error counts like a name that is left.
  [[nodiscard]] double donePercent() const;
  Statistics& operator+=(const Statistics& other);
};

Statistics statisticsOf(std::string_view path, std::string_view text, const Lines& lines,
                        const Translation& translation);

/// The `[HIPIFY] info:` block.
std::string formatStatistics(const Statistics& statistics);
/// hipify-clang's `;`-separated tables.
std::string formatStatisticsCsv(const Statistics& statistics);
/// One object of the JSON document.
std::string formatStatisticsJson(const Statistics& statistics);
/// The JSON document, from its objects; `files` are joined by commas.
std::string statisticsDocument(std::string_view files, std::string_view total);

}  // namespace hipify
