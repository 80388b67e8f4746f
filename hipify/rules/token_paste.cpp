#include <unordered_map>

#include "hipify/translate/names.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

using Calls = std::unordered_map<std::string_view, std::vector<Index>>;

Calls findCalls(const Tokens& tokens) {
  Calls calls;
  for (Index i = 0; i < tokens.size(); ++i) {
    if (tokens.isName(i) && tokens.is(i + 1, tok::l_paren) && tokens[i - 1] != "define")
      calls[tokens[i]].push_back(i);
  }
  return calls;
}

// The name that the pastes from `first` on give in one call of `macro`.
std::string pastedName(const Tokens& tokens, const Macro& macro, Index first,
                       const std::vector<Range>& arguments) {
  std::string name(tokens[first]);
  for (Index i = first + 2; tokens.is(i - 1, tok::hashhash); i += 2) {
    const std::size_t parameter =
        std::ranges::find(macro.parameters, tokens[i]) - macro.parameters.begin();
    const bool isGiven = parameter < std::min(macro.parameters.size(), arguments.size());
    name += tokens[isGiven ? arguments[parameter].begin : i];
  }
  return name;
}

void checkPaste(const File& file, const Macro& macro, Index first, const std::vector<Index>& calls,
                Findings& found) {
  const Tokens& tokens = file.tokens;
  const std::string prefix = withHipPrefix(tokens[first]);
  bool makesCudaName = false;
  bool makesOwnName = isDeclaration(tokens, first) && !tokens.is(first + 3, tok::raw_identifier);
  std::vector<Hazard> irregular;
  for (const Index call : calls) {
    const auto arguments = tokens.arguments(call + 1);
    if (!arguments || tokens.inDirective(call)) continue;
    const std::string name = pastedName(tokens, macro, first, *arguments);
    const Mapping* mapping = findMapping(name);
    (mapping ? makesCudaName : makesOwnName) = true;
    const char* target = mapping ? targetOf(*mapping, file.options).name : nullptr;
    if (mapping && (!target || target != withHipPrefix(name))) {
      irregular.push_back(
          {Range::of(call),
           concat("this pastes ", quote(name), ", which a change of prefix does not translate"),
           target            ? concat("use ", quote(target), " here")
           : mapping->advice ? mapping->advice->text
                             : "translate without -roc"});
    }
  }
  // With no call at hand, only a prefix that real names begin with is CUDA's.
  if (!makesCudaName &&
      (makesOwnName ||
       std::ranges::none_of(allMappings(),
                            [&](const Mapping& row) {
                              return std::string_view(row.cuda).starts_with(tokens[first]);
                            }) ||
       tokens[first] == "CUDA_")) {
    return;
  }
  if (makesOwnName) {
    return found.warn({Range::of(first), "this paste makes both CUDA's names and the program's own",
                       "split the macro in two"});
  }
  found.repair({Range::of(first), "CUDA names are made here by token pasting",
                concat("change the prefix to ", quote(prefix))},
               {{file.replacing(Range::of(first), prefix)}},
               concat("the prefix is now ", quote(prefix)));
  for (Hazard& hazard : irregular) found.reject(std::move(hazard));
}

Findings check(const File& file, Sites sites) {
  Findings found;
  const Tokens& tokens = file.tokens;
  std::optional<Calls> calls;
  // Each paste is tried at each call of its macro. This keeps the time linear on any input.
  std::int64_t triesLeft = 100'000 + tokens.size();
  for (const Index paste : sites) {
    const Index first = paste - 1;
    if (tokens.is(first - 1, tok::hashhash) || withHipPrefix(tokens[first]).empty() ||
        file.isUsersName(first))
      continue;
    const std::optional<Macro> macro = macroOf(tokens, tokens.directiveAt(paste));
    if (!macro || std::ranges::count(macro->parameters, tokens[first]) != 0) continue;
    if (!calls) calls = findCalls(tokens);
    const std::vector<Index>& uses = (*calls)[tokens[macro->name]];
    triesLeft -= std::ssize(uses);
    if (triesLeft >= 0) {
      checkPaste(file, *macro, first, uses, found);
    } else {
      found.warn({Range::of(first), "this file has too many pastes and calls to follow",
                  "if this paste makes CUDA names, change its prefix by hand"});
    }
  }
  return found;
}

}  // namespace

extern const Rule kTokenPaste{"token-paste", "a macro builds CUDA names with ##", kPasteTrigger,
                              check};

}  // namespace hipify::rules
