#include "workshop/grade/gradebook.h"

#include <algorithm>

namespace hiplab {
namespace {

Attendee unlisted(const Submission& submission) {
  const bool fromMoodle = !submission.moodleParticipant.empty();
  const std::string downloadId = submission.canvasId + submission.moodleParticipant;
  return {.name = fromMoodle || submission.claimedName.empty() ? submission.label
                                                               : submission.claimedName,
          .id = downloadId.empty() ? submission.claimedId : downloadId,
          .submission = &submission};
}

}  // namespace

double Attendee::points() const {
  double sum = 0;
  for (const Verdict& verdict : verdicts) sum += verdict.points;
  return sum;
}

bool Attendee::isMarked() const {
  return submission != nullptr && std::ranges::none_of(verdicts, &Verdict::unchecked);
}

bool Attendee::needsAnotherRun() const {
  return std::ranges::any_of(verdicts, [](const Verdict& verdict) {
    return verdict.unchecked() && verdict.failure == kMachineFault;
  });
}

std::string Attendee::status() const {
  if (submission == nullptr) return "missing";
  if (!isMarked()) return needsAnotherRun() ? "unchecked" : "flagged";
  return submission->late ? "late" : "graded";
}

void Attendee::add(Verdict verdict) {
  const auto doubt = submission->doubts.find(verdict.exercise);
  if (verdict.failed() && doubt != submission->doubts.end()) {
    verdict.status = "unchecked";
    verdict.message = concat(doubt->second, '\n', verdict.message);
  }
  verdicts.push_back(std::move(verdict));
}

Strings Attendee::reasonsForNoMark() const {
  Strings reasons;
  for (const Verdict& verdict : verdicts) {
    const std::string reason = verdict.message.substr(0, verdict.message.find('\n'));
    if (verdict.unchecked() && !contains(reasons, reason)) reasons.push_back(reason);
  }
  return reasons;
}

Gradebook::Gradebook(std::vector<const Exercise*> graded,
                     const std::vector<Submission>& submissions, const Roster* roster)
    : exercises(std::move(graded)) {
  // For each person, the submissions that may be theirs, the surest first.
  std::map<std::size_t, std::multimap<int, const Submission*>> candidates;
  std::vector<const Submission*> unplaced;
  for (const Submission& submission : submissions) {
    const auto match = roster != nullptr ? roster->match(submission) : std::nullopt;
    if (match) {
      candidates[match->person].emplace(match->doubt, &submission);
      continue;
    }
    unplaced.push_back(&submission);
    if (roster != nullptr) {
      warnings.push_back(concat(submission.label, " fits nobody, or more than one person, in ",
                                roster->path, ". Rename the submission to an id from that file."));
    }
  }
  for (std::size_t i = 0; roster != nullptr && i < roster->people.size(); ++i) {
    const Roster::Person& person = roster->people[i];
    attendees.push_back({!person.name.empty()   ? person.name
                         : person.email.empty() ? person.id
                                                : person.email,
                         person.id, person.email, nullptr, person.row});
    const auto& own = candidates[i];
    for (const auto& [doubt, submission] : own) {
      if (doubt == own.begin()->first && own.count(doubt) == 1) {
        attendees.back().submission = submission;
        continue;
      }
      unplaced.push_back(submission);
      warnings.push_back(concat(submission->key, " is one of ", own.size(),
                                " submissions that fit ", attendees.back().name,
                                ", and was not entered in the sheet. Keep one."));
    }
  }
  for (const Submission* submission : unplaced) attendees.push_back(unlisted(*submission));
}

double Gradebook::maxPoints() const {
  double sum = 0;
  for (const Exercise* exercise : exercises) sum += exercise->points;
  return sum;
}

std::vector<const Attendee*> Gradebook::submitters() const {
  std::vector<const Attendee*> found;
  for (const Attendee& attendee : attendees) {
    if (attendee.submission != nullptr) found.push_back(&attendee);
  }
  return found;
}

}  // namespace hiplab
