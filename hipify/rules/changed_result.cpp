#include <set>

#include "hipify/translate/names.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

void checkMembers(const File& file, const Mapping& owner, Findings& found) {
  const Tokens& tokens = file.tokens;
  for (Index i = 0; i < tokens.size(); ++i) {
    if (tokens.isName(i) && tokens.is(i - 1, tok::period, tok::arrow) &&
        !file.dialect.excludes(i) && isListed(tokens[i], owner.treatment->members)) {
      found.warn({Range::of(i),
                  concat("the member ", quote(tokens[i]), " of ", owner.cuda, " ",
                         owner.treatment->reason),
                  owner.treatment->argument});
    }
  }
}

void checkName(const File& file, Index i, const Mapping& mapping, Findings& found) {
  const Treatment& treatment = *mapping.treatment;
  Hazard hazard{Range::of(i), concat(quote(mapping.cuda), " ", treatment.reason),
                treatment.argument};
  if (treatment.action == Treatment::Action::warn) return found.warn(std::move(hazard));
  if (treatment.action == Treatment::Action::host) {
    const std::optional<Function> function = file.source.functionAt(i);
    if (function && !function->onDevice && !file.tokens.inDirective(i))
      found.warn(std::move(hazard));
    return;
  }
  if (treatment.action == Treatment::Action::replace) {
    // Like every other supplied function, it comes with the rename.
    return found.note(hazard.where, concat(hazard.message, "; an exact version is supplied"));
  }
  const Index start = file.tokens.is(i - 1, tok::coloncolon) ? i - 1 : i;
  const Index close = file.tokens.partner(i + 1);
  const bool isCast = file.tokens[start - 2] == treatment.argument &&
                      file.tokens.is(start - 1, tok::l_paren) &&
                      file.tokens.is(close + 1, tok::r_paren);
  if (!file.callAt(i) || isCast) return;
  hazard.help = concat("cast its result to ", treatment.argument);
  found.repair(std::move(hazard),
               {.edits = file.wrapping({start, close + 1}, concat(treatment.argument, "("), ")"),
                .usesRuntimeAt = i},
               concat("it is cast to ", treatment.argument));
}

Findings check(const File& file, Sites sites) {
  Findings found;
  std::set<const Mapping*> owners;
  for (const Index i : sites) {
    const Mapping& mapping = *findMapping(file.tokens[i]);
    if (!isCudasName(file, i, mapping) || !targetOf(mapping, file.options).name) continue;
    for (const Mapping* row = &mapping; row; row = row->variant) {
      if (!row->treatment || !mayConcern(row->treatment->releases, file.options)) continue;
      if (row->treatment->action != Treatment::Action::member) {
        checkName(file, i, *row, found);
      } else if (owners.insert(row).second) {
        checkMembers(file, *row, found);
      }
    }
  }
  return found;
}

}  // namespace

extern const Rule kChangedResult{"changed-result",
                                 "a function or constant means something else in ROCm",
                                 kTreatedTrigger, check};

}  // namespace hipify::rules
