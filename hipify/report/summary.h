#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "hipify/report/causes.h"

// The short account of a run with which the terminal ends and the page begins.
namespace hipify {

/// What the translated files need of ROCm.
class Needs {
 public:
  void add(std::span<const Reference> references);
  /// Sentences that name the libraries, and the name that needs the newest release.
  [[nodiscard]] std::vector<std::string> sentences() const;

 private:
  std::set<std::string_view> libraries_;
  Reference newest_;
};

struct Summary {
  std::vector<Cause> causes;
  std::vector<std::string> failures;
  std::vector<std::string> needs;
  std::uint64_t warnings = 0;  ///< With those beyond `kMaxFindings`, which have no site.

  /// Such as "Left to do by hand: 187 places with 3 causes, in 11 files. Effort: days."
  [[nodiscard]] std::string headline() const;
};

/// "path:line" in the translation if that was written, and else in the source.
std::string placeToEdit(const LocatedFinding& site);

/// With the first few causes. No line of it reads as a diagnostic.
std::string formatSummary(const Summary& summary);

}  // namespace hipify
