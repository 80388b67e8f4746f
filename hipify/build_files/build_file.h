#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hipify/source/words.h"
#include "hipify/translate/options.h"
#include "hipify/translate/result.h"

namespace hipify {

Translation translateMakefile(std::string_view text, const Options& options);
Translation translateCMake(std::string_view text, const Options& options);

/// A build file's translation under way. Every word is a view into its text.
class BuildFile {
 public:
  BuildFile(std::string_view source, const Options& settings) : text(source), options(settings) {}

  const std::string_view text;
  const Options& options;

  void replace(std::string_view word, std::string replacement);
  /// Replaces all from the start of `first` to the end of `last`.
  void replace(std::string_view first, std::string_view last, std::string replacement);
  /// Inserts whole lines above the line of `word`, indented alike.
  void insertAbove(std::string_view word, const std::vector<std::string>& lines);
  void warn(std::string_view word, std::string message, std::string help);
  /// Whether its author has already made it choose between the vendors.
  [[nodiscard]] bool isPorted() const;
  /// Translates nvcc's name, flags and libraries among the words of one command.
  void translateFlags(const std::vector<std::string_view>& words, bool compiles);
  [[nodiscard]] std::string targets(std::string_view separator) const;
  Translation finish();

 private:
  [[nodiscard]] std::uint32_t offsetOf(std::string_view word) const {
    return word.data() - text.data();
  }
  void translatePath(std::string_view word);

  Translation result_;
};

}  // namespace hipify
