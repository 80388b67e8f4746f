#pragma once

#include <map>
#include <string>

#include "workshop/check/verdict.h"

namespace hiplab {

/// After so long without a check or a hint, an attendee is away, and their clocks stop.
inline constexpr double kAwaySeconds = 30 * 60;

/// One attendee's work on one exercise.
struct Effort {
  /// "started" while the files are as handed out; then "fail", "pass" or "skip".
  std::string status = "started";
  /// The present mistake, and one line of its message.
  std::string failure;
  std::string detail;
  /// The different attempts in a row that had it, and the time since the first.
  int repeats = 0;
  double failureSeconds = 0;
  /// Every mistake so far.
  Strings mistakes;
  int hints = 0;
  /// The failed attempts since the latest hint.
  int failuresSinceHint = 0;
  /// The time spent on the exercise.
  double seconds = 0;
};

/// What an attendee tells the class; docs/class.md describes the file. It holds lengths of time and
/// no dates, so the attendees' clocks need not agree.
struct Status {
  /// Texts are cut to one short line and numbers to their range, since anybody may have written it.
  static Status fromJson(const JsonObject& object);
  [[nodiscard]] llvm::json::Object toJson() const;

  /// Adds the time since the last check or hint to the current exercise.
  void pass(double seconds);
  /// `isNewWork`: the files are neither the starter's nor those of the last check.
  void noteCheck(const Verdict& verdict, bool isUntouched, bool isNewWork);
  void noteHints(const std::string& exercise, int shown);

  std::string name;
  std::string login;
  /// The exercise that they are at.
  std::string current;
  std::map<std::string, Effort> efforts;
};

/// Printable text on one line, of at most `width` characters.
std::string clipped(std::string_view text, std::size_t width);

}  // namespace hiplab
