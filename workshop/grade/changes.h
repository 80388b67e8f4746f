#pragma once

#include <vector>

#include "workshop/course/released.h"

namespace hiplab {

struct ChangedLine {
  /// '+', '-' or ' '; '@' stands for the lines that are left out between two changes.
  char mark;
  /// In the attendee's file; 0 for a line that is not there.
  std::size_t number;
  std::string text;
};

/// The lines that differ other than in white space, with three lines around them.
std::vector<ChangedLine> changesBetween(std::string_view before, std::string_view after);
/// Against the version of the starter that `contents` is closest to.
std::vector<ChangedLine> changesTo(const Starters& starters, const std::string& file,
                                   std::string_view contents);

}  // namespace hiplab
