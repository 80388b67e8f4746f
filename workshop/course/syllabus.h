#pragma once

#include <compare>

#include "workshop/course/exercise.h"

namespace hiplab {

/// The exercises that a workspace was made with.
struct Syllabus {
  int edition = 1;
  /// If not empty, the sorted names of the only ones.
  Strings only;

  [[nodiscard]] bool has(const Exercise& exercise) const {
    return only.empty() ? exercise.edition <= edition : contains(only, exercise.name);
  }
  auto operator<=>(const Syllabus&) const = default;
};

}  // namespace hiplab
