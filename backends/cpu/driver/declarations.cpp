// Tells functions from variables by their tokens alone.
#include <algorithm>

#include "backends/cpu/driver/unit.h"

namespace hipcc_cpu {
namespace {

using hipify::Tokens;

// Words whose parentheses are not a parameter list.
bool takesOperand(std::string_view word) {
  return word == "__attribute__" || word == "alignas" || word == "decltype" ||
         word == "__launch_bounds__" || word == "__typeof__" || word == "typeof" ||
         word == "noexcept" || word == "__declspec";
}

// The last token of the bracket, attribute or template argument list that starts at `i`, or `i`.
Index skipGroup(const Tokens& tokens, Index i) {
  if (takesOperand(tokens[i]) && tokens.is(i + 1, tok::l_paren)) return tokens.partner(i + 1);
  if (tokens.is(i, tok::l_paren, tok::l_square, tok::l_brace)) return tokens.partner(i);
  const Index close = tokens.templateClose(i);
  return close == kNoToken ? i : close;
}

bool isPointerDeclarator(const Tokens& tokens, Index open) {
  return tokens.is(open + 1, tok::star, tok::amp);
}

// The parenthesis that opens the parameters, if the declaration at `marker` is a function's.
Index parametersAfter(const Tokens& tokens, Index marker) {
  for (Index i = marker; i < tokens.size(); i = skipGroup(tokens, i) + 1) {
    if (tokens[i] == "operator") {
      i += 2;
      while (i < tokens.size() && !tokens.is(i, tok::l_paren)) ++i;
      return i;
    }
    if (tokens.is(i, tok::semi, tok::equal, tok::l_brace, tok::comma)) break;
    if (!tokens.is(i, tok::l_paren)) continue;
    const bool initialiser =
        tokens.is(i + 1, tok::numeric_constant, tok::minus, tok::string_literal);
    return initialiser || isPointerDeclarator(tokens, i) ? kNoToken : i;
  }
  return kNoToken;
}

// The `{` of the body, or whatever ends a declaration without one.
Index endOfHead(const Tokens& tokens, Index from) {
  bool initialisers = false;
  Index i = from;
  for (; i < tokens.size() && !tokens.is(i, tok::semi, tok::r_brace, tok::r_paren);
       i = skipGroup(tokens, i) + 1) {
    initialisers |= tokens.is(i, tok::colon);
    // In `: size{n} {`, only the last brace is the body's.
    if (tokens.is(i, tok::l_brace) &&
        (!initialisers || tokens.is(i - 1, tok::r_paren, tok::r_brace, tok::ellipsis)))
      break;
  }
  return std::min(i, tokens.size());
}

Index startOfDeclaration(const Tokens& tokens, Index marker) {
  Index i = marker;
  while (i > 0 && !tokens.is(i - 1, tok::semi, tok::l_brace, tok::r_brace, tok::colon)) --i;
  return i;
}

bool isLambdaMarker(const Tokens& tokens, Index i) {
  return tokens.is(i - 1, tok::r_square) && !tokens.is(i - 2, tok::r_square);
}

Function functionAt(const Unit& unit, Index marker, Index parameters) {
  const Tokens& tokens = unit.tokens();
  Function function;
  function.parameters = parameters;
  function.head = {marker, endOfHead(tokens, parameters)};
  const Index open = function.head.end;
  if (tokens.is(open, tok::l_brace) && tokens.partner(open) != kNoToken)
    function.body = {open, tokens.partner(open) + 1};
  function.kernel = unit.has(function.head, "__global__");
  function.alsoHost = unit.has(function.head, "__host__");
  const Index last =
      tokens.templateOpen(parameters - 1) == kNoToken || tokens.isName(parameters - 1)
          ? parameters - 1
          : tokens.templateOpen(parameters - 1) - 1;
  if (parameters != marker && tokens.isName(last) && !unit.has({marker, parameters}, "operator"))
    function.name = last;
  return function;
}

}  // namespace

bool isGpuMarker(std::string_view word) {
  return word.starts_with("__") &&
         (word == "__global__" || word == "__device__" || word == "__host__" ||
          word == "__shared__" || word == "__constant__" || word == "__managed__");
}

Variables variablesAt(const Tokens& tokens, Index begin) {
  Variables found;
  Index name = kNoToken;
  bool initialiser = false;
  Index i = begin;
  for (; i < tokens.size() && !tokens.is(i, tok::semi, tok::r_brace);
       i = skipGroup(tokens, i) + 1) {
    if (tokens.is(i, tok::comma)) {
      found.names.push_back(name);
      initialiser = false;
    } else if (initialiser || tokens.is(i, tok::equal)) {
      initialiser = true;
    } else if (tokens.is(i, tok::l_paren) && isPointerDeclarator(tokens, i)) {
      for (Index inner = i; inner < tokens.size() && !tokens.is(inner, tok::r_paren, tok::l_square);
           ++inner) {
        if (tokens.isName(inner)) name = inner;
      }
      initialiser = true;
    } else if (tokens.isName(i) && !takesOperand(tokens[i]) && !isGpuMarker(tokens[i])) {
      name = i;
    }
  }
  found.names.push_back(name);
  std::erase(found.names, kNoToken);
  if (tokens.is(i, tok::semi)) found.declaration = {begin, i};
  return found;
}

void findDeclarations(Unit& unit) {
  const Tokens& tokens = unit.tokens();
  // Libraries that come in through -isystem may hold device code too, so all tokens are read.
  for (Index i = 0; i < tokens.size(); ++i) {
    if (!isGpuMarker(tokens[i])) continue;
    // A lambda may also carry its marker after its parameters.
    const bool lambda =
        isLambdaMarker(tokens, i) ||
        (tokens.is(i - 1, tok::r_paren) && tokens.is(tokens.partner(i - 1) - 1, tok::r_square));
    if (const Index parameters = lambda ? i : parametersAfter(tokens, i); parameters != kNoToken) {
      const Function function = functionAt(unit, i, parameters);
      if (function.kernel || unit.has(function.head, "__device__"))
        unit.functions.push_back(function);
      i = std::max(i, function.head.end);
    } else if (Variables variables = variablesAt(tokens, startOfDeclaration(tokens, i));
               variables.declaration.contains(i)) {
      i = variables.declaration.end;
      unit.variables.push_back(std::move(variables));
    }
  }
}

}  // namespace hipcc_cpu
