#pragma once

#include <string>

#include "hipify/dialect/evidence.h"
#include "hipify/dialect/includers.h"
#include "hipify/source/unit.h"

namespace hipify {

/// Whether a file is to be translated, and why.
struct Dialect {
  enum class Kind { none, cuda, hip };
  /// A kernel alone reads the same in both dialects, so the files around it may have to decide.
  enum class Basis { ownText, includers, headers, nothing };

  Kind kind = Kind::none;
  Basis basis = Basis::ownText;
  std::string witness;  ///< The includer or header that makes it HIP.
  Evidence evidence;

  /// CUDA with some HIP in it: half ported, or with branches for AMD GPUs.
  [[nodiscard]] bool isMixed() const { return kind == Kind::cuda && evidence.isHip; }
  /// Whether token `i` is in a branch that the translation must not touch or judge.
  [[nodiscard]] bool excludes(Index i) const {
    return isInside(evidence.nvidiaOnly, i) ||
           (kind == Kind::cuda && isInside(evidence.hipOnly, i));
  }
};

Dialect dialectOf(const Unit& unit, Includers& includers);

}  // namespace hipify
