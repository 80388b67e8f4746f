#pragma once

#include "workshop/course/exercise.h"

// What earlier releases handed out, from share/hiplab/released/. An instructor's own exercise has
// no such history, even if it replaces an installed one.
namespace hiplab {

/// The digests by which the graders of those releases knew the exercise.
Strings releasedDefinitions(const Exercise& exercise);

/// Every version in which an exercise's files were handed out.
class Starters {
 public:
  explicit Starters(const Exercise& exercise);

  /// Today's comes first. None for a file that the attendee makes.
  [[nodiscard]] Strings versionsOf(const std::string& file) const;
  /// Whatever its encoding and line endings.
  [[nodiscard]] bool has(const std::string& file, std::string_view contents) const;
  [[nodiscard]] bool isUntouched(const Files& attempt) const;

 private:
  std::map<std::string, Strings> versions_;
};

}  // namespace hiplab
