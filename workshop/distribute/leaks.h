#pragma once

#include <set>
#include <vector>

#include "workshop/course/exercise.h"

namespace hiplab {

/// The lines by which a solution differs from its starter, to recognise them in other files.
class Lesson {
 public:
  explicit Lesson(const Exercise& exercise);

  [[nodiscard]] std::size_t size() const { return lines_.size(); }
  /// How many of them are among `lines`, which come from `tellingLines`.
  [[nodiscard]] std::size_t countIn(const std::set<std::string>& lines) const;
  /// Any two programs share a few lines, so it takes more than half of them.
  [[nodiscard]] bool isShownBy(const std::set<std::string>& lines) const {
    return 2 * countIn(lines) > size();
  }

 private:
  std::set<std::string> lines_;
};

/// The lines without their spaces and comments, but for those too short to give anything away.
std::set<std::string> tellingLines(std::string_view text);

}  // namespace hiplab
