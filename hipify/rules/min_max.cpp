#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

// The first call that may reach the global `min` or `max`.
Index firstCall(const Source& source) {
  const Tokens& tokens = source.tokens();
  Index first = kNoToken;
  for (const std::string_view name : {"min", "max"}) {
    for (const Index i : source.placesOf(name)) {
      if (i < first && tokens.is(i + 1, tok::l_paren) && !isMember(tokens, i) &&
          !isDeclaration(tokens, i) && !tokens.is(i + 2, tok::r_paren))
        first = i;
    }
  }
  return first;
}

// A header without GPU code stays as it is, so the source that includes it brings the overloads.
Findings check(const File& file, Sites /*sites*/) {
  Findings found;
  const Fix fix{.supplied = {"hipify_min_max"}};
  const Index call = firstCall(file.source);
  if (call != kNoToken && !file.dialect.excludes(call)) {
    found.repair({Range::of(call),
                  "HIP's min and max take only int on the host, and mix signs through double",
                  "give both arguments one type, and use std::min and std::max on the host"},
                 fix, "CUDA's overloads are supplied");
  } else if (file.options.repair && isCudaPath(file.source.path()) &&
             file.unit.anyHeader({"calls min or max", [](const Source& header) {
                                    return firstCall(header) != kNoToken;
                                  }})) {
    found.edit(fix);
  }
  return found;
}

}  // namespace

extern const Rule kMinMax{"min-max", "HIP's min and max lack most of CUDA's overloads",
                          kFileTrigger, check};

}  // namespace hipify::rules
