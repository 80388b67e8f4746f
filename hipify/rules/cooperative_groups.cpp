#include <set>

#include "hipify/translate/includes.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

constexpr std::string_view kAlgorithms = "hipify_group_algorithms";
constexpr std::string_view kCopies = "hipify_group_copies";

// The names under which the unit knows the namespace; an empty one after `using namespace`.
std::set<std::string_view> namespaceNames(const Unit& unit) {
  std::set<std::string_view> names;
  if (!unit.mentions({"cooperative_groups", "hipify_groups"})) return names;
  for (const std::string_view spelling : {"cooperative_groups", "hipify_groups"}) {
    names.insert(spelling);
    for (const Source* source : unit.sources()) {
      const Tokens& tokens = source->tokens();
      for (const Index i : source->placesOf(spelling)) {
        const Index start = tokens.is(i - 1, tok::coloncolon) ? i - 1 : i;
        if (tokens.is(i + 1, tok::semi))
          names.insert(tokens.is(start - 1, tok::equal) ? tokens[start - 2] : "");
      }
    }
  }
  return names;
}

// Another file may use what these headers bring, through an alias that it does not show us.
void supplyForHeaders(const File& file, Findings& found) {
  for (const Include& include : file.source.includes()) {
    if (include.path.starts_with("cooperative_groups/") && cudaHeader(file, include))
      found.edit({.supplied = {include.path.ends_with("async.h") ? kCopies : kAlgorithms}});
  }
}

void checkMember(const File& file, Range name, Findings& found) {
  const std::string_view word = file.tokens[name.end - 1];
  if (contains(word, "cluster")) {
    found.reject({name, concat("AMD GPUs have no thread block clusters, and so no ", word),
                  "exchange data between blocks through global memory"});
  } else if (word == "tiled_partition") {
    const Range size{name.end + 1, file.tokens.templateClose(name.end)};
    if (file.tokens.is(name.end, tok::less) && size.end != kNoToken &&
        file.unit.valueOf(size).value_or(0) > 32)
      found.note(name,
                 "a tile of several warps is supplied; it polls shared memory, which is slower "
                 "than a barrier of the whole block");
  } else if (word == "labeled_partition") {
    found.note(name, "labeled_partition is supplied; it compares the labels with 32 shuffles");
  } else if (isOneOf(word, {"memcpy_async", "wait", "wait_prior"})) {
    found.edit({.supplied = {kCopies}});
    if (word == "memcpy_async")
      found.note(name, "memcpy_async is supplied as a plain copy, which overlaps no later work");
  } else {
    found.edit({.supplied = {kAlgorithms}});
    if (word == "reduce" || word.ends_with("_scan"))
      found.note(name, concat(word,
                              " is supplied with shuffles; hipCUB's warp classes have faster "
                              "instructions for it"));
  }
}

Findings check(const File& file, Sites sites) {
  Findings found;
  supplyForHeaders(file, found);
  const Tokens& tokens = file.tokens;
  std::optional<std::set<std::string_view>> names;
  for (const Index i : sites) {
    const std::string_view word = tokens[i];
    // The file's own site is its first token, which may be anything.
    if ((i == 0 && word != "cooperative_groups") || file.isUsersName(i) ||
        tokens.is(i - 1, tok::period, tok::arrow))
      continue;
    if (word == "cooperative_groups") {
      const bool isNamespace = tokens.is(i + 1, tok::coloncolon) || tokens[i - 1] == "namespace" ||
                               tokens[i - 3] == "namespace" || tokens[i - 4] == "namespace" ||
                               tokens.inDirective(i);
      if (isNamespace)
        found.edit(
            {.edits = {file.replacing(Range::of(i), "hipify_groups")},
             .supplied = {"hipify_groups"},
             .references = {{"cooperative_groups", "hipify_groups", "type", Library::device, 1}}});
      continue;
    }
    const bool isQualified = tokens.is(i - 1, tok::coloncolon);
    if (isQualified ? tokens[i - 2] == "std" : !tokens.is(i + 1, tok::l_paren, tok::less)) continue;
    if (!names) names = namespaceNames(file.unit);
    // A group as an argument finds these functions with no qualifier.
    if (isQualified ? names->contains(tokens[i - 2]) : !names->empty() && !file.unit.declares(word))
      checkMember(file, {isQualified ? i - 2 : i, i + 1}, found);
  }
  return found;
}

}  // namespace

extern const Rule kCooperativeGroups{
    "cooperative-groups", "HIP's cooperative groups lack much of CUDA's",
    "<file> cooperative_groups reduce inclusive_scan exclusive_scan plus less greater bit_and "
    "bit_or "
    "bit_xor reduce_update_async reduce_store_async inclusive_scan_update exclusive_scan_update "
    "invoke_one invoke_one_broadcast memcpy_async wait wait_prior tiled_partition "
    "labeled_partition "
    "this_cluster cluster_group",
    check};

}  // namespace hipify::rules
