#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace hiplab {

inline constexpr std::size_t kPhraseTokens = 12;

/// A source as its overlapping runs of `kPhraseTokens` tokens, in a form that renaming, comments,
/// layout and the wording of strings do not change.
struct Phrases {
  /// The file's name tells how its comments are written.
  Phrases(const std::string& file, std::string_view contents);

  /// Of the phrase that starts at each token.
  std::vector<std::uint64_t> hashes;
  /// Of each token.
  std::vector<std::uint32_t> lines;
};

}  // namespace hiplab
