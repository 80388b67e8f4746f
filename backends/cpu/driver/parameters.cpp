#include "backends/cpu/driver/parameters.h"

#include <algorithm>

#include "backends/cpu/driver/options.h"

namespace hipcc_cpu {
namespace {

using hipify::Tokens;

bool isQualifier(std::string_view word) {
  return isOneOf(word, {"const", "volatile", "register", "struct", "union", "enum", "template",
                        "__restrict", "__restrict__", "__const", "__volatile__", "__extension__"});
}

bool isBuiltinType(std::string_view word) {
  return isOneOf(word, {"void", "bool", "char", "short", "int", "long", "signed", "unsigned",
                        "float", "double", "auto", "wchar_t", "char8_t", "char16_t", "char32_t",
                        "__int128", "_Float16", "_Complex", "__complex__"});
}

int anglesClosedBy(const Tokens& tokens, Index i) {
  const bool closes = tokens.is(i, tok::greater, tok::greatergreater, tok::greatergreatergreater);
  return closes ? static_cast<int>(tokens[i].size()) : 0;
}

// In a declaration, `<` always opens template arguments.
Index endOfAngles(const Tokens& tokens, Index open) {
  int depth = 0;
  Index i = open;
  for (; i < tokens.size() && !tokens.is(i, tok::semi); i = endOfBracket(tokens, i) + 1) {
    const bool opens =
        tokens.is(i, tok::less) &&
        (i == open || (tokens.isName(i - 1) && !tokens.is(i + 1, tok::numeric_constant)) ||
         tokens.templateClose(i) != kNoToken);
    depth += opens - anglesClosedBy(tokens, i);
    if (depth <= 0) return i;
  }
  return kNoToken;
}

// `typename T` declares T, but `typename T::Type x` and `class Shape s` declare what comes after.
bool introducesTypeParameter(const Tokens& tokens, Index keyword) {
  const Index next = keyword + 1 + tokens.is(keyword + 1, tok::ellipsis);
  return !tokens.isName(next)
             ? !tokens.is(next, tok::coloncolon)
             : tokens.is(next + 1, tok::comma, tok::equal) || anglesClosedBy(tokens, next + 1) != 0;
}

void readDeclarator(const Tokens& tokens, bool ofTemplate, Parameter& parameter) {
  bool hasType = false;
  for (Index i = parameter.tokens.begin; i < parameter.tokens.end && parameter.name == kNoToken;
       ++i) {
    const std::string_view word = tokens[i];
    if (isOneOf(word, {"__attribute__", "alignas", "decltype", "__typeof__", "typeof"})) {
      hasType |= word != "__attribute__" && word != "alignas";
      i = endOfBracket(tokens, i + 1);
    } else if (word == "typename" || word == "class") {
      hasType |= ofTemplate && introducesTypeParameter(tokens, i);
    } else if (tokens.isName(i)) {
      if (isQualifier(word) || tokens.is(i + 1, tok::coloncolon)) continue;
      const bool continuesType = tokens.is(i - 1, tok::coloncolon) || tokens[i - 1] == "template";
      if (hasType && !continuesType && !isBuiltinType(word)) parameter.name = i;
      hasType = true;
    } else if (tokens.is(i, tok::less)) {
      i = endOfAngles(tokens, i);
    } else if (tokens.is(i, tok::amp, tok::ampamp, tok::star)) {
      parameter.isReference = !tokens.is(i, tok::star);
    } else if (tokens.is(i, tok::ellipsis)) {
      parameter.isPack = true;
    } else if (tokens.is(i, tok::l_square) ||
               (tokens.is(i, tok::l_paren) && !tokens.is(i + 1, tok::star, tok::amp) &&
                !tokens.is(i + 2, tok::coloncolon))) {
      i = tokens.partner(i);
    } else if (tokens.is(i, tok::r_paren)) {
      break;
    }
  }
}

}  // namespace

std::vector<Parameter> parametersIn(const Tokens& tokens, Range list) {
  std::vector<Parameter> parameters;
  if (list.size() == 1 && tokens[list.begin] == "void") return parameters;
  for (Index i = list.begin; i < list.end; ++i) {
    Parameter& parameter = parameters.emplace_back(Parameter{{i, i}});
    for (; i < list.end && !tokens.is(i, tok::comma); ++i) {
      parameter.hasDefault |= tokens.is(i, tok::equal);
      if (!tokens.is(i, tok::less)) {
        i = endOfBracket(tokens, i);
      } else if (!parameter.hasDefault || tokens.templateClose(i) != kNoToken) {
        i = endOfAngles(tokens, i);
      }
      if (!parameter.hasDefault) parameter.tokens.end = std::min(i + 1, list.end);
    }
    readDeclarator(tokens, !tokens.is(list.begin - 1, tok::l_paren), parameter);
  }
  return parameters;
}

std::optional<Range> templateListOf(const Tokens& tokens, Range declaration) {
  std::optional<Range> last;
  for (Index i = declaration.begin; i < declaration.end; ++i) {
    if (tokens[i] != "template" || !tokens.is(i + 1, tok::less)) continue;
    last = Range{i + 2, endOfAngles(tokens, i + 1)};
    if (last->end == kNoToken) return std::nullopt;
    i = last->end;
  }
  return last;
}

}  // namespace hipcc_cpu
