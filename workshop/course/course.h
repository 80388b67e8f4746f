#pragma once

#include <string_view>
#include <vector>

#include "workshop/course/exercise.h"

namespace hiplab {

/// The installed exercises and an instructor's own, in the order of their names.
class Course {
 public:
  /// Each of `extraFolders` is an exercise or holds some. One replaces its installed namesake.
  explicit Course(const Strings& extraFolders = {});

  [[nodiscard]] const std::vector<Exercise>& exercises() const { return exercises_; }
  /// Those that `lists` name, with commas between the names; "1-4" is a range.
  [[nodiscard]] std::vector<const Exercise*> listed(const Strings& lists) const;
  /// By number ("2", "02"), word ("saxpy"), full name, or the path of its folder or of a file.
  [[nodiscard]] const Exercise& find(std::string_view name) const;
  /// The latest that any of the exercises belongs to.
  [[nodiscard]] int edition() const;

 private:
  std::vector<Exercise> exercises_;
};

std::string_view partTitle(int part);

}  // namespace hiplab
