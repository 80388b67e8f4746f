#pragma once

#include <map>
#include <string>

#include "workshop/course/syllabus.h"

namespace hiplab {

/// The file in a hand-in from `hiplab pack` that says whose it is.
inline constexpr std::string_view kPackManifest = "hiplab.json";

/// One attendee's work.
struct Submission {
  /// Unique in the class, the same in every run, and safe as a file name.
  std::string key;
  /// From the name of the folder, archive or download.
  std::string label;
  std::string canvasId;
  std::string moodleParticipant;
  bool late = false;
  /// What the attendee told `hiplab pack`.
  std::string claimedName;
  std::string claimedId;
  /// What `hiplab pack` said of the workspace.
  std::optional<Syllabus> syllabus;

  /// The files of `edit`, by exercise name.
  std::map<std::string, Files> attempts;
  /// What was odd or unreadable.
  Strings notes;
  /// By exercise name: why the attendee's work may not be among `attempts`.
  std::map<std::string, std::string> doubts;
};

}  // namespace hiplab
