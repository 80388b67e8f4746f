#include <set>

#include "hipify/supplied/supplied.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

// The names under which the unit knows the namespace; an empty one after `using namespace`.
std::set<std::string_view> namespaceNames(const Unit& unit) {
  std::set<std::string_view> names;
  if (!unit.mentions({"cooperative_groups"})) return names;
  names.insert("cooperative_groups");
  for (const Source* source : unit.sources()) {
    const Tokens& tokens = source->tokens();
    for (const Index i : source->placesOf("cooperative_groups")) {
      if (tokens.is(i + 1, tok::semi))
        names.insert(tokens.is(i - 1, tok::equal) ? tokens[i - 2] : "");
    }
  }
  return names;
}

void supply(const File& file, Range name, std::string_view word, Findings& found) {
  const std::string_view supplied = suppliedName(concat("hipify_group_", word));
  found.edit({.edits = {file.replacing(name, std::string(supplied))},
              .supplied = {supplied},
              .references = {{supplied.substr(supplied.size() - word.size()), supplied,
                              "device_function", Library::device, 1}}});
  if (word == "reduce" || word.ends_with("_scan")) {
    found.note(name, concat("ROCm 6.4's cooperative groups have no ", word,
                            "; an equivalent is supplied"));
  }
}

Findings check(const File& file, Sites sites) {
  Findings found;
  const Tokens& tokens = file.tokens;
  std::optional<std::set<std::string_view>> names;
  for (const Index i : sites) {
    const std::string_view word = tokens[i];
    const bool isQualified = tokens.is(i - 1, tok::coloncolon);
    if (!tokens.is(i + 1, tok::l_paren, tok::less) ||
        (isQualified && isOneOf(tokens[i - 2], {"std", "thrust"})))
      continue;
    if (!names) names = namespaceNames(file.unit);
    if (names->empty() || file.isUsersName(i)) continue;
    if (tokens.is(i - 1, tok::period, tok::arrow)) {
      // ROCm 6.4 hides a group's votes behind this macro.
      if (isOneOf(word, {"ballot", "any", "all", "match_any", "match_all"}))
        found.edit({.settings = {"HIP_ENABLE_WARP_SYNC_BUILTINS"}});
      if (word == "num_threads") found.edit({{file.replacing(Range::of(i), "size")}});
      continue;
    }
    if (isQualified ? !names->contains(tokens[i - 2])
                    : !names->contains("") || file.unit.declares(word))
      continue;
    const Range name{isQualified ? i - 2 : i, i + 1};
    if (isOneOf(word, {"binary_partition"})) {
      found.edit({.settings = {"HIP_ENABLE_WARP_SYNC_BUILTINS"}});
    } else if (isOneOf(word, {"memcpy_async", "wait", "wait_prior", "labeled_partition",
                              "this_cluster", "invoke_one", "block_tile_memory"})) {
      found.reject({name, concat("ROCm 6.4's cooperative groups have no ", word),
                    "use plain loads and stores, tiles, and the group's sync()"});
    } else if (!isOneOf(word, {"ballot", "any", "all", "match_any", "match_all", "num_threads"})) {
      supply(file, name, word, found);
    }
  }
  return found;
}

}  // namespace

extern const Rule kCooperativeGroups{"cooperative-groups",
                                     "part of cooperative groups is missing from HIP",
                                     "reduce inclusive_scan exclusive_scan plus less greater "
                                     "bit_and bit_or bit_xor ballot any all match_any match_all "
                                     "num_threads binary_partition memcpy_async wait wait_prior "
                                     "labeled_partition this_cluster invoke_one block_tile_memory",
                                     check};

}  // namespace hipify::rules
