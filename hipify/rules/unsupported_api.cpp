#include "hipify/translate/includes.h"
#include "hipify/translate/names.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

// The body stays, and is still reached from the labels above it.
bool isLabelOfStatus(const Tokens& tokens, Index i) {
  const bool isStatus = contains(tokens[i], "Error") || contains(tokens[i], "ERROR") ||
                        contains(tokens[i], "STATUS") || tokens[i].starts_with("CUFFT_");
  return isStatus && tokens[i - 1] == "case" && tokens.is(i + 1, tok::colon);
}

void checkHeaders(const File& file, Findings& found) {
  for (const Include& include : file.source.includes()) {
    const Mapping* row = cudaHeader(file, include);
    if (!row || targetOf(*row, file.options).name) continue;
    found.reject(
        {Range::of(include.pathToken()), concat("ROCm has no counterpart of ", quote(include.path)),
         row->advice ? row->advice : "translate without -roc"},
        {.references = {{row->cuda, "", "include", row->library, 1}}});
  }
}

void checkName(const File& file, Index i, const Mapping& mapping, Findings& found) {
  const Tokens& tokens = file.tokens;
  const bool isIntrinsic = std::string_view(mapping.kind) == "device_function";
  // A newer ROCm than 6.4 may have an intrinsic that HIP code uses.
  if (tokens.is(i - 1, tok::period, tok::arrow) || file.isUsersName(i) ||
      (isIntrinsic && (!tokens.is(i + 1, tok::l_paren) || file.dialect.evidence.isNativeHip())) ||
      file.unit.declares(tokens[i]))
    return;
  const bool isRuntimes = mapping.library == Library::runtime || mapping.library == Library::driver;
  found.edit({.references = {{mapping.cuda, "", mapping.kind, mapping.library, 1}},
              .usesRuntimeAt = isRuntimes && !tokens.inDirective(i) ? i : kNoToken});
  if (mapping.hip.name) {
    return found.reject({Range::of(i),
                         concat(quote(tokens[i]), " has no counterpart in the roc libraries"),
                         concat("translate without -roc, to get ", quote(mapping.hip.name))});
  }
  Hazard hazard{Range::of(i), concat(quote(tokens[i]), " is not supported by ROCm 6.4"),
                mapping.advice};
  if (const std::string guess = withHipPrefix(tokens[i]);
      file.options.experimental && file.isCuda() && !guess.empty()) {
    found.warn({hazard.where, concat(hazard.message, "; guessed ", quote(guess)),
                "check that your ROCm declares it"},
               {{file.replacing(Range::of(i), guess)}});
  } else if (isLabelOfStatus(tokens, i)) {
    found.repair(std::move(hazard),
                 {{file.replacing({i - 1, i + 2}, concat("/* case ", tokens[i], ": */"))}},
                 "ROCm never returns it, so the label is removed");
  } else {
    found.reject(std::move(hazard));
  }
}

Findings check(const File& file, Sites sites) {
  Findings found;
  checkHeaders(file, found);
  for (const Index i : sites) {
    const Mapping* mapping = findMapping(file.tokens[i]);
    if (mapping && !targetOf(*mapping, file.options).name) checkName(file, i, *mapping, found);
  }
  return found;
}

}  // namespace

extern const Rule kUnsupportedApi{
    "unsupported-api", "a CUDA name that ROCm lacks", "<lacking> <file>", check, {}, true};

}  // namespace hipify::rules
