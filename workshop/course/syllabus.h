#pragma once

#include <algorithm>
#include <compare>

#include "workshop/course/exercise.h"
#include "workshop/support/json.h"

namespace hiplab {

/// The exercises that a workspace was made with.
struct Syllabus {
  int edition = 1;
  /// If not empty, the sorted names of the only ones.
  Strings only;

  /// From a workspace's settings or a hand-in. Those of the first edition have neither field.
  static Syllabus in(const JsonObject& file) {
    Syllabus syllabus{static_cast<int>(std::clamp(file.number("edition", 1), 1.0, 1000.0)),
                      file.strings("only")};
    std::ranges::sort(syllabus.only);
    return syllabus;
  }
  void addTo(json::Object& file) const {
    file["edition"] = edition;
    if (!only.empty()) file["only"] = jsonArray(only);
  }

  [[nodiscard]] bool has(const Exercise& exercise) const {
    return only.empty() ? exercise.edition <= edition : contains(only, exercise.name);
  }
  auto operator<=>(const Syllabus&) const = default;
};

}  // namespace hiplab
