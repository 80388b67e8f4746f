#pragma once

#include <unordered_set>
#include <vector>

#include "hipify/translate/rule.h"

namespace hipify {

/// Larger sources are not parsed, and their sites get warnings.
inline constexpr std::size_t kMaxParsedBytes = 4'000'000;

/// A token that a rule wants Clang to look at.
struct OpenSite {
  const Rule* rule;
  Index token;
};

struct Answers {
  std::vector<Proposal> proposals;
  std::unordered_set<Index> usersNames;
};

/// Parses the file if there is anything to ask, and again with other `#if` branches while sites lie
/// in those. A site that no parse can judge gets a warning. `contested` are the uses of names that
/// both CUDA and the program declare.
Answers inquire(const File& file, std::vector<OpenSite> open, std::vector<Index> contested);

}  // namespace hipify
