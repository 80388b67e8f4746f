// Which launches and allocations of two records stand for each other.
#pragma once

#include "workshop/compare/record/record.h"

namespace hiplab::compare {

struct Partner {
  Index allocation;
  bool isArgument;  ///< Whether a kernel gets the two in the same place. Otherwise, only sizes
                    ///< agree.
};

struct Pairing {
  /// The launches of kernels that both programs have, in order, as far as the two orders agree.
  /// What lies between them, such as a library's own kernels, may differ.
  std::vector<std::pair<Index, Index>> launches;
  /// Each side's next such launch after those, where the orders part.
  std::optional<Index> originalGoesOn, otherGoesOn;
  /// For each of the original's allocations, and for each of the other's.
  std::vector<std::optional<Partner>> ofOriginal, ofOther;

  [[nodiscard]] bool parts() const { return originalGoesOn || otherGoesOn; }
};

Pairing pairUp(const Record& original, const Record& other);

}  // namespace hiplab::compare
