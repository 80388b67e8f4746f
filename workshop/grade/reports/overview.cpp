#include <algorithm>

#include "workshop/course/installation.h"
#include "workshop/grade/reports/reports.h"
#include "workshop/grade/reports/work.h"
#include "workshop/support/html.h"

namespace hiplab {
namespace {

constexpr std::size_t kMostMistakes = 10;

/// "pass", "partial", "fail", "none" or "unchecked": the class that colours a cell or a bar.
std::string_view outcomeOf(const Verdict& verdict) {
  if (verdict.passed()) return "pass";
  if (verdict.unchecked()) return "unchecked";
  return verdict.failure == kNotAttempted ? "none" : verdict.points > 0 ? "partial" : "fail";
}

std::string figures(const Gradebook& book) {
  std::vector<double> totals;
  for (const Attendee* attendee : book.submitters()) {
    if (attendee->isMarked()) totals.push_back(attendee->points());
  }
  std::ranges::sort(totals);
  const std::size_t count = totals.size();
  const double median = count == 0 ? 0 : (totals[(count - 1) / 2] + totals[count / 2]) / 2;
  const auto figure = [](std::string_view id, const std::string& value, std::string_view caption) {
    return element("li", concat(element("b", value, concat("id=\"", id, '"')), caption));
  };
  return concat(
      figure("graded", concat(count), "graded"),
      figure("missing", concat(book.attendees.size() - book.submitters().size()),
             "handed in nothing"),
      figure("median", concat(median, " / ", book.maxPoints()), "median points"),
      figure("perfect", concat(std::ranges::count(totals, book.maxPoints())), "with full marks"));
}

std::string warnings(const Gradebook& book) {
  std::string items;
  for (const std::string& warning : book.warnings) items += element("li", escapeMarkup(warning));
  for (const Attendee* attendee : book.submitters()) {
    for (const std::string& note : attendee->submission->notes) {
      items += element("li", escapeMarkup(concat(attendee->name, ": ", note)));
    }
  }
  return items.empty() ? ""
                       : concat("<h2>Worth a look</h2>", element("ul", items, "id=\"warnings\""));
}

std::string mistakes(const Gradebook& book) {
  struct Mistake {
    const Verdict* example = nullptr;
    Strings names;
  };
  std::map<std::string, Mistake> byKind;
  for (const Attendee* attendee : book.submitters()) {
    for (const Verdict& verdict : attendee->verdicts) {
      if (!verdict.failed() || verdict.failure == kNotAttempted) continue;
      Mistake& mistake = byKind[concat(verdict.exercise, ' ', verdict.failure)];
      mistake.example = &verdict;
      mistake.names.push_back(attendee->name);
    }
  }
  std::multimap<std::size_t, const Mistake*, std::greater<>> ranked;
  for (const auto& [kind, mistake] : byKind) ranked.emplace(mistake.names.size(), &mistake);
  std::string html;
  std::size_t shown = 0;
  for (const auto& [count, mistake] : ranked) {
    if (shown++ == kMostMistakes) break;
    const Verdict& example = *mistake->example;
    const std::string summary = concat(element("b", counted(count, "attendee")), ' ',
                                       element("code", escapeMarkup(example.failure)), " in ",
                                       escapeMarkup(example.exercise));
    html +=
        element("details",
                concat(element("summary", summary), element("pre", escapeMarkup(example.message)),
                       element("p", escapeMarkup(join(mistake->names, "; ")))),
                shown == 1 ? "open" : "");
  }
  return html.empty() ? "<p>No attempt failed.</p>" : html;
}

std::string exerciseRows(const Gradebook& book) {
  std::string rows;
  for (std::size_t i = 0; i < book.exercises.size(); ++i) {
    std::string bar;
    std::string counts;
    for (const std::string_view outcome : {"pass", "partial", "fail", "none"}) {
      const auto count = std::ranges::count_if(book.submitters(), [&](const Attendee* attendee) {
        return outcomeOf(attendee->verdicts[i]) == outcome;
      });
      bar += element("i", "", concat("class=\"", outcome, "\" style=\"flex:", count, '"'));
      counts += element("td", concat(count));
    }
    rows += element("tr", concat(element("th", escapeMarkup(book.exercises[i]->name)),
                                 element("td", element("span", bar, "class=\"bar\"")), counts));
  }
  return rows;
}

std::string attendeeRow(const Gradebook& book, const Attendee& attendee) {
  const std::string name = escapeMarkup(attendee.name);
  if (attendee.submission == nullptr) {
    return element("tr", concat(element("th", name), element("td", "–"),
                                element("td", "nothing handed in",
                                        concat("colspan=\"", book.exercises.size(), '"'))));
  }
  const std::string link =
      concat("href=\"feedback/", escapeMarkup(attendee.submission->key), ".txt\"");
  std::string cells =
      concat(element("th", element("a", name, link) + (attendee.submission->late ? " (late)" : "")),
             element("td", attendee.isMarked() ? concat(attendee.points()) : attendee.status()));
  for (std::size_t i = 0; i < attendee.verdicts.size(); ++i) {
    const Verdict& verdict = attendee.verdicts[i];
    const bool isAttempted = verdict.failure != kNotAttempted;
    const std::string text = verdict.unchecked() ? "?" : isAttempted ? concat(verdict.points) : "–";
    const std::string opener = concat("data-work=\"", workId(book, attendee, i), '"');
    cells += element("td", isAttempted ? element("button", text, opener) : text,
                     concat("class=\"", outcomeOf(verdict),
                            alikeMember(book, attendee, i) != nullptr ? " alike" : "",
                            "\" title=\"", escapeMarkup(verdict.failure), '"'));
  }
  return element("tr", cells);
}

}  // namespace

std::string overviewHtml(const Gradebook& book) {
  std::string columns;
  for (const Exercise* exercise : book.exercises) {
    columns += element("th", element("button", escapeMarkup(split(exercise->name, '-')[0])),
                       concat("title=\"", escapeMarkup(exercise->name), '"'));
  }
  std::string attendees;
  for (const Attendee& attendee : book.attendees) attendees += attendeeRow(book, attendee) + '\n';
  return filledIn(readFile(sharePath("templates/overview.html")),
                  {{"figures", figures(book)},
                   {"warnings", warnings(book)},
                   {"mistakes", mistakes(book)},
                   {"exercises", exerciseRows(book)},
                   {"alike", alikeHtml(book)},
                   {"columns", columns},
                   {"attendees", attendees},
                   {"work", workHtml(book)}});
}

}  // namespace hiplab
