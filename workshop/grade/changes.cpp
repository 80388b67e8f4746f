#include "workshop/grade/changes.h"

#include <algorithm>

#include "workshop/support/documents.h"

namespace hiplab {
namespace {

constexpr std::size_t kContext = 3;
/// Beyond so many pairs of lines, a file is shown as replaced.
constexpr std::size_t kMostPairs = 4'000'000;

std::vector<std::size_t> keysOf(Strings lines) {
  std::vector<std::size_t> keys;
  for (std::string& line : lines) {
    std::erase_if(line, [](char c) { return c == ' ' || c == '\t'; });
    keys.push_back(std::hash<std::string>()(line));
  }
  return keys;
}

/// Every line of both, by a longest common subsequence.
std::vector<ChangedLine> aligned(const Strings& before, const Strings& after) {
  const std::vector<std::size_t> old = keysOf(before);
  const std::vector<std::size_t> now = keysOf(after);
  const bool isSmall = old.size() * now.size() <= kMostPairs;
  const std::size_t width = now.size() + 1;
  std::vector<std::uint16_t> table(isSmall ? (old.size() + 1) * width : 0);
  const auto common = [&](std::size_t i, std::size_t j) { return table[i * width + j]; };
  for (std::size_t i = isSmall ? old.size() : 0; i-- > 0;) {
    for (std::size_t j = now.size(); j-- > 0;) {
      table[i * width + j] = old[i] == now[j] ? common(i + 1, j + 1) + 1
                                              : std::max(common(i + 1, j), common(i, j + 1));
    }
  }
  std::vector<ChangedLine> all;
  for (std::size_t i = 0, j = 0; i < old.size() || j < now.size();) {
    const bool hasBoth = i < old.size() && j < now.size();
    if (hasBoth && old[i] == now[j]) {
      all.push_back({' ', j + 1, after[j]});
      ++i, ++j;
    } else if (hasBoth ? !isSmall || common(i + 1, j) >= common(i, j + 1) : i < old.size()) {
      all.push_back({'-', 0, before[i++]});
    } else {
      all.push_back({'+', j + 1, after[j]});
      ++j;
    }
  }
  return all;
}

}  // namespace

std::vector<ChangedLine> changesBetween(std::string_view before, std::string_view after) {
  std::vector<ChangedLine> all = aligned(lines(toPlainText(before)), lines(toPlainText(after)));
  std::vector<ChangedLine> shown;
  std::size_t next = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].mark == ' ' || trim(all[i].text).empty()) continue;
    const std::size_t first = std::max(next, i - std::min(i, kContext));
    if (first > next && !shown.empty()) shown.push_back({'@', 0, ""});
    next = std::min(i + kContext + 1, all.size());
    shown.insert(shown.end(), all.begin() + first, all.begin() + next);
  }
  return shown;
}

std::vector<ChangedLine> changesTo(const Starters& starters, const std::string& file,
                                   std::string_view contents) {
  std::vector<std::vector<ChangedLine>> candidates;
  for (const std::string& starter : starters.versionsOf(file))
    candidates.push_back(changesBetween(starter, contents));
  if (candidates.empty()) return changesBetween("", contents);
  return *std::ranges::min_element(candidates, {}, [](const auto& changes) {
    return changes.size() - std::ranges::count(changes, ' ', &ChangedLine::mark);
  });
}

}  // namespace hiplab
