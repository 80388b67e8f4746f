#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "workshop/course/exercise.h"
#include "workshop/course/syllabus.h"
#include "workshop/support/json.h"

namespace hiplab {

struct Progress {
  /// Of the latest check: "pass", "fail", "skip", or empty.
  std::string status;
  std::string failure;
  /// Of the files that were checked.
  std::string digest;
  int hintsShown = 0;

  [[nodiscard]] bool solved() const { return status == "pass"; }
};

/// An attendee's folder: one subfolder for each exercise, and our state in .hiplab/.
class Workspace {
 public:
  /// The workspace that holds `folder`.
  static std::optional<Workspace> around(const std::string& folder);
  /// Marks `folder` as a workspace that also uses the exercises in `extraFolders`.
  static Workspace create(const std::string& folder, const Strings& extraFolders,
                          const Syllabus& syllabus);

  [[nodiscard]] const std::string& root() const { return root_; }
  [[nodiscard]] Strings extraFolders() const;
  [[nodiscard]] Syllabus syllabus() const;
  /// Whether the exercise is in the syllabus, or has been handed out here all the same.
  [[nodiscard]] bool has(const Exercise& exercise) const;
  [[nodiscard]] std::string folderOf(const Exercise& exercise) const;
  /// A path under .hiplab/.
  [[nodiscard]] std::string statePath(std::string_view relative) const;

  /// Writes the starter files that are missing, and returns how many those were.
  std::size_t handOut(const Exercise& exercise) const;

  /// By exercise name.
  [[nodiscard]] std::map<std::string, Progress> progress() const;
  /// Safe while other hiplab processes do the same.
  void update(const Exercise& exercise, const std::function<void(Progress&)>& change) const;

 private:
  explicit Workspace(std::string root) : root_(std::move(root)) {}
  [[nodiscard]] JsonObject settings() const;

  std::string root_;
};

std::string digestOf(const Files& files);

}  // namespace hiplab
