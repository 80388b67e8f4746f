#pragma once

#include <cstdint>
#include <vector>

namespace hiplab {

/// A process and its living descendants, as /proc shows them.
struct ProcessTree {
  explicit ProcessTree(int root);

  void kill() const;

  std::vector<int> processes;
  std::uint64_t residentBytes = 0;
  unsigned tasks = 0;
};

}  // namespace hiplab
