#pragma once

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
  /// Those of `edit` that `folder` has.
  [[nodiscard]] Files attemptIn(const std::string& folder) const;
  [[nodiscard]] bool buildsProgram() const { return !sources.empty() || !make.empty(); }

  std::string name;
  std::string folder;
  std::string title;
  int part = 0;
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
  std::optional<SpeedGoal> speed;

  std::map<std::string, double> partialCredit;
  std::string starterFailsWith;
};

/// A name without its case and separators, so that vector_add, vector-add and vectorAdd are equal.
std::string foldedName(std::string_view name);

/// No source file of an exercise may be larger.
inline constexpr std::uint64_t kLargestSource = kMegabyte;

}  // namespace hiplab
