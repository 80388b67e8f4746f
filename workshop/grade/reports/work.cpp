#include "workshop/grade/reports/work.h"

#include <algorithm>
#include <cmath>

#include "workshop/grade/changes.h"
#include "workshop/support/html.h"

namespace hiplab {
namespace {

/// For each attempt, so that no hand-in makes the page too large to open.
constexpr std::size_t kMostLines = 400;

std::string lineHtml(const ChangedLine& line, bool isShared) {
  if (line.mark == '@') return "<hr>";
  const char* tag = line.mark == '+' ? "ins" : line.mark == '-' ? "del" : "span";
  const std::string number = line.number == 0 ? "" : concat("data-n=", line.number);
  return element(tag, escapeMarkup(excerpt(line.text, 1)),
                 concat(number, isShared ? " class=shared" : ""));
}

std::string changesHtml(const Starters& starters, const Files& attempt,
                        const AlikeGroup::Member* alike) {
  std::string html;
  std::size_t count = 0;
  for (const auto& [file, contents] : attempt) {
    std::string shown;
    for (const ChangedLine& line : changesTo(starters, file, contents)) {
      const bool isShared = alike != nullptr && alike->lines.contains(file) &&
                            alike->lines.at(file).contains(line.number);
      if (++count <= kMostLines) shown += lineHtml(line, isShared);
    }
    if (!shown.empty())
      html += element("h4", escapeMarkup(file)) + element("pre", shown, "class=\"changes\"");
  }
  if (count > kMostLines)
    html += element("p", concat("The hand-in has ", counted(count - kMostLines, "more line"), '.'));
  return html.empty() ? "<p>Only white space was changed.</p>" : html;
}

const Attendee& ownerOf(const Gradebook& book, const Submission* submission) {
  return *std::ranges::find(book.attendees, submission, &Attendee::submission);
}

}  // namespace

std::string workId(const Gradebook& book, const Attendee& attendee, std::size_t exercise) {
  return concat("work-", &attendee - book.attendees.data(), '-', exercise);
}

const AlikeGroup::Member* alikeMember(const Gradebook& book, const Attendee& attendee,
                                      std::size_t exercise) {
  for (const AlikeGroup& group : book.alike) {
    if (group.exercise != book.exercises[exercise]) continue;
    for (const AlikeGroup::Member& member : group.members) {
      if (member.submission == attendee.submission) return &member;
    }
  }
  return nullptr;
}

std::string workHtml(const Gradebook& book) {
  std::string html;
  for (std::size_t i = 0; i < book.exercises.size(); ++i) {
    const Exercise& exercise = *book.exercises[i];
    const Starters starters(exercise);
    for (const Attendee* attendee : book.submitters()) {
      const Verdict& verdict = attendee->verdicts[i];
      if (verdict.failure == kNotAttempted) continue;
      const std::string points =
          verdict.unchecked() ? "no mark" : concat(verdict.points, " of ", verdict.maxPoints);
      const std::string title = concat(element("bdi", escapeMarkup(attendee->name)), ", ",
                                       escapeMarkup(exercise.name), ": ", points);
      const std::string changes =
          changesHtml(starters, attendee->submission->attempts.at(exercise.name),
                      alikeMember(book, *attendee, i));
      const std::string judged =
          "<h4>Verdict</h4>" + element("pre", escapeMarkup(verdict.toText(false)));
      const std::string article = element(
          "article", element("h3", title) + element("div", judged) + element("div", changes));
      html += element("template", article, concat("id=\"", workId(book, *attendee, i), '"')) + '\n';
    }
  }
  return html;
}

std::string alikeHtml(const Gradebook& book) {
  std::string items;
  for (const AlikeGroup& group : book.alike) {
    const std::size_t exercise =
        std::ranges::find(book.exercises, group.exercise) - book.exercises.begin();
    Strings names;
    Strings ids;
    for (const AlikeGroup::Member& member : group.members) {
      const Attendee& attendee = ownerOf(book, member.submission);
      names.push_back(element("bdi", escapeMarkup(attendee.name)));
      ids.push_back(workId(book, attendee, exercise));
    }
    const std::string button =
        element("button", "Compare", concat("data-work=\"", join(ids, " "), '"'));
    items += element(
        "li", concat(button, ' ', element("b", join(names, "; ")), " in ",
                     escapeMarkup(group.exercise->name), ": ", std::lround(100 * group.share),
                     "% of their own code, ", group.tokens, " tokens"));
  }
  if (items.empty()) return "";
  return concat("<h2>Alike</h2><p>These share code that is neither in the course nor common in ",
                "the class. Read them before you conclude anything. No mark was changed.</p>",
                element("ul", items, "id=\"alike\""));
}

}  // namespace hiplab
