// Goes through a record, and keeps the contents and the types of its allocations.
#pragma once

#include <set>

#include "workshop/compare/image.h"

namespace hiplab::compare {

/// The type of the elements from each offset on.
using Layout = std::map<Size, const Type*>;

class Replay {
 public:
  /// Only the `wanted` allocations get an image.
  Replay(const Record& record, std::vector<bool> wanted);

  /// Goes on until this launch has begun (`Entry::Launch`) or has ended (`Entry::Finish`).
  void advanceTo(record::Entry entry, Index launch);
  void advanceToEnd();

  struct State {
    std::unique_ptr<Image> image;  ///< Null before the allocation is made.
    Layout layout;
    bool isReached = false;  ///< Through a pointer in memory, from a kernel's argument.
    bool isFreed = false;
  };

  const Record& record;
  std::vector<State> states;
  AddressMap addresses;
  std::set<Index> touched;  ///< The allocations that were changed or freed. The caller empties it.
  Index launchesBegun = 0;

 private:
  void apply(const Event& event);
  void applyChange(const Event& event);
  [[nodiscard]] const Type* typeAt(int number) const;
  [[nodiscard]] std::vector<std::pair<Location, const Type*>> targetsOf(const Launch& launch) const;
  void setType(Location location, const Type& type);
  void followStoredPointers(std::vector<std::pair<Location, const Type*>> unvisited);

  std::vector<bool> wanted_;
  std::vector<Index> variables_;
  /// On an NVIDIA GPU a variable becomes known when the host names it, perhaps after a launch has
  /// written it.
  std::set<Index> lateVariables_;
  Index next_ = 0;
  std::optional<Index> running_;
  std::optional<Index> firstUnsampled_;  ///< Since memory was last recorded.
};

}  // namespace hiplab::compare
