#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "hipify/source/source.h"

namespace hipify {

/// A translation carries this comment if it is a header or includes one of the program's. A later
/// run then knows that the files around it were written as CUDA.
inline constexpr std::string_view kTranslationMark = "// Translated from CUDA by hipify-cpp.";

/// What a file's own text says about its dialect.
struct Evidence {
  bool isCuda = false;      ///< It has what only CUDA has, in code that an AMD build compiles.
  bool isHip = false;       ///< It has what only HIP has.
  bool hasGpuCode = false;  ///< It has what both dialects have. Its name does not count.
  bool isMarked = false;
  /// Branches for AMD GPUs alone, and branches that an AMD build never compiles. Both are sorted.
  std::vector<Range> hipOnly;
  std::vector<Range> nvidiaOnly;
  /// The first CUDA name in each other branch of a file that is HIP.
  std::vector<Index> leftovers;

  [[nodiscard]] bool isNativeHip() const { return isHip && !isCuda && !isMarked; }
};

/// `declares` tells whether the program declares a name itself, which is then no evidence.
Evidence evidenceOf(const Source& source, const std::function<bool(std::string_view)>& declares);
/// Without a look at its headers.
Evidence evidenceOf(const Source& source);

/// Whether one of the sorted `ranges` holds token `i`.
bool isInside(const std::vector<Range>& ranges, Index i);

}  // namespace hipify
