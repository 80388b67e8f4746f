#include "backends/cpu/driver/clang_dialect.h"

#include <algorithm>

namespace hipcc_cpu {
namespace {

using hipify::Tokens;

bool isInline(std::string_view word) {
  return word == "inline" || word == "__inline__" || word == "__inline";
}

// As in `inline __forceinline__`.
bool repeatsInline(const Tokens& tokens, Index i) {
  if (!isInline(tokens[i])) return false;
  while (tokens.isName(--i)) {
    if (isInline(tokens[i])) return true;
  }
  return false;
}

// `__attribute__((enable_if(true, "")))` prefers an overload to HIP's own. Ours give way anyhow.
bool startsPreference(const Tokens& tokens, Index i) {
  return tokens[i] == "__attribute__" && tokens[i + 3] == "enable_if" && tokens[i + 5] == "true";
}

// What comes before a `{`, back to the previous statement or block.
Range headOf(const Tokens& tokens, Index brace) {
  Index i = brace;
  while (i > 0 && !tokens.is(i - 1, tok::semi, tok::l_brace, tok::r_brace)) --i;
  return {i, brace};
}

bool mayOpenLambda(const Tokens& tokens, Range head) {
  for (Index i = head.begin; i < head.end; ++i) {
    if (tokens.is(i, tok::r_square) &&
        (tokens.is(i + 1, tok::l_paren, tok::l_brace, tok::less) || tokens.isName(i + 1)))
      return true;
  }
  return false;
}

enum class Scope { Outside, HostFunction, MaybeDevice };

// A lambda and a constexpr function run on either side without being marked.
Scope scopeOpenedBy(const Unit& unit, Index brace, Scope outer) {
  const Tokens& tokens = unit.tokens();
  const Range head = headOf(tokens, brace);
  if (outer == Scope::MaybeDevice || mayOpenLambda(tokens, head) || unit.has(head, "constexpr"))
    return Scope::MaybeDevice;
  const bool function = tokens.is(brace - 1, tok::r_paren) || tokens[brace - 1] == "const";
  return function ? Scope::HostFunction : outer;
}

bool isPlainCall(const Tokens& tokens, Index i) {
  const auto arguments = tokens.arguments(i + 1);
  return tokens.is(i + 1, tok::l_paren) && arguments && arguments->size() >= 2 &&
         (!tokens.isName(i - 1) || tokens[i - 1] == "return" || tokens[i - 1] == "else");
}

// The calls by host functions that can only mean HIP's function of this name. There are none if
// the program may bring another into scope.
std::vector<Index> hostCallsOf(const Unit& unit, std::string_view name) {
  const Tokens& tokens = unit.tokens();
  std::vector<Index> calls;
  std::vector<Scope> scopes{Scope::Outside};
  for (const Range code : unit.programCode()) {
    for (Index i = code.begin; i < code.end; ++i) {
      if (tokens.is(i, tok::l_brace)) scopes.push_back(scopeOpenedBy(unit, i, scopes.back()));
      if (tokens.is(i, tok::r_brace) && scopes.size() > 1) scopes.pop_back();
      if (tokens[i] == "using" && tokens[i + 1] == "namespace") return {};
      if (tokens[i] != name || tokens.is(i - 1, tok::period, tok::arrow)) continue;
      if (tokens.is(i - 1, tok::coloncolon) && !tokens.is(i + 1, tok::semi, tok::comma)) continue;
      const bool inExpression =
          scopes.back() != Scope::Outside || tokens.is(i - 1, tok::equal, tok::l_paren, tok::comma);
      if (!inExpression || !isPlainCall(tokens, i)) return {};
      if (scopes.back() == Scope::HostFunction && !unit.functionAround(i)) calls.push_back(i);
    }
  }
  return calls;
}

std::size_t countOf(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; ++at) ++count;
  return count;
}

// g++ quotes names in the locale's way.
bool namesStandardLibrary(std::string_view diagnostics) {
  return countOf(diagnostics, "'std") + countOf(diagnostics, "\u2018std") > 0;
}

bool addsNew(Words& flags, const Words& more) {
  if (std::ranges::find(flags, more.back()) != flags.end()) return false;
  append(flags, more);
  return true;
}

}  // namespace

void followClang(const Unit& unit, Dialect dialect, Edits& edits) {
  const Tokens& tokens = unit.tokens();
  for (const Range code : unit.programCode()) {
    for (Index i = code.begin; i < code.end; ++i) {
      if (repeatsInline(tokens, i)) unit.erase(Range::of(i), edits);
      if (startsPreference(tokens, i) && tokens.partner(i + 1) != kNoToken)
        unit.erase({i, tokens.partner(i + 1) + 1}, edits);
    }
  }
  if (dialect != Dialect::Hip || unit.codeFrom("/hipcpu/device_min_max.h").empty()) return;
  for (const char* name : {"min", "max"}) {
    for (const Index call : hostCallsOf(unit, name))
      edits.push_back(unit.replace(call, std::string(" ::hipcpu::host::") + name));
  }
}

std::optional<Options> moreLenient(Options options, Dialect dialect, std::string_view diagnostics) {
  // Only g++ minds a member that takes the name of a type that its class has used. The flag would
  // let real mistakes through too, so there must be no other error.
  const std::size_t errors = countOf(diagnostics, "error: ");
  if (errors > 0 && errors == countOf(diagnostics, " changes meaning of ") &&
      addsNew(options.compiler, {"-fpermissive"}))
    return options;
  if (dialect == Dialect::Hip && namesStandardLibrary(diagnostics) &&
      addsNew(options.preprocessor, {"-include", "hipcpu/implied_headers.h"}))
    return options;
  return std::nullopt;
}

}  // namespace hipcc_cpu
