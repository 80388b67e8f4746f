// The reports that people read as they are: the table of grades, and each attendee's feedback.
#include "workshop/grade/reports/reports.h"

namespace hiplab {

std::string gradesCsv(const Gradebook& book) {
  Strings header{"Name", "ID", "Email", "Submission", "Status"};
  for (const Exercise* exercise : book.exercises) header.push_back(exercise->name);
  append(header, {"Total", "Maximum", "Notes"});
  std::string text = concat(kByteOrderMark, formatCsvRow(header));
  for (const Attendee& attendee : book.attendees) {
    const Submission* submission = attendee.submission;
    Strings row{attendee.name, attendee.id, attendee.email};
    if (submission == nullptr) {
      append(row, {"", "missing"});
    } else {
      append(row, {submission->key, attendee.status()});
      for (const Verdict& verdict : attendee.verdicts) {
        row.push_back(verdict.unchecked() ? "" : formatNumber(verdict.points));
      }
      Strings notes = submission->notes;
      append(notes, attendee.reasonsForNoMark());
      if (submission->late && !attendee.isMarked()) notes.emplace_back("It came late.");
      append(row, {attendee.isMarked() ? formatNumber(attendee.points()) : "",
                   formatNumber(book.maxPoints()), join(notes, " ")});
    }
    row.resize(header.size());
    for (std::string& cell : row) cell = spreadsheetText(printable(cell));
    text += formatCsvRow(row);
  }
  return text;
}

std::string feedbackText(const Gradebook& book, const Attendee& attendee) {
  std::string text =
      concat(attendee.name, ": ", attendee.points(), " of ", book.maxPoints(), " points",
             attendee.isMarked() ? "\n" : " so far; this is not yet a mark\n");
  for (const std::string& note : attendee.submission->notes) text += concat("Note: ", note, '\n');
  for (const Verdict& verdict : attendee.verdicts) {
    text += concat('\n', verdict.toText(false));
    if (verdict.unchecked()) continue;
    text += concat("  Points: ", verdict.points, " of ", verdict.maxPoints, '\n');
    if (verdict.failed() && verdict.seed != 0) {
      text += concat("  Repeat: hiplab check ", verdict.exercise, " --seed ", verdict.seed, '\n');
    }
  }
  return printable(text);
}

}  // namespace hiplab
