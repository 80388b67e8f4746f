#include "hipify/source/outline.h"

#include "hipify/source/words.h"

namespace hipify {
namespace {

// Bounds the search for an expression's end, so that time stays linear on any input.
constexpr int kMaxExpressionTokens = 400;

bool isAttribute(std::string_view word) {
  return isOneOf(word, {"__launch_bounds__", "__attribute__", "__declspec", "__align__", "alignas",
                        "__cluster_dims__", "__maxnreg__", "decltype", "noexcept", "throw"});
}

// The function that `head` declares. Of several `name(`, as after a macro's call, the last counts.
std::optional<Function> declaredFunction(const Tokens& tokens, Range head) {
  Function function{.head = head};
  bool initialisers = false;
  for (Index i = head.begin; i < head.end; ++i) {
    if (tokens.inDirective(i)) continue;
    const std::string_view word = tokens[i];
    function.isKernel |= word == "__global__";
    function.onDevice |= function.isKernel || word == "__device__";
    function.saysHost |= word == "__host__";
    if (word == "template" && tokens.templateClose(i + 1) < head.end) {
      i = tokens.templateClose(i + 1);
    } else if (word == "operator") {
      function.name = i;
      for (i += 2; i < head.end && !tokens.is(i, tok::l_paren);) ++i;
      i = tokens.partner(i);
    } else if (tokens.is(i, tok::l_paren)) {
      const Index name = tokens.isName(i - 1) ? i - 1 : tokens.templateOpen(i - 1) - 1;
      if (!initialisers && tokens.isName(name) && !isAttribute(tokens[name])) function.name = name;
      i = tokens.partner(i);
    } else if (tokens.is(i, tok::colon) && function.name != kNoToken) {
      initialisers = true;
    } else if (tokens.is(i, tok::equal) ||
               isOneOf(word, {"namespace", "struct", "class", "union"})) {
      function.name = kNoToken;
    }
  }
  return function.name == kNoToken ? std::nullopt : std::optional(function);
}

}  // namespace

std::vector<Function> findFunctions(const Tokens& tokens) {
  std::vector<Function> functions;
  Index statement = 0;
  for (Index i = 0; i < tokens.size(); ++i) {
    if (tokens.inDirective(i)) {
      if (statement == i) ++statement;
      continue;
    }
    if (tokens.is(i, tok::l_paren) && tokens.partner(i) != kNoToken) {
      i = tokens.partner(i);
    } else if (tokens.is(i, tok::l_brace, tok::r_brace, tok::semi)) {
      if (tokens.is(i, tok::l_brace) && tokens.partner(i) != kNoToken) {
        if (std::optional<Function> function = declaredFunction(tokens, {statement, i})) {
          function->body = {i, tokens.partner(i) + 1};
          functions.push_back(*function);
          i = tokens.partner(i);
        }
      }
      statement = i + 1;
    }
  }
  return functions;
}

std::optional<Macro> macroOf(const Tokens& tokens, Range directive) {
  if (directive.size() < 3 || tokens[directive.begin + 1] != "define") return std::nullopt;
  Macro macro;
  macro.name = directive.begin + 2;
  Index body = macro.name + 1;
  if (tokens.is(body, tok::l_paren) && tokens.offset(body) == tokens.endOffset(macro.name) &&
      tokens.partner(body) != kNoToken) {
    macro.takesArguments = true;
    for (const Index close = tokens.partner(body); body <= close; ++body) {
      if (tokens.isName(body)) macro.parameters.push_back(tokens[body]);
    }
  }
  macro.head = {directive.begin, body};
  macro.body = {body, directive.end};
  return macro;
}

std::vector<Conditional> findConditionals(const Tokens& tokens) {
  std::vector<Conditional> conditionals;
  std::vector<std::size_t> open;
  for (const Range directive : tokens.directives()) {
    const std::string_view word = directive.size() > 1 ? tokens[directive.begin + 1] : "";
    if (word.starts_with("if")) {
      open.push_back(conditionals.size());
      conditionals.push_back({{directive}, tokens.size()});
    } else if (!open.empty() && word.starts_with("el")) {
      conditionals[open.back()].branches.push_back(directive);
    } else if (!open.empty() && word == "endif") {
      conditionals[open.back()].end = directive.begin;
      open.pop_back();
    }
  }
  return conditionals;
}

bool isDeclaration(const Tokens& tokens, Index i) {
  Index type = i - 1;
  while (i - type < 4 && tokens.is(type, tok::star, tok::amp)) --type;
  if (!tokens.isName(type) || tokens.inDirective(type) != tokens.inDirective(i)) return false;
  if (tokens.startsDirective(type - 1)) return tokens[type] == "define";
  if (tokens.startsDirective(type - 2)) return false;  // A macro's body begins here.
  // After `a * `, only a body or a type's keyword tells a declaration from a product.
  if (type != i - 1 && !isOneOf(tokens[type], {"void", "char", "int", "float", "double"})) {
    return tokens.is(i + 1, tok::l_paren) && tokens.is(tokens.partner(i + 1) + 1, tok::l_brace);
  }
  if (isOneOf(tokens[type], {"struct", "class", "union", "enum"})) {
    return tokens.is(i + 1, tok::l_brace, tok::colon);
  }
  if (tokens.isName(i + 1) || tokens.is(i + 1, tok::star, tok::amp, tok::coloncolon)) return false;
  return !isOneOf(tokens[type],
                  {"return", "case", "else", "do", "new", "delete", "throw", "sizeof", "const",
                   "typedef", "using", "defined", "typename", "and", "or", "not"});
}

bool isMember(const Tokens& tokens, Index i) {
  return tokens.is(i - 1, tok::period, tok::arrow) ||
         (tokens.is(i - 1, tok::coloncolon) && tokens[i - 2] != "return" &&
          tokens.is(i - 2, tok::raw_identifier, tok::greater));
}

Index endOfExpression(const Tokens& tokens, Index begin) {
  const bool inMacro = tokens.inDirective(begin - 1);
  Index i = begin;
  for (int steps = 0; steps < kMaxExpressionTokens && i < tokens.size(); ++steps, ++i) {
    if (tokens.is(i, tok::comma, tok::semi, tok::r_paren, tok::r_square, tok::r_brace) ||
        tokens.startsDirective(i) || tokens.inDirective(i) != inMacro) {
      break;
    }
    if (tokens.is(i, tok::l_paren, tok::l_square, tok::l_brace) && tokens.partner(i) != kNoToken) {
      i = tokens.partner(i);
    }
  }
  return i;
}

Range statementAround(const Tokens& tokens, Index i) {
  const auto isInside = [&](Index at) {
    return !tokens.is(at, tok::semi, tok::l_brace, tok::r_brace, tok::eof) &&
           tokens.inDirective(at) == tokens.inDirective(i);
  };
  Range range = Range::of(i);
  while (i - range.begin < kMaxExpressionTokens && !tokens.startsDirective(range.begin) &&
         isInside(range.begin - 1))
    --range.begin;
  while (range.end - i < kMaxExpressionTokens && !tokens.startsDirective(range.end) &&
         isInside(range.end))
    ++range.end;
  return range;
}

Range withoutParentheses(const Tokens& tokens, Range range) {
  while (range.size() > 2 && tokens.is(range.begin, tok::l_paren) &&
         tokens.partner(range.begin) == range.end - 1) {
    range = {range.begin + 1, range.end - 1};
  }
  return range;
}

Index findName(const Tokens& tokens, Range range, std::initializer_list<std::string_view> names) {
  for (Index i = range.begin; i < std::min(range.end, tokens.size()); ++i) {
    if (tokens.isName(i) && isOneOf(tokens[i], names)) return i;
  }
  return kNoToken;
}

}  // namespace hipify
