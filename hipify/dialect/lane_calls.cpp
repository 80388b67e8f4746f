#include "hipify/dialect/lane_calls.h"

#include "hipify/source/outline.h"
#include "hipify/source/words.h"

namespace hipify {

bool isLaneFunction(std::string_view name) {
  return name.starts_with("__") && isListed(name, " " HIPIFY_LANE_FUNCTIONS " ");
}

std::optional<LaneCall> laneCallAt(const Tokens& tokens, Index name) {
  if (!tokens.is(name + 1, tok::l_paren) || !isLaneFunction(tokens[name]) ||
      isDeclaration(tokens, name)) {
    return std::nullopt;
  }
  auto arguments = tokens.arguments(name + 1);
  if (!arguments || std::ranges::any_of(*arguments, &Range::empty)) return std::nullopt;
  LaneCall call{name, tokens[name].starts_with("__shfl"), {}, std::move(*arguments)};
  if (tokens[name].ends_with("_sync")) {
    if (call.arguments.size() < 2) return std::nullopt;
    call.mask = call.arguments[0];
    call.arguments.erase(call.arguments.begin());
  }
  if (call.isShuffle && call.arguments.size() != 2 && call.arguments.size() != 3)
    return std::nullopt;
  return call;
}

}  // namespace hipify
