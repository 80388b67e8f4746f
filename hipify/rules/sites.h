#pragma once

#include <vector>

#include "hipify/translate/rule.h"

// Ways to pick the sites that a rule asks Clang about.
namespace hipify::rules {

template <typename Keep>
std::vector<Index> sitesWhere(Sites sites, const Keep& keep) {
  std::vector<Index> kept;
  std::ranges::copy_if(sites, std::back_inserter(kept), keep);
  return kept;
}

/// For a rule that judges a whole parse at once: one site for each `#if` branch, outside macros.
std::vector<Index> firstOfEachBranch(const File& file, Sites sites);

/// For a site at which only code that does not compile, or a note, could be missed.
inline std::optional<Findings> nothingToWarnOf(const File& /*file*/, Index /*site*/) {
  return Findings();
}

}  // namespace hipify::rules
