#include "hipify/ptx/layout.h"

#include "hipify/mappings/mapping.h"

namespace hipify::ptx {
namespace {

constexpr std::string_view kForNvidia = "#ifdef __HIP_PLATFORM_NVIDIA__\n";

// The text of the line that holds `offset`, before it.
std::string_view lineBefore(const File& file, std::uint32_t offset) {
  const std::string_view before = file.tokens.text().substr(0, offset);
  std::string_view line = before.substr(before.find_last_of("\r\n") + 1);
  if (line.size() == offset && line.starts_with(kByteOrderMark))
    line.remove_prefix(kByteOrderMark.size());
  return line;
}

// Whether more than space and a `//` comment follows `offset` on its line.
bool lineGoesOn(const File& file, std::uint32_t offset) {
  std::string_view rest = file.tokens.text().substr(offset);
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
  return !rest.empty() && rest[0] != '\r' && rest[0] != '\n' && !rest.starts_with("//");
}

bool mayBeRepeated(const File& file, Range expression, const std::optional<Macro>& macro) {
  const Tokens& tokens = file.tokens;
  for (Index i = expression.begin; i < expression.end; ++i) {
    const std::string_view word = tokens[i];
    if (!tokens.isName(i)) {
      if (!tokens.is(i, tok::numeric_constant, tok::period, tok::arrow, tok::l_square,
                     tok::r_square, tok::plus, tok::minus, tok::star, tok::amp))
        return false;
    } else if (findMapping(word) || word == "warpSize" || file.unit.definesMacro(word) ||
               (macro && std::ranges::count(macro->parameters, word) != 0)) {
      return false;
    }
  }
  return tokens[expression].find_first_of("\r\n") == std::string_view::npos;
}

// Whether storing an earlier result may change which object the output `number` is.
bool dependsOnOutput(const Tokens& tokens, const AsmStatement& statement, std::size_t number) {
  const std::string_view own = tokens[statement.operands[number].expression];
  for (std::size_t n = 0; n < number; ++n) {
    if (contains(own, tokens[statement.operands[n].expression])) return true;
  }
  return false;
}

// Whether it may have an operator that binds less tightly than an assignment or an argument list.
bool needsParentheses(const Tokens& tokens, Range expression) {
  for (Index i = expression.begin; i < expression.end; ++i) {
    if (tokens.is(i, tok::l_paren, tok::l_square)) i = std::min(tokens.partner(i), expression.end);
    if (tokens.is(i, tok::question, tok::comma, tok::equal)) return true;
  }
  return false;
}

// The lines as one text, which begins where the statement did.
std::string joined(const Translated& translated, const std::string& lineBreak, bool hasSemicolon) {
  std::string text;
  for (const std::string& line : translated.lines) {
    text += translated.isBlock ? concat(lineBreak, "  ", line)
            : text.empty()     ? line
                               : lineBreak + line;
  }
  if (!translated.isBlock) return hasSemicolon ? text : text.substr(0, text.size() - 1);
  text = text.empty() ? "{}" : concat("{", text, lineBreak, "}");
  return hasSemicolon ? text : concat("do ", text, " while (false)");
}

}  // namespace

std::vector<Argument> argumentsOf(const File& file, const AsmStatement& statement) {
  const Tokens& tokens = file.tokens;
  const std::optional<Macro> macro = macroOf(tokens, tokens.directiveAt(statement.whole.begin));
  std::vector<Argument> arguments;
  for (const auto& [constraint, expression] : statement.operands) {
    Argument argument{constraint};
    const bool isOutput = constraint.starts_with('=') || constraint.starts_with('+');
    const bool mayMove =
        isOutput && expression.size() > 1 && dependsOnOutput(tokens, statement, arguments.size());
    if (!mayMove && mayBeRepeated(file, expression, macro))
      argument.expression = tokens[expression];
    arguments.push_back(argument);
  }
  return arguments;
}

Edits replacingAsm(const File& file, const AsmStatement& statement,
                   const std::vector<Argument>& arguments, const Translated& translated) {
  const Tokens& tokens = file.tokens;
  const bool inMacro = tokens.inDirective(statement.whole.begin);
  Range whole = statement.whole;
  const bool hasSemicolon =
      tokens.is(whole.end, tok::semi) && tokens.inDirective(whole.end) == inMacro;
  if (hasSemicolon) ++whole.end;
  std::uint32_t begin = tokens.offset(whole.begin);
  std::uint32_t end = tokens.endOffset(whole.end - 1);
  const std::string_view before = lineBefore(file, begin);
  const std::string_view indent = before.substr(0, before.find_first_not_of(" \t"));
  const std::string_view ending = lineEnding(tokens.text());

  std::string text = joined(translated, concat(inMacro ? " \\" : "", ending, indent), hasSemicolon);
  if (!inMacro) {
    const bool startsLine = indent.size() == before.size();
    const bool goesOn = lineGoesOn(file, end);
    begin -= before.size() - (before.find_last_not_of(" \t") + 1);
    if (goesOn) end = tokens.text().find_first_not_of(" \t", end);
    text = concat(startsLine ? "" : ending, withLineEnding(kForNvidia, ending), indent,
                  tokens[whole], ending, "#else", ending, indent, text, ending, "#endif",
                  goesOn ? concat(ending, indent) : "");
  }

  Edits edits;
  std::size_t from = 0;
  std::string_view closing;
  for (std::size_t n = 0; n < arguments.size(); ++n) {
    if (!arguments[n].expression.empty()) continue;
    const Range kept = statement.operands[n].expression;
    const std::size_t mark = text.find(kKeptExpression, from);
    const bool isLoose = needsParentheses(tokens, kept);
    edits.push_back({begin, tokens.offset(kept.begin) - begin,
                     concat(closing, text.substr(from, mark - from), isLoose ? "(" : "")});
    closing = isLoose ? ")" : "";
    begin = tokens.endOffset(kept.end - 1);
    from = mark + 1;
  }
  edits.push_back({begin, end - begin, concat(closing, text.substr(from))});
  return edits;
}

Edits keepingDefinition(const File& file, Range directive) {
  const std::string_view ending = lineEnding(file.tokens.text());
  return file.wrapping(
      directive,
      concat(withLineEnding(kForNvidia, ending), file.tokens[directive], ending, "#else", ending),
      concat(ending, "#endif"));
}

}  // namespace hipify::ptx
