#include "hipify/translate/scan.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include "hipify/supplied/supplied.h"
#include "hipify/translate/names.h"

namespace hipify {
namespace {

// Which rules each name sets off.
class Triggers {
 public:
  Triggers() {
    for (std::size_t rule = 0; rule < allRules().size(); ++rule) {
      for (const std::string_view name : llvm::split(allRules()[rule]->triggers, ' ')) {
        filter_.add(name);
        rules_[name].push_back(rule);
      }
    }
  }

  // False for most names that neither set off a rule nor have a mapping.
  [[nodiscard]] bool mayMatter(std::string_view name) const { return filter_.mayHave(name); }

  // False if no rule has this trigger.
  bool fire(std::string_view trigger, Index i, Scan& scan) const {
    const auto found = rules_.find(trigger);
    if (found == rules_.end()) return false;
    for (const std::size_t rule : found->second) {
      std::vector<Index>& sites = scan.sites[rule];
      if (sites.empty() || sites.back() != i) sites.push_back(i);
    }
    return true;
  }

 private:
  NameFilter filter_ = mappedNames();
  llvm::StringMap<llvm::SmallVector<std::size_t, 4>> rules_;
};

// The last token to pass over: of a directive whose words are prose, or of a function that an
// earlier run supplied. Else `hash`.
Index endOfText(const Source& source, Index hash) {
  const Tokens& tokens = source.tokens();
  const std::string_view word = tokens[hash + 1];
  if (word == "error" || word == "warning") return tokens.directiveAt(hash).end - 1;
  const std::optional<Branch> branch =
      word == "define" && isSupplyGuard(tokens[hash + 2]) ? source.branchAt(hash) : std::nullopt;
  return branch ? std::max(branch->conditional->end, hash) : hash;
}

void scanName(const File& file, const Triggers& triggers, Index i, Scan& scan) {
  const bool hasOwnRule = triggers.fire(file.tokens[i], i, scan);
  const Mapping* mapping = findMapping(file.tokens[i]);
  if (!mapping || file.tokens.is(i - 1, tok::hashhash) || file.tokens.is(i + 1, tok::hashhash))
    return;
  scan.names.push_back({i, mapping});
  if (mapping->treatment || mapping->variant) triggers.fire(kTreatedTrigger, i, scan);
  if (mapping->isRenumbered) triggers.fire(kRenumberedTrigger, i, scan);
  // HIP code may hold a CUDA name that an earlier run, for another release, has left.
  if (!targetOf(*mapping, file.options).name || (!file.isCuda() && !mapping->hip.name)) {
    // A rule that takes over a name does so only where no release has it.
    if (!hasOwnRule || targetInOtherRelease(*mapping, file.options))
      triggers.fire(kLackingTrigger, i, scan);
    return;
  }
  if (hasOtherArguments(file, i, *mapping)) triggers.fire(kMisfitTrigger, i, scan);
  if (isUnsettled(*mapping, file.options)) triggers.fire(kUnsettledTrigger, i, scan);
}

}  // namespace

Scan scan(const File& file) {
  static const Triggers triggers;
  const Tokens& tokens = file.tokens;
  const bool hasExclusions =
      !file.dialect.evidence.nvidiaOnly.empty() || !file.dialect.evidence.hipOnly.empty();
  Scan scan{{}, std::vector<std::vector<Index>>(allRules().size())};
  triggers.fire(kFileTrigger, 0, scan);
  for (Index i = 0; i < tokens.size(); ++i) {
    if (hasExclusions && file.dialect.excludes(i)) continue;
    switch (tokens.kind(i)) {
      case tok::raw_identifier:
        if (triggers.mayMatter(tokens[i])) scanName(file, triggers, i, scan);
        break;
      case tok::less:
      case tok::lessless:
        if (!tokens.is(i + 1, tok::less, tok::lessless)) break;
        [[fallthrough]];
      case tok::lesslessless:
        triggers.fire(kLaunchTrigger, i, scan);
        break;
      case tok::hashhash:
        triggers.fire(kPasteTrigger, i, scan);
        break;
      case tok::hash:
        if (tokens.startsDirective(i)) i = endOfText(file.source, i);
        break;
      default:
        break;
    }
  }
  return scan;
}

}  // namespace hipify
