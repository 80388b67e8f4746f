#include <algorithm>

#include "workshop/grade/reports/reports.h"

namespace hiplab {
namespace {

constexpr std::string_view kDefaultTitle = "HIP workshop";

/// "12.50", "12,50", or Canvas's "1,200.00" and "1.200,00".
std::optional<double> numberIn(const Roster& roster, const std::string& cell) {
  std::string text = plainCell(cell);
  std::erase(text, showsDecimalComma(text).value_or(roster.decimalComma) ? '.' : ',');
  return parseNumber(replaceAll(text, ",", "."));
}

std::string cellFor(const Roster& roster, double number) {
  return replaceAll(formatNumber(number), ".", roster.decimalComma ? "," : ".");
}

std::string summaryOf(const Attendee& attendee) {
  Strings parts;
  for (const Verdict& verdict : attendee.verdicts) {
    parts.push_back(concat(verdict.exercise, ": ", verdict.points, " of ", verdict.maxPoints,
                           verdict.passed() ? "" : concat(" (", verdict.failure, ")")));
  }
  return escapeMarkup(join(parts, "; "));  // Moodle reads a comment as HTML.
}

}  // namespace

Sheet::Sheet(const Roster& roster, const std::string& title) : roster_(roster) {
  if (isAboutThePerson(title)) {
    throw Error(roster.path, ": the column '", title, "' says who is who. Give --column another.");
  }
  roster.kind == Roster::Kind::kMoodle ? locateInWorksheet(title) : locateInGradebook(title);
}

void Sheet::locateInWorksheet(const std::string& title) {
  // In any language, the grade comes before the maximum, which is the same number in every row.
  std::optional<std::size_t> grade = roster_.column(title.empty() ? "Grade" : title);
  const auto isMaximum = [&](std::size_t column) {
    const auto numberOf = [&](const Roster::Person& person) {
      return numberIn(roster_, roster_.rows[person.row].cells[column]);
    };
    const std::optional<double> first = numberOf(roster_.people[0]);
    const auto agrees = [&](const Roster::Person& person) { return numberOf(person) == first; };
    return first > 0 && std::ranges::all_of(roster_.people, agrees);
  };
  for (std::size_t column = roster_.header.size() - 1; !grade && title.empty() && column > 2;
       --column) {
    if (isMaximum(column)) grade = column - 1;
  }
  if (!grade) {
    throw Error(roster_.path,
                ":1: name the grade's column with --column, one of: ", join(roster_.header, ", "));
  }
  gradeColumn_ = *grade;
  if (roster_.column("Scale")) {
    throw Error(
        roster_.path,
        ":1: this assignment is graded on a scale. In Moodle, set its grade type to Point.");
  }
  const std::size_t maximum = roster_.column("Maximum Grade").value_or(gradeColumn_ + 1);
  const CsvRow& first = roster_.rows[roster_.people[0].row];
  if (maximum >= roster_.header.size() || !isMaximum(maximum)) {
    throw Error(roster_.path, ':', first.line, ": the maximum grade must be the same number in ",
                "every row. Download the worksheet again.");
  }
  maximum_ = numberIn(roster_, first.cells[maximum]);

  feedbackColumn_ = roster_.column("Feedback comments");
  // Without comments, the last column is a date or a dash, and never empty.
  const bool lastIsEmpty =
      std::ranges::all_of(roster_.rows, [](const CsvRow& row) { return row.cells.back().empty(); });
  if (!roster_.column("Grade") && lastIsEmpty && roster_.header.size() > gradeColumn_ + 5) {
    feedbackColumn_ = roster_.header.size() - 1;
  }
}

void Sheet::locateInGradebook(const std::string& title) {
  const std::string wanted = title.empty() ? std::string(kDefaultTitle) : title;
  const std::optional<std::size_t> existing = roster_.column(wanted);
  isNewColumn_ = !existing;
  gradeColumn_ = existing.value_or(roster_.header.size());
  if (isNewColumn_) {
    roster_.header.push_back(wanted);
    for (CsvRow& row : roster_.rows) row.cells.emplace_back();
  }
  if (isNewColumn_ || roster_.kind != Roster::Kind::kCanvas) return;
  const CsvRow& maxima = roster_.rows[roster_.maximumRow.value_or(0)];
  if (roster_.maximumRow) maximum_ = numberIn(roster_, maxima.cells[gradeColumn_]);
  if (!(maximum_ > 0)) {
    throw Error(roster_.path, ':', maxima.line, ": '", wanted, "' has no Points Possible to scale ",
                "to. Give the assignment points in Canvas, and export the gradebook again.");
  }
}

std::string Sheet::fileName() const {
  if (roster_.kind == Roster::Kind::kPlain) return "roster.csv";
  return roster_.kind == Roster::Kind::kCanvas ? "canvas.csv" : "moodle.csv";
}

std::string Sheet::describe() const {
  return concat("totals in the ", isNewColumn_ ? "new " : "", "column \"",
                roster_.header[gradeColumn_], '"', maximum_ ? concat(", out of ", *maximum_) : "");
}

std::string Sheet::filled(const Gradebook& book) const {
  std::vector<CsvRow> rows = roster_.rows;
  const double scale = maximum_ && book.maxPoints() > 0 ? *maximum_ / book.maxPoints() : 1;
  for (const Attendee* attendee : book.submitters()) {
    if (!attendee->row || !attendee->isMarked()) continue;
    Strings& cells = rows[*attendee->row].cells;
    const bool excused = lowerCase(trim(cells[gradeColumn_])) == "ex";
    if (!excused) cells[gradeColumn_] = cellFor(roster_, scale * attendee->points());
    if (feedbackColumn_ && trim(cells[*feedbackColumn_]).empty())
      cells[*feedbackColumn_] = summaryOf(*attendee);
  }
  if (roster_.kind == Roster::Kind::kCanvas && isNewColumn_) {
    if (!roster_.maximumRow) {
      rows.insert(rows.begin(), {Strings(roster_.header.size())})->cells[0] = "Points Possible";
    }
    rows[roster_.maximumRow.value_or(0)].cells[gradeColumn_] = cellFor(roster_, book.maxPoints());
  }
  rows.insert(rows.begin(), {roster_.header});
  std::string text = roster_.kind == Roster::Kind::kPlain ? std::string(kByteOrderMark) : "";
  for (CsvRow& row : rows) {
    for (std::string& cell : row.cells) cell = spreadsheetText(cell);
    text += formatCsvRow(row.cells, roster_.separator);
  }
  return text;
}

}  // namespace hiplab
