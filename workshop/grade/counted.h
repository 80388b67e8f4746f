#pragma once

#include <vector>

#include "workshop/grade/submission.h"

// Which exercises count. It is decided once for the class, so that no attendee can choose their own
// maximum.
namespace hiplab {

/// What most of the hand-ins were made from; at a tie, the shorter. One that does not say is taken
/// for the earliest edition that has all its work. `all` was taken in for the whole of `course`.
Syllabus commonSyllabus(const std::vector<Exercise>& course, const std::vector<Submission>& all);

/// A warning for each of `uncounted` that somebody has worked on.
Strings uncountedWork(const std::vector<const Exercise*>& uncounted,
                      const std::vector<Submission>& all);

/// For each of `counted` that the submission's workspace lacked: a doubt, so that it gets no mark,
/// or only a note where the instructor has `demanded` the exercise.
void noteWhatWasLacking(const std::vector<const Exercise*>& counted,
                        const std::vector<const Exercise*>& demanded, Submission& submission);

}  // namespace hiplab
