#include "workshop/grade/likeness.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "workshop/course/answers.h"
#include "workshop/course/installation.h"
#include "workshop/course/released.h"
#include "workshop/grade/file_choice.h"
#include "workshop/grade/phrases.h"

namespace hiplab {
namespace {

/// About six lines. Two people may well write less than that alike.
constexpr std::size_t kFewestTokens = 60;
constexpr double kLeastShare = 0.7;
/// A phrase that more attempts have, and more than a fifth of them, is the usual way to write it.
constexpr std::size_t kMostOwners = 4;

using Hashes = std::unordered_set<std::uint64_t>;

/// All that the course itself offers to copy from.
Hashes phrasesOfTheCourse(const std::vector<Exercise>& course) {
  Hashes known;
  std::unordered_set<std::string> seen;
  const auto add = [&](const std::string& file, const std::string& text) {
    if (!seen.insert(text).second) return;
    const Phrases phrases(file, text);
    known.insert(phrases.hashes.begin(), phrases.hashes.end());
  };
  const auto addAll = [&](const Files& files) {
    for (const auto& [file, text] : files) add(file, text);
  };
  for (const Exercise& exercise : course) {
    addAll(exercise.starterFiles());
    const Starters starters(exercise);
    for (const std::string& file : exercise.edit) {
      for (const std::string& text : starters.versionsOf(file)) add(file, text);
    }
    for (const std::string& hint : exercise.hints) add(exercise.edit[0], hint);
    if (!exercise.hasSolution()) continue;
    addAll(exercise.solutionFiles());
    const std::string key = joinPath(exercise.folder, "solution/answers.md");
    if (isFile(key)) add(key, readFile(key));
    try {
      for (const Answer& answer : otherAnswers(exercise)) addAll(answer.files);
    } catch (const Error&) {
      continue;  // That is for `hiplab verify` to report, and no reason to stop grading.
    }
  }
  for (const std::string& file : listFiles(sharePath("solutions"))) {
    if (FileChooser::mayBeIncluded(file)) add(file, readFile(sharePath("solutions/" + file)));
  }
  return known;
}

/// One hand-in's files for one exercise.
struct Attempt {
  const Submission* submission;
  std::map<std::string, Phrases> files;
  Hashes phrases;
  /// By file: whether each token is in no phrase that everybody could have.
  std::map<std::string, std::vector<bool>> isOwn;
  std::size_t ownTokens = 0;
};

/// For each token, whether it is in a phrase that is `wanted`.
template <typename Wanted>
std::vector<bool> covered(const Phrases& phrases, const Wanted& wanted) {
  std::vector<bool> marks(phrases.lines.size());
  for (std::size_t i = 0; i < phrases.hashes.size(); ++i) {
    if (wanted(phrases.hashes[i])) std::fill_n(marks.begin() + i, kPhraseTokens, true);
  }
  return marks;
}

/// Those with enough code of their own to be compared.
std::vector<Attempt> attemptsAt(const Exercise& exercise, const std::vector<Submission>& all,
                                const Hashes& known) {
  const Starters starters(exercise);
  std::vector<Attempt> attempts;
  std::unordered_map<std::uint64_t, std::size_t> owners;
  for (const Submission& submission : all) {
    const auto files = submission.attempts.find(exercise.name);
    if (files == submission.attempts.end() || starters.isUntouched(files->second)) continue;
    Attempt& attempt = attempts.emplace_back(&submission);
    for (const auto& [file, text] : files->second) {
      for (const std::uint64_t hash :
           attempt.files.try_emplace(file, file, text).first->second.hashes) {
        if (!known.contains(hash) && attempt.phrases.insert(hash).second) ++owners[hash];
      }
    }
  }
  const std::size_t mostOwners = std::max(kMostOwners, attempts.size() / 5);
  for (Attempt& attempt : attempts) {
    std::erase_if(attempt.phrases, [&](std::uint64_t hash) { return owners[hash] > mostOwners; });
    for (const auto& [file, phrases] : attempt.files) {
      std::vector<bool>& isOwn = attempt.isOwn[file];
      isOwn = covered(phrases, [&](std::uint64_t hash) { return !attempt.phrases.contains(hash); });
      isOwn.flip();
      attempt.ownTokens += std::ranges::count(isOwn, true);
    }
  }
  std::erase_if(attempts, [](const Attempt& attempt) { return attempt.ownTokens < kFewestTokens; });
  return attempts;
}

/// Counts the own tokens of `attempt` that `other` has too, and adds their lines to `member`.
std::size_t sharedTokens(const Attempt& attempt, const Attempt& other,
                         AlikeGroup::Member* member = nullptr) {
  std::size_t count = 0;
  for (const auto& [file, phrases] : attempt.files) {
    const std::vector<bool>& isOwn = attempt.isOwn.at(file);
    const std::vector<bool> isShared =
        covered(phrases, [&](std::uint64_t hash) { return other.phrases.contains(hash); });
    for (std::size_t i = 0; i < isOwn.size(); ++i) {
      if (!isOwn[i] || !isShared[i]) continue;
      ++count;
      if (member != nullptr) member->lines[file].insert(phrases.lines[i]);
    }
  }
  return count;
}

/// The pairs that have any phrase in common; most have none.
std::set<std::pair<std::size_t, std::size_t>> pairsAmong(const std::vector<Attempt>& attempts) {
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> owners;
  std::set<std::pair<std::size_t, std::size_t>> pairs;
  for (std::size_t i = 0; i < attempts.size(); ++i) {
    std::vector<bool> isPartner(i);
    for (const std::uint64_t hash : attempts[i].phrases) {
      for (const std::size_t earlier : owners[hash]) isPartner[earlier] = true;
      owners[hash].push_back(i);
    }
    for (std::size_t earlier = 0; earlier < i; ++earlier) {
      if (isPartner[earlier]) pairs.emplace(earlier, i);
    }
  }
  return pairs;
}

void addGroups(const Exercise& exercise, const std::vector<Attempt>& attempts,
               std::vector<AlikeGroup>& all) {
  std::vector<std::size_t> leader(attempts.size());
  std::iota(leader.begin(), leader.end(), 0);
  std::map<std::size_t, AlikeGroup::Member> members;
  std::vector<std::pair<std::size_t, double>> closest(attempts.size());
  for (const auto& [i, j] : pairsAmong(attempts)) {
    const Attempt& a = attempts[i];
    const Attempt& b = attempts[j];
    const std::size_t tokens = std::min(sharedTokens(a, b), sharedTokens(b, a));
    const double share = 1.0 * tokens / std::min(a.ownTokens, b.ownTokens);
    if (tokens < kFewestTokens || share < kLeastShare) continue;
    sharedTokens(a, b, &members.try_emplace(i, a.submission).first->second);
    sharedTokens(b, a, &members.try_emplace(j, b.submission).first->second);
    closest[i] = std::max(closest[i], {tokens, share});
    std::ranges::replace(leader, std::size_t{leader[j]}, std::size_t{leader[i]});
  }
  std::map<std::size_t, AlikeGroup> groups;
  for (auto& [index, member] : members) {
    AlikeGroup& group = groups.try_emplace(leader[index], &exercise).first->second;
    group.members.push_back(std::move(member));
    if (closest[index].first > group.tokens) std::tie(group.tokens, group.share) = closest[index];
  }
  for (auto& [first, group] : groups) all.push_back(std::move(group));
}

}  // namespace

std::vector<AlikeGroup> findAlike(const std::vector<Exercise>& course,
                                  const std::vector<const Exercise*>& graded,
                                  const std::vector<Submission>& submissions) {
  std::vector<AlikeGroup> groups;
  if (submissions.size() < 2) return groups;
  const Hashes known = phrasesOfTheCourse(course);
  for (const Exercise* exercise : graded)
    addGroups(*exercise, attemptsAt(*exercise, submissions, known), groups);
  std::ranges::stable_sort(groups, std::greater(), &AlikeGroup::tokens);
  return groups;
}

}  // namespace hiplab
