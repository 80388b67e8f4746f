#include "workshop/support/csv.h"

#include "workshop/support/documents.h"

#include <algorithm>
#include <map>

namespace hiplab {
namespace {

/// A text read with one separator.
struct Reading {
  Csv csv;
  /// The line of a quote that is never closed, or 0.
  std::size_t openQuote = 0;
  /// Quotes in the middle of a cell, of which a wrong separator leaves many.
  long strayQuotes = 0;
};

Reading readWith(char separator, std::string_view text, std::size_t line) {
  Csv csv{.separator = separator};
  long strayQuotes = 0;
  CsvRow row{{""}, line};
  std::size_t quoteLine = 0;
  const auto endRow = [&] {
    if (!trim(join(row.cells, "")).empty()) csv.rows.push_back(std::move(row));
    row = {{""}, line};
  };
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    std::string& cell = row.cells.back();
    if (c == '\n') ++line;
    if (quoteLine != 0) {
      if (c != '"' || text.substr(i).starts_with("\"\"")) {
        cell += c;
        i += c == '"' ? 1 : 0;
      } else {
        quoteLine = 0;
      }
    } else if (c == '"' && trim(cell).empty()) {
      cell.clear();
      quoteLine = line;
    } else if (c == csv.separator) {
      row.cells.emplace_back();
    } else if (c == '\n') {
      endRow();
    } else {
      strayQuotes += c == '"' ? 1 : 0;
      cell += c;
    }
  }
  endRow();
  return {std::move(csv), quoteLine, strayQuotes};
}

/// The right separator gives many rows of one width.
long regularity(const Reading& reading) {
  std::map<long, long> rowsByWidth;
  for (const CsvRow& row : reading.csv.rows) ++rowsByWidth[row.cells.size()];
  long best = 0;
  for (const auto& [width, rows] : rowsByWidth) {
    if (width > 1) best = std::max(best, 1000 * rows + width);
  }
  return best - 1000 * reading.strayQuotes;
}

}  // namespace

Csv parseCsv(std::string_view bytes, const std::string& path) {
  const std::string whole = toPlainText(bytes);
  if (whole.starts_with("PK\x03\x04") || whole.find('\0') != std::string::npos) {
    throw Error(path, ": this is not a CSV file. In the spreadsheet program, save it as CSV.");
  }
  std::string_view text = whole;
  std::string_view separators = ",;\t|";
  std::size_t firstLine = 1;
  if (text.starts_with("sep=") && text.find('\n') == 5) {  // Excel's way to name the separator.
    separators = text.substr(4, 1);
    text.remove_prefix(6);
    ++firstLine;
  }
  Reading best = readWith(separators[0], text, firstLine);
  for (const char separator : separators.substr(1)) {
    Reading other = readWith(separator, text, firstLine);
    if (regularity(other) > regularity(best)) best = std::move(other);
  }
  if (best.openQuote != 0) {
    throw Error(path, ':', best.openQuote,
                ": a quote opens here and never closes. Close or remove it.");
  }
  return std::move(best.csv);
}

std::string plainCell(std::string_view cell) {
  std::string text = replaceAll(replaceAll(printable(cell), "\u00a0", " "), "\u3000", " ");
  // U+FF01 to U+FF5E mirror "!" to "~".
  for (std::size_t at = 0; (at = text.find('\xef', at)) != std::string::npos; ++at) {
    const int code = 0xf000 | ((text[at + 1] & 0x3f) << 6) | (text[at + 2] & 0x3f);
    if (code >= 0xff01 && code <= 0xff5e) text.replace(at, 3, 1, static_cast<char>(code - 0xfee0));
  }
  return std::string(trim(text));
}

std::optional<bool> showsDecimalComma(std::string_view cell) {
  const std::size_t last = cell.find_last_of(".,");
  if (last == std::string_view::npos || cell.find_first_not_of("0123456789.,") < cell.size()) {
    return std::nullopt;
  }
  const bool comma = cell[last] == ',';
  if (cell.find(cell[last]) != last) return !comma;
  const std::size_t first = cell.find_first_of(".,");
  if (first != last || cell.size() - last != 4 || first > 3 || cell[0] == '0') return comma;
  return std::nullopt;
}

std::string formatCsvRow(const Strings& cells, char separator) {
  Strings quoted;
  for (const std::string& cell : cells) {
    // Other separators are quoted too, since a spreadsheet may split at them.
    const bool plain = cell.find_first_of(concat(",;\t\"\r\n", separator)) == std::string::npos;
    quoted.push_back(plain ? cell : concat('"', replaceAll(cell, "\"", "\"\""), '"'));
  }
  return concat(join(quoted, std::string(1, separator)), "\r\n");
}

std::string spreadsheetText(std::string_view text) {
  const std::string_view start = trim(text);
  const bool formula = start.size() > 1 && contains("=+-@", start.substr(0, 1)) &&
                       !parseNumber(replaceAll(std::string(start), ",", "."));
  return concat(formula ? "'" : "", text);
}

}  // namespace hiplab
