#include "hipify/report/diagnostics.h"

#include <algorithm>

#include "hipify/report/text.h"
#include "hipify/source/words.h"

namespace hipify {
namespace {

// A longer line is cut around the caret.
constexpr std::size_t kMaxShownBytes = 200;

bool continuesCharacter(char c) { return (c & 0xc0) == 0x80; }

std::string styled(std::string_view text, std::string_view style, bool colour) {
  return colour ? concat("\x1b[", style, "m", text, "\x1b[0m") : std::string(text);
}

std::string excerpt(std::string_view line, Position position, std::size_t length, bool colour) {
  std::size_t column = std::min<std::size_t>(position.column - 1, line.size());
  if (line.size() > kMaxShownBytes) {
    const std::size_t skipped = column - std::min(column, kMaxShownBytes / 2);
    line = line.substr(skipped, kMaxShownBytes);
    column -= skipped;
  }
  const bool isUtf8 = asUtf8(line).size() == line.size();
  std::string indent;
  for (const char c : line.substr(0, column)) {
    if (!isUtf8 || !continuesCharacter(c)) indent += c == '\t' ? '\t' : ' ';
  }
  const std::size_t underlined = std::max<std::size_t>(std::min(length, line.size() - column), 1);
  std::string number = std::to_string(position.line);
  number.insert(0, std::max<std::size_t>(number.size(), 5) - number.size(), ' ');
  return concat(number, " | ", asUtf8(forTerminal(line)), "\n", std::string(number.size(), ' '),
                " | ", indent,
                styled(concat("^", std::string(underlined - 1, '~')), "1;32", colour), "\n");
}

std::string heading(std::string_view path, Position position, Severity severity, bool colour) {
  const std::string_view style = severity == Severity::note      ? "1;36"
                                 : severity == Severity::warning ? "1;35"
                                                                 : "1;31";
  return concat(styled(forTerminal(place(path, position)) + ":", "1", colour), " ",
                styled(concat(severityName(severity), ":"), style, colour), " ");
}

}  // namespace

std::string_view severityName(Severity severity) {
  return severity == Severity::note ? "note" : severity == Severity::warning ? "warning" : "error";
}

std::string formatDiagnostic(std::string_view path, const Lines& lines, const Finding& finding,
                             bool colour) {
  const Position position = lines.position(finding.offset);
  std::string text =
      concat(heading(path, position, finding.severity, colour), forTerminal(finding.message), " [",
             finding.rule, "]\n", excerpt(lines[position.line], position, finding.length, colour));
  if (!finding.help.empty()) {
    text += concat(heading(path, position, Severity::note, colour), forTerminal(finding.help),
                   finding.fixable ? " (--fix does this)\n" : "\n");
  }
  return text;
}

std::string formatOutputPlace(std::string_view path, Position position, bool colour) {
  return heading(path, position, Severity::note, colour) + "this place in the translation\n";
}

}  // namespace hipify
