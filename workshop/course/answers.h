#pragma once

#include "workshop/course/exercise.h"

namespace hiplab {

/// A lazy, mistaken or unusual answer that an exercise's author keeps, with the verdict it must
/// get.
struct Answer {
  std::string name;
  Files files;
  /// The id of its failure; empty if it must pass.
  std::string failsWith;
  /// A part of the verdict's message.
  std::string says;
  /// The partial credit that it may earn.
  double points = 0;
};

/// From solution/other-answers.json, which holds them as edits of the solution.
std::vector<Answer> otherAnswers(const Exercise& exercise);

}  // namespace hiplab
