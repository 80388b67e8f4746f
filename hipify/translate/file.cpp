#include "hipify/translate/file.h"

#include <utility>

#include "hipify/dialect/lane_calls.h"

namespace hipify {
namespace {

bool hasLaneCall(const Source& source, bool withMask) {
  const Tokens& tokens = source.tokens();
  for (Index i = 0; i < tokens.size(); ++i) {
    const std::optional<LaneCall> call = laneCallAt(tokens, i);
    if (call && !call->arguments.empty() && call->mask.empty() != withMask) return true;
  }
  return false;
}

// In a half-ported file, warp functions that all lack a mask were written for the wavefront.
bool wasWrittenFor32Lanes(const Source& source, const Dialect& dialect) {
  return !dialect.isMixed() || hasLaneCall(source, true) || !hasLaneCall(source, false);
}

}  // namespace

bool mayUseHalves(const Unit& unit) {
  return unit.any({"halves", [](const Source& source) {
                     const std::string& text = source.text();
                     if (!contains(text, "16") && !contains(text, "half")) return false;
                     return contains(text, "_fp16.h") || contains(text, "bf16.h") ||
                            contains(text, "__half") || contains(text, "nv_bfloat16") ||
                            contains(text, "2half") || source.mentions("half2") ||
                            (source.mentions("half") && !source.declares("half"));
                   }});
}

bool mayUseBfloat16(const Unit& unit) {
  return unit.any({"bfloat16", [](const Source& source) {
                     return contains(source.text(), "bf16.h") ||
                            contains(source.text(), "_bfloat16");
                   }});
}

File::File(const Source& input, const Options& settings, Headers& headers, Includers& includers)
    : source(input),
      tokens(input.tokens()),
      options(settings),
      unit(input, settings.environment, headers),
      dialect(dialectOf(unit, includers)),
      keeps32Lanes_(isCuda() && options.repair && !options.nativeWarpSize &&
                    wasWrittenFor32Lanes(source, dialect)) {}

bool File::isUsersName(Index i) const {
  return (!options.keptNames.empty() && options.keptNames.contains(tokens[i])) ||
         (!usersNames.empty() && usersNames.contains(i));
}

std::optional<std::vector<Range>> File::callAt(Index i) const {
  if (!tokens.is(i + 1, tok::l_paren) || isUsersName(i) || isDeclaration(tokens, i) ||
      isMember(tokens, i)) {
    return std::nullopt;
  }
  return tokens.arguments(i + 1);
}

Edit File::replacing(Range range, std::string text) const {
  return {tokens.offset(range.begin), static_cast<std::uint32_t>(tokens[range].size()),
          std::move(text)};
}

Edit File::before(Index i, std::string text) const {
  return {tokens.offset(i), 0, std::move(text)};
}

Edit File::after(Index i, std::string text) const {
  return {tokens.endOffset(i), 0, std::move(text)};
}

Edit File::between(Index left, Index right, std::string text) const {
  return {tokens.endOffset(left), tokens.offset(right) - tokens.endOffset(left), std::move(text)};
}

Edits File::wrapping(Range range, std::string opening, std::string closing) const {
  return {before(range.begin, std::move(opening)), after(range.end - 1, std::move(closing))};
}

}  // namespace hipify
