#include "workshop/profile/readers/table.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <utility>

namespace hiplab::profile {
namespace {

/// What a spreadsheet shows in place of a value: #DIV/0!, #NAME?, #N/A, #### and their
/// translations.
bool isErrorValue(std::string_view cell) {
  cell = trim(cell);
  if (!cell.starts_with('#') || contains(cell, " ") || cell.size() < 3) return false;
  return std::ranges::none_of(cell, [](unsigned char c) { return std::islower(c) != 0; });
}

/// Profilers write their own messages, and the program's, among the rows.
bool isLogLine(const CsvRow& row) {
  const auto filled = std::ranges::count_if(row.cells, [](auto& c) { return !trim(c).empty(); });
  const std::string& first = row.cells[0];
  return filled == 1 || first.starts_with("==") || (first.starts_with('#') && !isErrorValue(first));
}

/// The last row, as people add it in a spreadsheet.
bool isTotal(const CsvRow& row) {
  return std::ranges::any_of(row.cells, [](const std::string& cell) {
    return contains({"Total", "TOTAL", "Total:", "Totals", "Grand Total"}, trim(cell));
  });
}

}  // namespace

std::string columnKey(std::string_view name) {
  std::string key = lowerCase(name);
  std::erase_if(key, [](unsigned char c) { return std::isalnum(c) == 0; });
  return key;
}

Table::Table(const Csv& csv, std::size_t header, std::string path)
    : csv_(csv), header_(header), path_(std::move(path)) {
  const Strings& names = csv.rows[header].cells;
  for (std::size_t i = 0; i < names.size(); ++i) columns_.emplace(columnKey(names[i]), i);
}

std::optional<std::size_t> Table::find(Column column) const {
  for (const std::string_view name : column) {
    if (const auto found = columns_.find(name); found != columns_.end()) return found->second;
  }
  return std::nullopt;
}

void Table::takeRows(std::size_t end) {
  // These have dots in every country.
  const auto host = find({"hostname"});
  const auto capability = find({"cc"});
  int votes = 0;
  for (std::size_t i = header_ + 1; i < end; ++i) {
    const CsvRow& row = csv_.rows[i];
    if (isLogLine(row) || (i + 1 == end && isTotal(row))) continue;
    rows_.push_back(&row);
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (column == host || column == capability) continue;
      if (const auto comma = showsDecimalComma(trim(row.cells[column]))) votes += *comma ? 1 : -1;
    }
  }
  decimalComma_ = votes > 0 || (votes == 0 && csv_.separator == ';');
}

std::string_view Table::cell(const CsvRow& row, std::size_t index) const {
  if (index >= row.cells.size()) {
    fail(row, concat("the row ends before the column ", header()[index],
                     ". Was the profiler stopped early? Run it again, or delete this row"));
  }
  return trim(row.cells[index]);
}

bool Table::hasNumbers(std::size_t index) const {
  return std::ranges::any_of(rows_, [&](const CsvRow* row) {
    return index < row->cells.size() && parseNumber(plainNumber(trim(row->cells[index])));
  });
}

std::string Table::text(const CsvRow& row, Column column) const {
  const auto index = find(column);
  return index ? std::string(cell(row, *index)) : "";
}

std::string Table::name(const CsvRow& row, Column column) const {
  std::string result = text(row, column);
  if (result.empty()) fail(row, "this row has no name. Delete or mend it");
  if (isErrorValue(result)) {
    fail(row, concat("a spreadsheet has put ", excerpt(result, 1), " in place of this row's name.",
                     " Use the file as the profiler wrote it"));
  }
  return result;
}

std::string Table::plainNumber(std::string_view text) const {
  std::string plain(text);
  if (text.find_first_not_of("0123456789") == std::string_view::npos) return plain;
  for (const char* space : {" ", "'", "\u00a0", "\u202f"}) plain = replaceAll(plain, space, "");
  const bool exponent = plain.find_first_of("eE") != std::string::npos;
  const bool comma =
      exponent ? contains(plain, ",") : showsDecimalComma(plain).value_or(decimalComma_);
  std::erase(plain, comma ? '.' : ',');
  std::ranges::replace(plain, ',', '.');
  return plain;
}

std::optional<double> Table::value(const CsvRow& row, std::size_t index) const {
  const std::string_view text = cell(row, index);
  if (const auto number = parseNumber(plainNumber(text))) return number;
  if (!contains(Strings{"", "n/a", "na", "nan", "-nan", "none", "-"}, lowerCase(text))) {
    fail(row, concat(header()[index], " is \"", excerpt(text, 1), "\", which is not a number.",
                     " Use the file as the profiler wrote it"));
  }
  return std::nullopt;
}

double Table::number(const CsvRow& row, Column column) const {
  const auto index = find(column);
  if (!index) fail(csv_.rows[header_], concat("the column ", *column.begin(), " is missing"));
  const auto number = value(row, *index);
  if (!number || *number < 0) {
    fail(row, concat(header()[*index], " must be a number of 0 or more. Delete or mend this row"));
  }
  return *number;
}

std::int64_t Table::nanoseconds(const CsvRow& row, Column column) const {
  const double rounded = number(row, column);
  const std::string plain = plainNumber(text(row, column));
  // Timestamps have more digits than a double holds.
  std::int64_t exact = 0;
  const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), exact);
  if (error == std::errc() && plain.find_first_of("eE") == std::string::npos) return exact;
  const double digits = static_cast<double>(std::min(plain.find_first_of("eE"), plain.size())) - 1;
  if (rounded > 1e12 && (rounded > 9e15 || digits < std::log10(rounded))) {
    fail(row, concat(header()[*find(column)], " is ", plain, ", which a spreadsheet has rounded or",
                     " is too large. Use the file as the profiler wrote it"));
  }
  return std::llround(rounded);
}

void Table::fail(const CsvRow& row, std::string_view problem) const {
  throw Error(path_, ':', row.line, ": ", printable(problem), '.');
}

}  // namespace hiplab::profile
