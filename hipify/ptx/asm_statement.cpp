#include "hipify/ptx/asm_statement.h"

#include <map>

namespace hipify::ptx {
namespace {

// The characters of a string literal. An escape that is no quote or line end counts as a space.
std::string contentsOf(std::string_view literal) {
  if (literal.starts_with("R\"")) {
    const std::size_t open = literal.find('(');
    return std::string(literal.substr(open + 1, literal.rfind(')') - open - 1));
  }
  std::string text;
  for (std::size_t i = literal.find('"') + 1; i + 1 < literal.size(); ++i) {
    if (literal[i] != '\\') {
      text += literal[i];
      continue;
    }
    const char escaped = literal[++i];
    if (escaped == '\r' && literal[i + 1] == '\n') ++i;
    if (escaped != '\n' && escaped != '\r')
      text += escaped == 'n' ? '\n' : escaped == '"' ? '"' : ' ';
  }
  return text;
}

// False if the preprocessor surely skips token `i` when it compiles for an A100.
bool mayBeCompiled(const Source& source, Index i) {
  const Tokens& tokens = source.tokens();
  const NameValue valueOf = [&](Index name, bool askingIfDefined) -> Value {
    if (tokens[name] == "__CUDA_ARCH__") return askingIfDefined ? 1 : 800;
    return std::nullopt;
  };
  for (auto branch = source.branchAt(i); branch;
       branch = source.branchAt(branch->directive().begin)) {
    for (std::size_t number = 0; number <= branch->number; ++number) {
      const Value holds = conditionOf(tokens, branch->conditional->branches[number], valueOf);
      if (holds && (*holds != 0) != (number == branch->number)) return false;
    }
  }
  return true;
}

// Works out the string that a run of literals and macros stands for.
class Expander {
 public:
  explicit Expander(const File& file) : file_(file) {}

  /// What a macro's parameter is as a string, if it is one, and how it is spelled, for `#`.
  struct Passed {
    std::optional<std::string> string;
    std::optional<std::string> spelling;
  };
  using Parameters = std::map<std::string_view, Passed>;

  /// Appends to `text`. Returns the first token that it cannot tell, or `kNoToken`.
  Index expand(const Tokens& tokens, Range range, const Parameters& parameters, std::string& text) {
    for (Index i = range.begin; i < range.end; ++i) {
      const Index start = i;
      const bool isSpelled = tokens.is(i, tok::hash) && !tokens.startsDirective(i);
      if (isSpelled) ++i;
      const auto parameter = parameters.find(tokens[i]);
      std::optional<std::string> part;
      if (parameter != parameters.end()) {
        part = isSpelled ? parameter->second.spelling : parameter->second.string;
      } else if (!isSpelled && tokens.is(i, tok::string_literal)) {
        part = contentsOf(tokens[i]);
      } else if (!isSpelled && tokens.isName(i)) {
        part = macroAt(tokens, i, parameters);
      }
      if (!part || text.size() + part->size() > kMostBytes) return isSpelled ? i : start;
      text += *part;
    }
    return kNoToken;
  }

 private:
  // These bound the time and the recursion.
  static constexpr std::size_t kMostBytes = 1 << 20;
  static constexpr int kMostExpansions = 2000;

  std::optional<std::string> stringOf(const Tokens& tokens, Range range,
                                      const Parameters& parameters) {
    std::string text;
    if (expand(tokens, range, parameters, text) != kNoToken) return std::nullopt;
    return text;
  }

  // The string of the macro at `i`, if all its definitions agree. Moves `i` to its last token.
  std::optional<std::string> macroAt(const Tokens& tokens, Index& i, const Parameters& outer) {
    const Index name = i;
    std::optional<std::string> agreed;
    for (const Source* source : file_.unit.sources()) {
      for (const Macro& macro : source->macrosNamed(tokens[name])) {
        if (!mayBeCompiled(*source, macro.name)) continue;
        if (++expansions_ > kMostExpansions || isDefault(*source, macro)) return std::nullopt;
        Parameters parameters;
        if (macro.takesArguments) {
          const auto arguments = tokens.arguments(name + 1);
          if (!arguments || arguments->size() != macro.parameters.size()) return std::nullopt;
          for (std::size_t n = 0; n < arguments->size(); ++n)
            parameters[macro.parameters[n]] = passed(tokens, (*arguments)[n], outer);
          i = tokens.partner(name + 1);
        }
        const std::optional<std::string> text = stringOf(source->tokens(), macro.body, parameters);
        if (!text || (agreed && agreed != text)) return std::nullopt;
        agreed = text;
      }
    }
    return agreed;
  }

  // Under `#ifndef NAME`, a definition gives way to the build's.
  static bool isDefault(const Source& source, const Macro& macro) {
    const std::optional<Branch> branch = source.branchAt(macro.name);
    return branch && mentions(source.tokens(), branch->directive(), {source.tokens()[macro.name]});
  }

  Passed passed(const Tokens& tokens, Range argument, const Parameters& outer) {
    Passed result{stringOf(tokens, argument, outer), ""};
    for (Index i = argument.begin; i < argument.end && result.spelling; ++i) {
      const auto parameter = outer.find(tokens[i]);
      // An outer macro's argument is expanded before it gets here.
      const std::optional<std::string> word =
          parameter == outer.end() ? std::string(tokens[i]) : parameter->second.spelling;
      if (!word || (parameter != outer.end() && file_.unit.definesMacro(*word))) {
        result.spelling.reset();
      } else {
        const bool hasGap = i > argument.begin && tokens.offset(i) > tokens.endOffset(i - 1);
        *result.spelling += concat(hasGap ? " " : "", *word);
      }
    }
    return result;
  }

  const File& file_;
  int expansions_ = 0;
};

// Reads from the first colon on. What comes after the inputs only lists what is clobbered.
void readOperands(const Tokens& tokens, Range range, AsmStatement& statement) {
  int colons = 0;
  for (Index i = range.begin; i < range.end; ++i) {
    if (tokens.is(i, tok::colon, tok::coloncolon)) {
      colons += tokens.is(i, tok::colon) ? 1 : 2;
    } else if (colons >= 3) {
      statement.clobbersMemory = statement.clobbersMemory || tokens[i] == "\"memory\"";
    } else if (tokens.is(i, tok::string_literal) && tokens.is(i + 1, tok::l_paren) &&
               tokens.partner(i + 1) < range.end && tokens.partner(i + 1) > i + 2) {
      statement.operands.push_back({contentsOf(tokens[i]), {i + 2, tokens.partner(i + 1)}});
      i = tokens.partner(i + 1);
    } else if (!tokens.is(i, tok::comma) && statement.unknown.empty()) {
      statement.unknown = tokens[i];
    }
  }
}

}  // namespace

std::optional<AsmStatement> asmStatementAt(const File& file, Index keyword) {
  const Tokens& tokens = file.tokens;
  Index open = keyword + 1;
  while (isOneOf(tokens[open], {"volatile", "__volatile__", "__volatile", "inline"})) ++open;
  const Index close = tokens.is(open, tok::l_paren) ? tokens.partner(open) : kNoToken;
  if (close == kNoToken) return std::nullopt;
  Index colon = open + 1;
  while (colon < close && !tokens.is(colon, tok::colon, tok::coloncolon)) {
    colon = tokens.is(colon, tok::l_paren) ? std::min(tokens.partner(colon), close) : colon + 1;
  }

  Expander::Parameters unknowns;
  if (const auto macro = macroOf(tokens, tokens.directiveAt(keyword))) {
    for (const std::string_view parameter : macro->parameters) unknowns[parameter] = {};
  }
  AsmStatement statement{{keyword, close + 1}};
  statement.unknown =
      tokens[Expander(file).expand(tokens, {open + 1, colon}, unknowns, statement.text)];
  readOperands(tokens, {colon, close}, statement);
  return statement;
}

}  // namespace hipify::ptx
