#include <map>

#include "hipify/translate/names.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

// Several CUDA codes can share one HIP code, and a switch may name it only once.
Findings check(const File& file, Sites sites) {
  Findings found;
  const Tokens& tokens = file.tokens;
  for (const Index keyword : sites) {
    const Index open = tokens.partner(keyword + 1) + 1;
    if (!tokens.is(open, tok::l_brace) || tokens.partner(open) == kNoToken) continue;
    std::map<std::string_view, std::string_view> firstWith;
    for (Index i = open + 1; i < tokens.partner(open); ++i) {
      if (tokens.is(i, tok::l_brace)) i = tokens.partner(i);
      const Mapping* mapping = tokens[i] == "case" && tokens.is(i + 2, tok::colon)
                                   ? findMapping(tokens[i + 1])
                                   : nullptr;
      const char* hip = mapping ? targetOf(*mapping, file.options).name : nullptr;
      if (!hip) continue;
      const std::string_view first = firstWith.emplace(hip, tokens[i + 1]).first->second;
      if (first == tokens[i + 1]) continue;
      found.warn({Range::of(i + 1),
                  concat(quote(tokens[i + 1]), " and ", quote(first), " both become ", quote(hip),
                         ", so this label is removed"),
                  "check that the first label handles both"},
                 {{file.replacing({i, i + 3}, concat("/* case ", tokens[i + 1], ": */"))}});
    }
  }
  return found;
}

}  // namespace

extern const Rule kDuplicateCase{"duplicate-case", "two CUDA codes in a switch become one HIP code",
                                 "switch", check};

}  // namespace hipify::rules
