// The reports that programs read: JSON, JUnit and Gradescope's.
#include <algorithm>
#include <cmath>

#include "workshop/grade/reports/reports.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

json::Object attendeeJson(const Attendee& attendee) {
  json::Object entry{{"name", printable(attendee.name)},
                     {"id", printable(attendee.id)},
                     {"email", printable(attendee.email)},
                     {"status", attendee.status()},
                     {"submission", nullptr}};
  if (attendee.submission == nullptr) return entry;
  json::Array verdicts;
  for (const Verdict& verdict : attendee.verdicts) verdicts.push_back(verdict.toJson());
  entry["submission"] = attendee.submission->key;
  entry["late"] = attendee.submission->late;
  entry["notes"] = jsonArray(attendee.submission->notes);
  if (attendee.isMarked()) entry["points"] = attendee.points();
  entry["verdicts"] = std::move(verdicts);
  return entry;
}

std::string testCase(const Attendee& attendee, const Verdict& verdict) {
  const std::string message = escapeMarkup(verdict.message);
  const char* tag = verdict.unchecked() ? "error" : "failure";
  return concat("    <testcase classname=\"", escapeMarkup(attendee.submission->key), "\" name=\"",
                escapeMarkup(verdict.exercise), "\" time=\"", verdict.seconds, "\">\n      ",
                verdict.passed()
                    ? concat("<system-out>", message, "</system-out>")
                    : concat('<', tag, " type=\"", escapeMarkup(verdict.failure), "\" message=\"",
                             escapeMarkup(verdict.failure), "\">", message, "</", tag, '>'),
                "\n    </testcase>\n");
}

}  // namespace

std::string gradesJson(const Gradebook& book) {
  json::Array exercises;
  for (const Exercise* exercise : book.exercises) {
    exercises.push_back(json::Object{{"name", exercise->name}, {"points", exercise->points}});
  }
  json::Array attendees;
  for (const Attendee& attendee : book.attendees) attendees.push_back(attendeeJson(attendee));
  json::Array alike;
  for (const AlikeGroup& group : book.alike) {
    Strings keys;
    for (const AlikeGroup::Member& member : group.members) keys.push_back(member.submission->key);
    alike.push_back(json::Object{{"exercise", group.exercise->name},
                                 {"submissions", jsonArray(keys)},
                                 {"tokens", group.tokens},
                                 {"percent", std::lround(100 * group.share)}});
  }
  return formatJson(json::Object{{"format", 1},
                                 {"alike", std::move(alike)},
                                 {"max_points", book.maxPoints()},
                                 {"exercises", std::move(exercises)},
                                 {"attendees", std::move(attendees)},
                                 {"warnings", jsonArray(book.warnings)}});
}

std::string junitXml(const Gradebook& book) {
  std::string suites;
  std::size_t tests = 0;
  std::size_t failures = 0;
  for (const Attendee* attendee : book.submitters()) {
    const std::size_t failed = std::ranges::count_if(attendee->verdicts, &Verdict::failed);
    tests += attendee->verdicts.size();
    failures += failed;
    suites += concat("  <testsuite name=\"", escapeMarkup(attendee->name), "\" tests=\"",
                     attendee->verdicts.size(), "\" failures=\"", failed, "\" errors=\"",
                     std::ranges::count_if(attendee->verdicts, &Verdict::unchecked), "\">\n");
    for (const Verdict& verdict : attendee->verdicts) suites += testCase(*attendee, verdict);
    suites += "  </testsuite>\n";
  }
  return concat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"hiplab\" tests=\"",
                tests, "\" failures=\"", failures, "\">\n", suites, "</testsuites>\n");
}

std::string gradescopeJson(const Attendee& attendee) {
  json::Array tests;
  double seconds = 0;
  for (const Verdict& verdict : attendee.verdicts) {
    seconds += verdict.seconds;
    tests.push_back(json::Object{{"name", verdict.exercise},
                                 {"number", split(verdict.exercise, '-')[0]},
                                 {"score", verdict.points},
                                 {"max_score", verdict.maxPoints},
                                 {"status", verdict.passed() ? "passed" : "failed"},
                                 {"output", verdict.toText(false)},
                                 {"visibility", "visible"}});
  }
  // Any format but "text" would take a kernel's <<<...>>> for HTML.
  return formatJson(json::Object{{"score", attendee.points()},
                                 {"execution_time", std::lround(seconds)},
                                 {"output", printable(join(attendee.submission->notes, "\n"))},
                                 {"output_format", "text"},
                                 {"test_output_format", "text"},
                                 {"test_name_format", "text"},
                                 {"tests", std::move(tests)}});
}

}  // namespace hiplab
