#include "workshop/compare/pairing.h"

#include <algorithm>
#include <set>

namespace hiplab::compare {
namespace {

bool recordsGraphsWhole(const Record& record) {
  return std::ranges::count(record.kernels, record::Step::Graph, &Kernel::step) != 0;
}

struct Named {
  Index launch;
  std::string_view name;
};

std::vector<Named> namedLaunches(const Record& record, const Record& other) {
  const bool leavesOutNodes = recordsGraphsWhole(other);
  std::vector<Named> launches;
  for (Index i = 0; i < record.launches.size(); ++i) {
    if (record.launches[i].isInGraph && leavesOutNodes) continue;
    std::string_view name = record.nameOf(i);
    if (record.kernels[record.launches[i].kernel].step == record::Step::LibraryCall)
      name.remove_prefix(name.starts_with("hip") ? 3 : name.starts_with("cu") ? 2 : 0);
    launches.push_back({i, name});
  }
  return launches;
}

void keepShared(std::vector<Named>& launches, const std::vector<Named>& others) {
  std::set<std::string_view> names;
  for (const Named& other : others) names.insert(other.name);
  std::erase_if(launches, [&](const Named& launch) { return !names.contains(launch.name); });
}

void pairLaunches(const Record& original, const Record& other, Pairing& pairing) {
  std::vector<Named> first = namedLaunches(original, other);
  std::vector<Named> second = namedLaunches(other, original);
  keepShared(first, second);
  keepShared(second, first);
  Index i = 0;
  for (; i < first.size() && i < second.size() && first[i].name == second[i].name; ++i)
    pairing.launches.emplace_back(first[i].launch, second[i].launch);
  if (i < first.size()) pairing.originalGoesOn = first[i].launch;
  if (i < second.size()) pairing.otherGoesOn = second[i].launch;
}

void join(Pairing& pairing, Index first, Index second, bool isArgument) {
  if (pairing.ofOriginal[first] || pairing.ofOther[second]) return;
  pairing.ofOriginal[first] = {second, isArgument};
  pairing.ofOther[second] = {first, isArgument};
}

void pairArguments(const Launch& first, const Launch& second, Pairing& pairing) {
  if (first.arguments.size() != second.arguments.size()) return;
  for (const PointerArgument& a : first.pointers) {
    for (const PointerArgument& b : second.pointers) {
      if (a.parameter == b.parameter && a.offset == b.offset)
        join(pairing, a.target.allocation, b.target.allocation, true);
    }
  }
  if (first.operands.size() != second.operands.size()) return;
  for (Index i = 0; i < first.operands.size(); ++i)
    join(pairing, first.operands[i].target.allocation, second.operands[i].target.allocation, true);
}

// Those of one name and size pair in the order of their making, if both sides have as many.
void pairBySize(const Record& original, const Record& other, bool onlyRead, Pairing& pairing) {
  std::map<std::pair<std::string_view, Size>, std::array<std::vector<Index>, 2>> alike;
  const auto collect = [&](const Record& record, const auto& partners, int side) {
    for (Index i = 0; i < partners.size(); ++i) {
      const Allocation& allocation = record.allocations[i];
      if (partners[i] || allocation.memory == record::Memory::Pinned) continue;
      if (allocation.isReadByHost || !onlyRead)
        alike[{allocation.variable, allocation.bytes()}][side].push_back(i);
    }
  };
  collect(original, pairing.ofOriginal, 0);
  collect(other, pairing.ofOther, 1);
  for (const auto& [key, sides] : alike) {
    for (Index i = 0; sides[0].size() == sides[1].size() && i < sides[0].size(); ++i)
      join(pairing, sides[0][i], sides[1][i], false);
  }
}

}  // namespace

Pairing pairUp(const Record& original, const Record& other) {
  Pairing pairing;
  pairing.ofOriginal.resize(original.allocations.size());
  pairing.ofOther.resize(other.allocations.size());
  pairLaunches(original, other, pairing);
  for (const auto& [first, second] : pairing.launches)
    pairArguments(original.launches[first], other.launches[second], pairing);
  pairBySize(original, other, false, pairing);
  pairBySize(original, other, true, pairing);
  return pairing;
}

}  // namespace hiplab::compare
