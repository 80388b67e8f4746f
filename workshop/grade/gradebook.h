#pragma once

#include <optional>
#include <vector>

#include "workshop/check/verdict.h"
#include "workshop/course/exercise.h"
#include "workshop/grade/likeness.h"
#include "workshop/grade/roster.h"
#include "workshop/grade/submission.h"

namespace hiplab {

inline constexpr std::string_view kNotAttempted = "not-attempted";
inline constexpr std::string_view kMachineFault = "machine-fault";

struct Attendee {
  std::string name;
  std::string id;
  std::string email;
  /// Null for somebody on the roster who handed in nothing.
  const Submission* submission = nullptr;
  /// In the roster's rows.
  std::optional<std::size_t> row;
  /// One for each exercise of the gradebook, if there is a submission.
  std::vector<Verdict> verdicts;

  [[nodiscard]] double points() const;
  /// Whether the points are a mark. They are none while any verdict is unchecked.
  [[nodiscard]] bool isMarked() const;
  /// Whether the machine spoilt one of the checks, so that another run is needed.
  [[nodiscard]] bool needsAnotherRun() const;
  /// "graded", "late" or "missing"; without a mark, "unchecked" or "flagged".
  [[nodiscard]] std::string status() const;
  [[nodiscard]] Strings reasonsForNoMark() const;
  /// Adds the next exercise's verdict. A failure is no mark if the work may not have been found.
  void add(Verdict verdict);
};

/// Everything that the reports show.
struct Gradebook {
  /// Pairs submissions with the roster's people, and warns of those it cannot place.
  Gradebook(std::vector<const Exercise*> exercises, const std::vector<Submission>& submissions,
            const Roster* roster);

  [[nodiscard]] double maxPoints() const;
  [[nodiscard]] std::vector<const Attendee*> submitters() const;

  std::vector<const Exercise*> exercises;
  std::vector<Attendee> attendees;
  std::vector<AlikeGroup> alike;
  Strings warnings;
};

}  // namespace hiplab
