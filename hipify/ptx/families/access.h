#pragma once

#include "hipify/ptx/form.h"

// What loads, stores and atomics have in common.
namespace hipify::ptx {

inline bool isShared(const Match& match) { return match.has("shared") || match.has("shared::cta"); }

/// The operands, of which there must be `count` besides a cache policy. That is only a hint.
inline const std::vector<Operand>& accessOperands(const Match& match, std::size_t count) {
  return match.operands(match.has("L2::cache_hint") ? count + 1 : count);
}

/// Adds the fence that an access needs if it has `order`, which is "acquire" or "release".
/// Slot 1 of its form is the scope.
inline void fenceFor(Emitter& out, const Match& match, std::string_view order) {
  if (match.has(order) || match.has("acq_rel")) out.statement(match.fill("@1"));
}

}  // namespace hipify::ptx
