#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/files.h"

namespace hiplab {

/// Names that a file must or must not hold, outside comments and strings.
struct SourceRule {
  std::string id;
  std::string file;
  Strings uses;
  Strings avoids;
  std::string message;
};

/// Limits on something that the CPU back end counts.
struct Goal {
  /// Of the failure.
  std::string id;
  /// See `measureNames`.
  std::string measure;
  /// The case in which it is counted; empty for the exercise's usual one.
  std::string arguments;
  std::optional<double> atLeast, atMost;
  /// Whether the limits are multiples of the solution's count.
  bool isRelative = false;
  std::string advice;
};

/// How close to the solution a program must come.
struct SpeedGoal {
  /// What is counted on the CPU back end; see `measureNames`.
  std::string measure;
  /// The checker's case in which it is counted.
  std::string arguments;
  /// The count, or on a GPU the time, as a multiple of the solution's.
  double within = 1;
  double gpuWithin = 1;
  /// A count within this multiple is on its way, and may earn partial credit.
  double nearlyWithin = 0;
  std::string advice;
  /// For a program that is too slow, the first of these that it misses gives the advice.
  std::vector<Goal> causes;
};

/// A folder with an exercise.json; docs/writing-exercises.md describes each field.
struct Exercise {
  /// Reads and validates the manifest in `folder`.
  static Exercise load(const std::string& folder);

  /// What an attendee is handed.
  [[nodiscard]] Files starterFiles() const;
  /// The solution's version of each file in `edit`.
  [[nodiscard]] Files solutionFiles() const;
  /// The files under check/, which only the check sees.
  [[nodiscard]] Files checkFiles() const;
  /// Those of `edit` that `folder` has, and the attendee's own headers.
  [[nodiscard]] Files attemptIn(const std::string& folder) const;
  /// Adds the files that the attempt includes, directly or not, and that were not handed out.
  /// `find` gives the contents for a path in the exercise's folder, if there is such a file.
  void addOwnHeaders(
      Files& attempt,
      const std::function<std::optional<std::string>(const std::string&)>& find) const;
  /// False where an instructor keeps it private.
  [[nodiscard]] bool hasSolution() const;
  [[nodiscard]] bool hasNumberChecker() const { return !checker.empty() && checker != "output"; }
  [[nodiscard]] bool buildsProgram() const {
    return !sources.empty() || !make.empty() || !cmake.empty();
  }

  std::string name;
  std::string folder;
  std::string title;
  int part = 0;
  /// Its place in the course.
  double order = 0;
  /// The edition of the course that brought it.
  int edition = 1;
  int minutes = 0;
  double points = 0;
  bool optional = false;
  Strings hints;

  Strings edit;
  /// From a name in the workspace to an absolute path.
  std::map<std::string, std::string> given;
  std::map<std::string, std::string> solution;

  Strings sources;
  /// The program that `make` builds in its folder, instead of `sources`.
  std::string make;
  /// The program that CMake builds, as a path in its build folder.
  std::string cmake;
  Strings flags;
  bool mpi = false;
  bool blas = false;
  Strings needs;

  bool ported = false;
  bool checkedCalls = false;
  std::vector<SourceRule> rules;
  std::string checker;
  /// For the checker `output`: the program's arguments.
  Strings arguments;
  Strings command;
  double timeoutSeconds = 0;
  Strings cpuDevices;
  /// How many devices the CPU back end and the simulator show to a check; 0 leaves that alone.
  int cpuDeviceCount = 0;
  /// The AMD architecture whose machine code is judged, in the simulator; empty for most exercises.
  std::string machineCode;
  std::optional<SpeedGoal> speed;
  std::vector<Goal> goals;
  bool hasDefaultGoals = true;

  std::map<std::string, double> partialCredit;
  std::string starterFailsWith;
};

/// A name without its case and separators, so that vector_add, vector-add and vectorAdd are equal.
std::string foldedName(std::string_view name);

/// No source file of an exercise may be larger.
inline constexpr std::uint64_t kLargestSource = kMegabyte;

}  // namespace hiplab
