#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hipify/source/words.h"
#include "hipify/translate/options.h"
#include "hipify/translate/result.h"

namespace hipify {

/// A build file's translation under way. Every word that it is given is a view into its text.
class BuildFile {
 public:
  BuildFile(std::string realPath, std::string source, const Options& settings);
  BuildFile(const BuildFile&) = delete;
  BuildFile& operator=(const BuildFile&) = delete;

  const std::string path;
  const std::string text;
  const Options& options;

  /// The text without its byte order mark.
  [[nodiscard]] std::string_view body() const;
  /// With a slash at its end.
  [[nodiscard]] std::string_view folder() const;
  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] std::string targets(std::string_view separator) const;

  /// An empty replacement also takes away the space before the word.
  void replace(std::string_view word, std::string_view replacement);
  void insertAfter(std::string_view word, std::string_view addition);
  /// Inserts before `word`, and before all else that is inserted there.
  void insertFirst(std::string_view word, std::string_view addition);
  /// Inserts whole lines above the line of `word`, indented alike.
  void insertAbove(std::string_view word, const std::vector<std::string>& lines);
  /// Removes a statement, and its line if nothing else is on it.
  void removeLine(std::string_view statement);
  /// Whether any edit so far writes `part`.
  [[nodiscard]] bool writes(std::string_view part) const;
  /// A word gets only its first warning.
  void warn(std::string_view word, std::string message, std::string help);
  /// For a file whose author has made it choose between the vendors.
  void warnOfBothVendors(std::string_view cudaWord);
  [[nodiscard]] bool hasChangesOrWarnings() const;
  Translation finish();

 private:
  [[nodiscard]] std::uint32_t offsetOf(std::string_view word) const {
    return word.data() - text.data();
  }

  Translation result_;
  std::set<std::uint32_t> warned_;
};

/// All from the start of `first` to the end of `last`.
inline std::string_view spanOf(std::string_view first, std::string_view last) {
  return {first.begin(), last.end()};
}

inline bool isLineEnd(char c) { return c == '\n' || c == '\r'; }
inline bool isBlank(char c) { return c == ' ' || c == '\t'; }

/// What follows the last slash.
inline std::string_view baseName(std::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace hipify
