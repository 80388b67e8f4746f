#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "hipify/mappings/mapping.h"
#include "hipify/tokens/edits.h"

namespace hipify {

/// A note reports a hazard that was repaired. An error comes from the compiler, under `--verify`.
enum class Severity { note, warning, error };

struct Finding {
  std::string_view rule;
  Severity severity = Severity::warning;
  std::uint32_t offset = 0;  ///< In the CUDA source.
  std::uint32_t length = 0;
  std::string message;
  std::string help;
  bool fixable = false;  ///< `--fix` would edit it.
  bool stopsBuild = false;
  Effort effort = Effort::unrated;
  std::string_view replacement;  ///< The library to use instead, if there is one.
};

/// How often a file uses one CUDA name, and what became of it.
struct Reference {
  std::string_view cuda;
  std::string_view hip;  ///< Empty if it was not converted.
  std::string_view kind;
  Library library = Library::runtime;
  std::uint64_t count = 0;
  Releases releases{};  ///< Those that have `hip`.
};

/// A file may have more findings; the rest are only counted.
inline constexpr std::size_t kMaxFindings = 10'000;

struct Translation {
  std::string text;
  std::vector<Edit> edits;        ///< Normalised.
  std::vector<Finding> findings;  ///< In the order of their places.
  std::vector<Reference> references;
  std::vector<std::string_view> supplied;  ///< The sections of ../supplied that it uses.
  std::uint64_t warnings = 0;
};

/// The place in the input that became `offset` in the output; in new text, where that was put.
std::uint32_t inputOffset(const std::vector<Edit>& edits, std::uint32_t offset);

}  // namespace hipify
