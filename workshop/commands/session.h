#pragma once

#include <optional>
#include <string>

#include "workshop/check/backend.h"
#include "workshop/commands/command.h"
#include "workshop/course/course.h"
#include "workshop/course/workspace.h"

namespace hiplab {

inline constexpr Option kBackendOption{"backend", "auto|cpu|sim|amd|nvidia",
                                       "where programs run (default: what this machine has)"};
inline constexpr Option kArchOption{"arch", "NAME",
                                    "gfx90a, sm_80, ...; on the CPU: mi250x, a100, ..."};
inline constexpr Option kExercisesOption{"exercises", "DIR", "also use the exercises in DIR"};

/// What a command works on: the course, and the workspace around the current folder.
class Session {
 public:
  explicit Session(const Arguments& arguments);

  [[nodiscard]] const Course& course() const { return course_; }
  /// The course's exercises, without those that the workspace leaves out.
  [[nodiscard]] std::vector<const Exercise*> exercises() const;
  /// Those of them that are not optional, or that the workspace was made for.
  [[nodiscard]] std::vector<const Exercise*> required() const;
  [[nodiscard]] bool hasWorkspace() const { return workspace_.has_value(); }
  /// Throws outside a workspace.
  [[nodiscard]] const Workspace& workspace() const;
  /// Follows --backend and --arch.
  [[nodiscard]] Backend backend() const;

  /// For an empty name: the exercise whose folder we are in, or else the next unsolved one.
  [[nodiscard]] const Exercise& exercise(const std::string& name) const;
  /// The first required exercise that is neither solved nor skipped, or null.
  [[nodiscard]] const Exercise* nextUnsolved() const;
  [[nodiscard]] const Exercise* exerciseAround(const std::string& path) const;
  /// Of the required exercises.
  [[nodiscard]] std::string progressBar() const;

 private:
  const Arguments& arguments_;
  std::optional<Workspace> workspace_;
  Course course_;
};

}  // namespace hiplab
