#include "hipify/mappings/releases.h"

#include "hipify/source/words.h"

namespace hipify {
namespace {

#include "hipify/mappings/releases.inc"

// One release of which something is known; version 0 if there is none.
struct Sample {
  RocmVersion version = 0;
  bool has = false;
};

struct Neighbours {
  Sample older;
  Sample newer;
};

// A release of which something is known is both of its own neighbours.
Neighbours neighboursOf(Releases releases, RocmVersion version) {
  Neighbours found;
  for (std::size_t i = 0; i < std::size(kReleases); ++i) {
    if (((releases.with | releases.without) >> i & 1) == 0) continue;
    const Sample sample{kReleases[i], (releases.with >> i & 1) != 0};
    if (sample.version <= version) found.older = sample;
    if (sample.version >= version && found.newer.version == 0) found.newer = sample;
  }
  return found;
}

// The oldest known release that has, or lacks, what the one before it did not.
RocmVersion firstChangeTo(bool has, Releases releases) {
  for (const RocmVersion version : kReleases) {
    const Sample before = neighboursOf(releases, version - 1).older;
    const Sample now = neighboursOf(releases, version).older;
    if (before.version != 0 && before.has != has && now.has == has) return version;
  }
  return 0;
}

}  // namespace

std::span<const RocmVersion> knownReleases() { return kReleases; }

std::string releaseName(RocmVersion version) {
  return concat(std::to_string(version / 100), ".", std::to_string(version % 100));
}

Releases::Presence Releases::in(RocmVersion version) const {
  if (without == 0) return Presence::present;
  const auto [older, newer] = neighboursOf(*this, version);
  if (older.version != 0 && newer.version != 0 && older.has != newer.has)
    return Presence::uncertain;
  return older.has || newer.has ? Presence::present : Presence::absent;
}

RocmVersion Releases::since() const { return without == 0 ? 0 : firstChangeTo(true, *this); }

RocmVersion Releases::droppedIn() const { return without == 0 ? 0 : firstChangeTo(false, *this); }

std::string Releases::changeNear(RocmVersion version) const {
  const bool isDropped = since() == 0 || (droppedIn() != 0 && version >= since());
  const RocmVersion after = isDropped ? droppedIn() : since();
  const RocmVersion before = neighboursOf(*this, after - 1).older.version;
  return concat("ROCm ", releaseName(isDropped ? before : after), " has it and ",
                releaseName(isDropped ? after : before), " does not");
}

}  // namespace hipify
