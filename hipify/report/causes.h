#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hipify/report/located.h"

namespace hipify {

/// In the order in which to see to them.
enum class Impact { stopsBuild, affectsBuild, mayChangeResults, costsSpeed };

/// The warnings that one piece of work settles: those of one rule that have the same remedy.
struct Cause {
  std::vector<const LocatedFinding*> sites;  ///< At least one.
  Impact impact = Impact::costsSpeed;
  Effort effort = Effort::minutes;
  bool isFixable = true;  ///< `--fix` edits every site.

  [[nodiscard]] const Finding& first() const { return sites.front()->finding; }
  /// The first site's message, and how many others differ from it.
  [[nodiscard]] std::string title() const;
  /// Such as "Stops the build. Effort: hours. Use AMD SMI."
  [[nodiscard]] std::string rating() const;
};

/// Findings with the same key have the same cause.
std::string causeKey(const Finding& finding);

/// The causes of the warnings and errors, or else of the notes, with the most urgent first. They
/// point into `findings`.
std::vector<Cause> causesOf(const std::vector<LocatedFinding>& findings, bool ofNotes = false);

/// For all of them together.
Effort totalEffort(const std::vector<Cause>& causes);
std::string_view effortName(Effort effort);

}  // namespace hipify
