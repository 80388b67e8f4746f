#pragma once

#include <span>
#include <vector>

#include "hipify/translate/rule.h"

namespace hipify {

/// A token that is in the mapping tables.
struct MappedName {
  Index token;
  const Mapping* mapping;
};

struct Scan {
  std::vector<MappedName> names;
  std::vector<std::vector<Index>> sites;  ///< For each rule of `allRules()`.
};

/// One pass over the tokens. It passes over the branches that the dialect excludes.
Scan scan(const File& file);

}  // namespace hipify
