#include "hipify/rules/sites.h"

#include <set>

namespace hipify::rules {

std::vector<Index> firstOfEachBranch(const File& file, Sites sites) {
  std::set<Index> branches;
  std::vector<Index> first = sitesWhere(sites, [&](Index i) {
    const std::optional<Branch> branch = file.source.branchAt(i);
    return !file.tokens.inDirective(i) &&
           branches.insert(branch ? branch->directive().begin : kNoToken).second;
  });
  if (first.empty() && !sites.empty()) first.push_back(sites.front());
  return first;
}

}  // namespace hipify::rules
