#pragma once

#include <string>
#include <vector>

#include "hipify/source/lines.h"
#include "hipify/translate/result.h"

namespace hipify {

/// A finding that no longer needs its file's text.
struct LocatedFinding {
  std::string path;
  Position position;  ///< Its column counts characters.
  Finding finding;
  std::string outputPath;  ///< Empty if the translation is not written to a file.
  Position outputPosition;
  std::string outputLine;  ///< Its text, cut if it is long.
};

/// Finds the places of one file's findings, in that file and in its translation.
class Locator {
 public:
  Locator(std::string path, const Lines& before, std::string outputPath, const Lines& after,
          const std::vector<Edit>& edits);

  [[nodiscard]] LocatedFinding locate(const Finding& finding) const;
  /// Where the input's `offset` is in the output; in replaced text, where the new text begins.
  [[nodiscard]] std::uint32_t outputOffset(std::uint32_t offset) const;

 private:
  std::string path_;
  const Lines& before_;
  std::string outputPath_;
  const Lines& after_;
  const std::vector<Edit>& edits_;
  std::vector<std::int64_t> growth_{0};  // By the edits before each, and by all.
};

}  // namespace hipify
