#pragma once

#include <map>
#include <set>
#include <vector>

#include "workshop/grade/submission.h"

namespace hiplab {

/// Hand-ins whose own code for one exercise is much the same. That is a reason to read them, and
/// no proof of anything.
struct AlikeGroup {
  struct Member {
    const Submission* submission;
    /// By file: the numbers of the lines that it shares with another member.
    std::map<std::string, std::set<std::size_t>> lines;
  };

  const Exercise* exercise;
  std::vector<Member> members;
  /// What the closest two have in common.
  std::size_t tokens = 0;
  /// Those tokens, as a share of the own code of the one that has less.
  double share = 0;
};

/// Code is an attendee's own unless it is found somewhere in `course`, or in much of the class.
/// Names, strings, comments and layout are ignored. The groups that share most come first.
std::vector<AlikeGroup> findAlike(const std::vector<Exercise>& course,
                                  const std::vector<const Exercise*>& graded,
                                  const std::vector<Submission>& submissions);

}  // namespace hiplab
