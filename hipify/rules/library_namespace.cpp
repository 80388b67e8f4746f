#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

Fix renaming(const File& file, Range range, std::string_view cuda, std::string_view hip,
             Library library) {
  return {.edits = {file.replacing(range, std::string(hip))},
          .references = {{cuda, hip, "type", library, 1}}};
}

// Other uses of these words, such as `float cub`, are the program's own.
Findings check(const File& file, Sites sites) {
  Findings found;
  const Tokens& tokens = file.tokens;
  for (const Index i : sites) {
    if (file.isUsersName(i)) continue;
    const bool isAliased = tokens.is(i - 1, tok::equal) && tokens[i - 3] == "namespace";
    const bool inThrust =
        tokens.is(i - 1, tok::coloncolon) &&
        (tokens[i - 2] == "thrust" || (tokens[i - 2] == "system" && tokens[i - 4] == "thrust"));
    if (tokens[i] == "cub") {
      if (!isMember(tokens, i) &&
          (tokens.is(i + 1, tok::coloncolon) || tokens[i - 1] == "namespace" || isAliased)) {
        found.edit(renaming(file, Range::of(i), "cub", "hipcub", Library::cub));
      }
    } else if (inThrust && tokens[i] == "cuda") {
      found.edit(renaming(file, Range::of(i), "cuda", "hip", Library::thrust));
    } else if (inThrust && tokens[i] == "cuda_cub") {
      found.edit(renaming(file, Range::of(i), "cuda_cub", "hip_rocprim", Library::thrust));
    } else if (inThrust) {
      found.edit(renaming(file, Range::of(i), "cuda_category", "hip_category", Library::thrust));
    }
  }
  return found;
}

}  // namespace

extern const Rule kLibraryNamespace{"library-namespace",
                                    "CUB and Thrust's back end have other namespaces",
                                    "cub cuda cuda_cub cuda_category", check};

}  // namespace hipify::rules
