#pragma once

#include <vector>

#include "workshop/classroom/status.h"
#include "workshop/course/course.h"

namespace hiplab {

/// One attendee, as of now.
struct Seat {
  Status status;
  /// Since they last checked or took a hint.
  double idleSeconds = 0;
  /// Of the current exercise, with the idle time added unless they are away.
  Effort effort;
  /// "stuck", "working", "solved", "skipped", "joined" or "away".
  std::string state;
  /// Why they are stuck.
  std::string reason;
  std::size_t solved = 0;
};

/// One failure id in one exercise.
struct Mistake {
  std::string exercise;
  std::string failure;
  /// The commonest among those who have it.
  std::string detail;
  /// Who has it now.
  Strings names;
  /// How many of them met it in the last ten minutes.
  std::size_t recent = 0;
  /// How many had it, and have since solved the exercise.
  std::size_t overcome = 0;

  [[nodiscard]] bool isSpreading() const { return recent >= 3; }
};

/// An exercise that somebody has reached.
struct Station {
  std::string exercise;
  std::size_t solved = 0;
  /// Who is at it and has not solved it; `stuck` are among them.
  std::size_t here = 0;
  std::size_t stuck = 0;
};

/// Everything that `hiplab class` shows.
struct Board {
  /// Reads the attendees' files. One that cannot be read is only listed among `problems`.
  static Board read(const std::string& folder, const Course& course, double stuckSeconds);

  [[nodiscard]] std::size_t count(std::string_view state) const;

  std::string folder;
  /// Those who are stuck come first, the longest first, and then the others by name.
  std::vector<Seat> seats;
  /// Those that are spreading come first, and then the commonest.
  std::vector<Mistake> mistakes;
  /// In the order of the course.
  std::vector<Station> stations;
  Strings problems;
};

/// "12 min"
std::string inMinutes(double seconds);

}  // namespace hiplab
