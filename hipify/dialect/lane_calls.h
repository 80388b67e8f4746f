#pragma once

#include <optional>
#include <vector>

#include "hipify/source/evaluate.h"

namespace hipify {

/// Every function that works across lanes, as a rule's triggers.
#define HIPIFY_LANE_FUNCTIONS                                                                    \
  "__shfl_sync __shfl_up_sync __shfl_down_sync __shfl_xor_sync __shfl __shfl_up __shfl_down "    \
  "__shfl_xor __ballot_sync __any_sync __all_sync __uni_sync __ballot __any __all __activemask " \
  "__match_any_sync __match_all_sync __reduce_add_sync __reduce_min_sync __reduce_max_sync "     \
  "__reduce_and_sync __reduce_or_sync __reduce_xor_sync"

bool isLaneFunction(std::string_view name);

/// A call of one of them.
struct LaneCall {
  Index name;
  bool isShuffle = false;
  Range mask;                    ///< Empty in the forms of HIP and of old CUDA.
  std::vector<Range> arguments;  ///< Those after the mask.

  /// A shuffle with a width means the same on every GPU.
  [[nodiscard]] bool hasWidth() const { return isShuffle && arguments.size() == 3; }
};

std::optional<LaneCall> laneCallAt(const Tokens& tokens, Index name);

/// Whether `value`, as a mask, names all of a warp's lanes.
inline bool isFullMask(Value value) {
  return value && static_cast<std::uint32_t>(*value) == 0xffffffff;
}

}  // namespace hipify
