#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "support/text.h"

namespace hiplab {

/// Without it, Excel reads UTF-8 as Windows-1252.
inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

struct CsvRow {
  Strings cells;
  /// Where the row begins in its file, from 1.
  std::size_t line = 0;
};

struct Csv {
  std::vector<CsvRow> rows;
  char separator = ',';
};

/// Reads a table as spreadsheets save it: any encoding and line ending; commas, semicolons, tabs
/// or bars; quoted cells. Empty rows are left out. `path` is for messages.
Csv parseCsv(std::string_view bytes, const std::string& path);
/// A cell without what pasting brings: padding, no-break spaces, escapes and full-width letters.
std::string plainCell(std::string_view cell);
/// Whether a cell shows that its file writes one and a half as 1,5. "1,234" could be either.
std::optional<bool> showsDecimalComma(std::string_view cell);
/// One row with its CR LF, quoted as RFC 4180 says.
std::string formatCsvRow(const Strings& cells, char separator = ',');
/// Text that a spreadsheet will not take for a formula.
std::string spreadsheetText(std::string_view text);

}  // namespace hiplab
