#include "hipify/rules/guards.h"

#include <map>

namespace hipify::rules {
namespace {

constexpr std::int64_t kAmpere = 800;
constexpr std::int64_t kHopper = 900;

class Guard {
 public:
  Guard(const File& file, const GuardFamily& family, const Conditional& conditional)
      : file_(file), tokens_(file.tokens), family_(family), conditional_(conditional) {}

  void check(const std::vector<Index>& uses, Findings& found) const {
    // The author has ported this one.
    for (const Range branch : conditional_.branches) {
      if (contains(tokens_[branch], "__HIP")) return;
    }
    const auto comparison =
        std::ranges::find_if_not(uses, [&](Index i) { return isDefinedTest(i); });
    const Range where = Range::of(comparison == uses.end() ? uses[0] : *comparison);
    Hazard hazard{where,
                  concat("HIP does not define ", tokens_[where], ", so this test of the ",
                         family_.subject, " takes another branch"),
                  std::string(family_.help)};
    const bool isArchitecture = macroAt(uses[0]).onlyOnDevice;
    if (!changesBranch(0) || (isArchitecture && !changesBranch(kAmpere))) {
      // A branch for GPUs newer than the one we stand in for is lost, which its author must hear
      // of.
      if (isArchitecture && (changesBranch(kAmpere) || changesBranch(kHopper))) {
        hazard.message =
            concat("HIP does not define ", tokens_[where],
                   ", so this test of the architecture takes the branch for older GPUs");
        found.warn(std::move(hazard));
      }
      return;
    }

    Fix fix;
    if (isArchitecture && choosesQualifiers()) {
      hazard.message =
          "Clang checks kernels in its host pass too, so a qualifier must not depend on "
          "__CUDA_ARCH__";
      hazard.help = "give the function both __host__ and __device__ in both passes";
      if (!onlyDefinesQualifiers() || comparison != uses.end())
        return found.warn(std::move(hazard));
      for (const Index i : uses) fix.edits.push_back(file_.replacing(Range::of(i), "__HIPCC__"));
      return found.repair(std::move(hazard), std::move(fix), "it now holds in both passes");
    }
    if (!rewrite(uses, fix.edits)) return found.warn(std::move(hazard));
    for (const Index i : uses) {
      const GuardMacro macro = macroAt(i);
      fix.references.push_back({macro.name, macro.hipMacro, "define", Library::runtime, 1});
    }
    if (!isArchitecture) fix.usesRuntimeAt = uses[0];
    if (isArchitecture && choosesHeaders()) {
      hazard.message =
          "Clang checks kernels in its host pass too, which includes another header here";
      hazard.help =
          "let both passes see the declarations that kernels use, or compile with -fgpu-defer-diag";
      return found.warn(std::move(hazard), std::move(fix));
    }
    // With nothing to fall back on, an honest compile error beats an empty kernel.
    found.repair(std::move(hazard), std::move(fix), "it takes CUDA's branch",
                 conditional_.branches.size() > 1 ? cudaBranches() : std::vector<Range>());
  }

 private:
  [[nodiscard]] GuardMacro macroAt(Index i) const { return *family_.find(tokens_[i]); }

  [[nodiscard]] bool isDefinedTest(Index i) const {
    return isOneOf(tokens_[tokens_.is(i - 1, tok::l_paren) ? i - 2 : i - 1],
                   {"defined", "ifdef", "ifndef"});
  }

  // `#define ANYWHERE __host__ __device__` in one branch, or the qualifiers alone.
  [[nodiscard]] bool choosesQualifiers() const {
    for (std::size_t branch = 0; branch < conditional_.branches.size(); ++branch) {
      const Range body = conditional_.bodyOf(branch);
      const Index qualifier = findName(tokens_, body, {"__device__"});
      if (qualifier == kNoToken) continue;
      const Range around = tokens_.inDirective(qualifier) ? tokens_.directiveAt(qualifier) : body;
      if (!contains(tokens_[around], "{") && !contains(tokens_[around], ";")) return true;
    }
    return false;
  }

  // Whether it asks only which pass this is, and each pass includes a header of its own.
  [[nodiscard]] bool choosesHeaders() const {
    const auto includes = [&](std::size_t branch) {
      return mentions(tokens_, conditional_.bodyOf(branch), {"include"});
    };
    return conditional_.branches.size() > 1 && conditional_.branches[0].size() <= 6 &&
           contains(tokens_[conditional_.branches[0]], "def") && includes(0) && includes(1);
  }

  // Then the host's pass may take the device's branch, if that has __host__ as well.
  [[nodiscard]] bool onlyDefinesQualifiers() const {
    const Range all{conditional_.branches[0].end, conditional_.end};
    for (Index i = all.begin; i < all.end; ++i) {
      const bool isMacrosName = tokens_[i - 1] == "define";
      if (!isMacrosName &&
          !isOneOf(tokens_[i], {"#", "define", "else", "__host__", "__device__", "inline",
                                "__inline__", "__forceinline__", "static"}))
        return false;
    }
    return mentions(tokens_, all, {"__host__"});
  }

  // A branch's condition under CUDA, on another `architecture` if that is not 0; or, without one,
  // as HIP would read it untranslated.
  [[nodiscard]] Value condition(Range directive, Value architecture) const {
    return conditionOf(tokens_, directive, [&](Index name, bool askingIfDefined) -> Value {
      const std::optional<GuardMacro> macro = family_.find(tokens_[name]);
      if (!macro) return askingIfDefined ? std::nullopt : file_.unit.valueOf(Range::of(name));
      if (!architecture) return 0;
      return askingIfDefined ? 1 : *architecture != 0 ? *architecture : macro->value;
    });
  }

  [[nodiscard]] bool mentionsFamily(Range directive) const {
    for (Index i = directive.begin; i < directive.end; ++i) {
      if (family_.find(tokens_[i])) return true;
    }
    return false;
  }

  [[nodiscard]] bool changesBranch(std::int64_t architecture) const {
    for (const Range branch : conditional_.branches) {
      const Value cuda = condition(branch, architecture);
      if (mentionsFamily(branch) && (!cuda || cuda != condition(branch, std::nullopt))) return true;
      if (cuda == 1) break;
    }
    return false;
  }

  [[nodiscard]] std::vector<Range> cudaBranches() const {
    std::vector<Range> bodies;
    for (std::size_t branch = 0; branch < conditional_.branches.size(); ++branch) {
      const Value taken = condition(conditional_.branches[branch], 0);
      if (taken != 0) bodies.push_back(conditional_.bodyOf(branch));
      if (taken == 1) break;
    }
    return bodies;
  }

  // `MACRO >= 600` or `600 <= MACRO` around token `i`, if nothing binds tighter.
  [[nodiscard]] Range comparisonAt(Index i) const {
    const auto compares = [&](Index at) {
      return tokens_.is(at, tok::less, tok::lessequal, tok::greater, tok::greaterequal,
                        tok::equalequal, tok::exclaimequal);
    };
    const Range directive = tokens_.directiveAt(i);
    const Range range = compares(i + 1)   ? Range{i, i + 3}
                        : compares(i - 1) ? Range{i - 2, i + 1}
                                          : Range::of(i);
    const bool opens = range.begin == directive.begin + 2 ||
                       tokens_.is(range.begin - 1, tok::l_paren, tok::ampamp, tok::pipepipe) ||
                       (range.size() == 1 && tokens_.is(i - 1, tok::exclaim));
    const bool closes = range.end == directive.end ||
                        (tokens_.is(range.end, tok::r_paren, tok::ampamp, tok::pipepipe) &&
                         !compares(range.end + 1));
    return opens && closes ? range : Range{};
  }

  [[nodiscard]] Value valueWith(Range comparison, Index use, std::int64_t value) const {
    return evaluate(tokens_, comparison, [&](Index name, bool) {
      return name == use ? value : file_.unit.valueOf(Range::of(name));
    });
  }

  bool rewrite(const std::vector<Index>& uses, Edits& edits) const {
    for (const Index i : uses) {
      const GuardMacro macro = macroAt(i);
      if (isDefinedTest(i)) {
        edits.push_back(file_.replacing(Range::of(i), std::string(macro.hipMacro)));
        continue;
      }
      const Range comparison = comparisonAt(i);
      const Value device = valueWith(comparison, i, macro.value);
      const Value host = macro.onlyOnDevice ? valueWith(comparison, i, 0) : device;
      if (!device || !host || contains(tokens_[comparison], "*/")) return false;
      const std::string test =
          (*device != 0) == (*host != 0)
              ? (*device != 0 ? "1" : "0")
              : concat(*device != 0 ? "" : "!", "defined(", macro.hipMacro, ")");
      edits.push_back(
          file_.replacing(comparison, concat(test, " /* ", tokens_[comparison], " */")));
    }
    return true;
  }

  const File& file_;
  const Tokens& tokens_;
  const GuardFamily& family_;
  const Conditional& conditional_;
};

// In code, a comparison with an older GPU has the same result on every GPU that we may stand in
// for.
void checkValue(const File& file, Index i, const GuardFamily& family, Findings& found) {
  const Tokens& tokens = file.tokens;
  const GuardMacro macro = *family.find(tokens[i]);
  Hazard hazard{Range::of(i),
                concat("HIP does not define ", tokens[i], ", so the ", family.subject,
                       " cannot be read here"),
                std::string(family.help)};
  const bool compares =
      !tokens.inDirective(i) &&
      tokens.is(i + 1, tok::less, tok::lessequal, tok::greater, tok::greaterequal) &&
      tokens.is(i + 3, tok::r_paren, tok::question, tok::ampamp, tok::pipepipe, tok::semi);
  const Value other = compares ? file.unit.valueOf(Range::of(i + 2)) : std::nullopt;
  if (!macro.onlyOnDevice || !other || *other >= macro.value) return found.warn(std::move(hazard));
  const std::string value = concat(std::to_string(macro.value), " /* ", tokens[i], " */");
  found.repair(std::move(hazard), {{file.replacing(Range::of(i), value)}},
               "it is compared as Volta's");
}

}  // namespace

Findings checkGuards(const File& file, Sites sites, const GuardFamily& family) {
  Findings found;
  const Tokens& tokens = file.tokens;
  std::map<Index, const Conditional*> conditionalAt;
  for (const Conditional& conditional : file.source.conditionals()) {
    for (const Range branch : conditional.branches) conditionalAt[branch.begin] = &conditional;
  }
  std::map<const Conditional*, std::vector<Index>> uses;
  for (const Index i : sites) {
    if (file.isUsersName(i)) continue;
    const auto test = tokens.inDirective(i) ? conditionalAt.find(tokens.directiveAt(i).begin)
                                            : conditionalAt.end();
    if (test != conditionalAt.end()) {
      uses[test->second].push_back(i);
    } else if (file.source.macrosNamed(tokens[i]).empty()) {
      checkValue(file, i, family, found);
    }
  }
  for (const auto& [conditional, places] : uses)
    Guard(file, family, *conditional).check(places, found);
  return found;
}

}  // namespace hipify::rules
