#include "workshop/grade/counted.h"

#include <algorithm>

#include "workshop/course/released.h"
#include "workshop/grade/file_choice.h"

namespace hiplab {
namespace {

Syllabus syllabusOf(const std::vector<Exercise>& course, const Submission& submission) {
  if (submission.syllabus) return *submission.syllabus;
  Syllabus guess;
  for (const Exercise& exercise : course) {
    const auto attempt = submission.attempts.find(exercise.name);
    if (attempt == submission.attempts.end()) continue;
    // Anybody may have a CMakeLists.txt or a job script of their own.
    const auto isSource = [](const auto& file) { return FileChooser::mayBeIncluded(file.first); };
    if (std::ranges::any_of(attempt->second, isSource))
      guess.edition = std::max(guess.edition, exercise.edition);
  }
  return guess;
}

}  // namespace

Syllabus commonSyllabus(const std::vector<Exercise>& course, const std::vector<Submission>& all) {
  std::map<Syllabus, int> votes;
  for (const Submission& submission : all) ++votes[syllabusOf(course, submission)];
  const auto rank = [&](const auto& vote) {
    const auto isIn = [&](const Exercise& exercise) { return vote.first.has(exercise); };
    return std::pair(vote.second, -std::ranges::count_if(course, isIn));
  };
  return votes.empty() ? Syllabus() : std::ranges::max_element(votes, {}, rank)->first;
}

Strings uncountedWork(const std::vector<const Exercise*>& uncounted,
                      const std::vector<Submission>& all) {
  Strings warnings;
  for (const Exercise* exercise : uncounted) {
    const Starters starters(*exercise);
    const std::size_t count = std::ranges::count_if(all, [&](const Submission& submission) {
      const auto attempt = submission.attempts.find(exercise->name);
      return attempt != submission.attempts.end() && !starters.isUntouched(attempt->second);
    });
    if (count == 0) continue;
    warnings.push_back(concat(exercise->name, " is not counted, although it is in ",
                              counted(count, "hand-in"), ". To count it for everybody, name it in ",
                              "--only, or pass --edition ", exercise->edition, '.'));
  }
  return warnings;
}

void noteWhatWasLacking(const std::vector<const Exercise*>& counted,
                        const std::vector<const Exercise*>& demanded, Submission& submission) {
  if (!submission.syllabus) return;
  Strings lacking;
  Strings doubtful;
  for (const Exercise* exercise : counted) {
    if (submission.syllabus->has(*exercise) || submission.attempts.contains(exercise->name))
      continue;
    lacking.push_back(exercise->name);
    if (std::ranges::count(demanded, exercise) == 0) doubtful.push_back(exercise->name);
  }
  for (const std::string& name : doubtful) {
    submission.doubts.emplace(name,
                              "Its workspace had fewer exercises than most of the class's. Grade "
                              "it on its own, or make them count for everybody with --edition.");
  }
  if (!lacking.empty())
    submission.notes.push_back(concat("Its workspace did not have ", join(lacking, ", "), '.'));
}

}  // namespace hiplab
