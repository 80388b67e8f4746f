#pragma once

#include <vector>

#include "workshop/course/released.h"
#include "workshop/grade/archive.h"
#include "workshop/grade/submission.h"

namespace hiplab {

/// Tells which of an attendee's files is which exercise's, however they are arranged.
class FileChooser {
 public:
  /// `course` has every exercise whose files may turn up, and `graded` those that are wanted.
  FileChooser(const std::vector<Exercise>& course, std::vector<const Exercise*> graded);

  /// Whether a file of this name, with or without a prefix, could be needed.
  [[nodiscard]] bool isWanted(const std::string& name) const;
  /// Whether an attempt could include a file of this name as a header of its own.
  [[nodiscard]] static bool mayBeIncluded(const std::string& name);
  /// "alice" for "alice_saxpy.hip"; empty for "saxpy.hip" and for what is not wanted.
  [[nodiscard]] std::string prefixOf(const std::string& name) const;
  [[nodiscard]] bool isExerciseFolder(const std::string& name) const;
  /// Fills in the attempts, notes and doubts from `entries`, of which the later are the newer.
  void choose(const std::vector<Entry>& entries, Submission& submission) const;

 private:
  struct Rank;
  [[nodiscard]] bool isExpected(const Exercise& exercise) const;
  [[nodiscard]] bool names(const std::string& folder, const Exercise& exercise,
                           const std::string& file = "") const;
  [[nodiscard]] const Exercise* exerciseOfPath(const Strings& path) const;
  [[nodiscard]] std::optional<Rank> rank(const Entry& entry, const Exercise& exercise,
                                         const std::string& file) const;
  void chooseFile(const std::vector<Entry>& entries, const Exercise& exercise,
                  const std::string& file, Submission& submission) const;
  [[nodiscard]] std::optional<std::string> findHeader(const std::vector<Entry>& entries,
                                                      const Exercise& exercise,
                                                      const Entry& includer,
                                                      const std::string& header) const;
  [[nodiscard]] std::string doubtAbout(const Entry& entry, const Exercise& exercise,
                                       const std::string& file, const Entry* chosen,
                                       bool edited) const;
  [[nodiscard]] bool belongsToTheCourse(const Entry& entry) const;

  const std::vector<Exercise>& course_;
  std::vector<const Exercise*> graded_;
  std::map<const Exercise*, Files> starters_;
  std::map<const Exercise*, Starters> everyStarter_;
  /// How many graded exercises have a file of each name.
  std::map<std::string, int> uses_;
};

}  // namespace hiplab
