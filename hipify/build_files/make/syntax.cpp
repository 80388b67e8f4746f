#include "hipify/build_files/make/syntax.h"

#include <cctype>

#include "hipify/build_files/build_file.h"

namespace hipify::make {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr int kMaxNesting = 24;

// The length of the backslash and line end at `at`, or 0.
std::size_t continuationAt(std::string_view text, std::size_t at) {
  if (text[at] != '\\' || at + 1 >= text.size() || !isLineEnd(text[at + 1])) return 0;
  return text.compare(at + 1, 2, "\r\n") == 0 ? 3 : 2;
}

std::size_t skipSpace(std::string_view text, std::size_t at) {
  while (at < text.size()) {
    const std::size_t length =
        isBlank(text[at]) || isLineEnd(text[at]) ? 1 : continuationAt(text, at);
    if (length == 0) break;
    at += length;
  }
  return at;
}

// Make counts only the kind of bracket that opened the expansion.
std::size_t closingBracket(std::string_view text, std::size_t open) {
  const char close = text[open] == '(' ? ')' : '}';
  int depth = 0;
  for (std::size_t at = open; at < text.size(); ++at) {
    depth += (text[at] == text[open]) - (text[at] == close);
    if (depth == 0) return at;
  }
  return text.size();
}

bool opensExpansion(std::string_view text, std::size_t at) {
  return text.compare(at, 2, "$(") == 0 || text.compare(at, 2, "${") == 0;
}

// The first of `marks` that is outside expansions and brackets, and not escaped.
std::size_t findOutside(std::string_view text, std::string_view marks, std::size_t at = 0) {
  for (; at < text.size(); ++at) {
    if (opensExpansion(text, at)) {
      at = closingBracket(text, at + 1);
    } else if (text[at] == '\\') {
      ++at;
    } else if (marks.find(text[at]) != kNone) {
      return at;
    }
  }
  return kNone;
}

// Commas after a function's last argument are part of it. 0 for what is no function.
std::size_t argumentCount(std::string_view function) {
  if (isListed(function, " call and or ")) return kNone;
  if (isListed(function, " if foreach subst patsubst wordlist let ")) return 3;
  if (isListed(function, " filter filter-out findstring addprefix addsuffix join word file "))
    return 2;
  return isListed(function,
                  " strip sort words firstword lastword dir notdir suffix basename wildcard "
                  "realpath abspath value eval origin flavor shell error warning info ")
             ? 1
             : 0;
}

Words wordsOf(std::string_view text, int nesting);

Expansion expansionOf(std::string_view text, std::string_view inside, int nesting) {
  Expansion expansion{text, inside};
  if (nesting > kMaxNesting) return expansion;
  const std::size_t end = findOutside(inside, " \t:");
  if (end == kNone || (inside[end] != ':' && argumentCount(inside.substr(0, end)) == 0))
    return expansion;
  std::string_view rest = inside.substr(end + 1);
  const bool substitutes = inside[end] == ':';
  expansion.variable = substitutes ? inside.substr(0, end) : std::string_view();
  expansion.function = substitutes ? std::string_view() : inside.substr(0, end);
  const std::size_t count = substitutes ? 2 : argumentCount(expansion.function);
  while (expansion.arguments.size() + 1 < count) {
    const std::size_t separator = findOutside(rest, substitutes ? "=" : ",");
    if (separator == kNone) break;
    expansion.arguments.push_back(wordsOf(rest.substr(0, separator), nesting + 1));
    rest.remove_prefix(separator + 1);
  }
  expansion.arguments.push_back(wordsOf(rest, nesting + 1));
  return expansion;
}

// Adds the expansion at `at` to `word`, and returns its length; 0 if there is none.
std::size_t readExpansion(std::string_view text, std::size_t at, int nesting, Word& word) {
  const auto addCommand = [&](std::size_t start, std::size_t end) {
    word.expansions.push_back({text.substr(at, end + 1 - at), {}, "shell", {{}}});
    if (nesting <= kMaxNesting)
      word.expansions.back().arguments[0] = wordsOf(text.substr(start, end - start), nesting + 1);
  };
  if (text.compare(at, 3, "$$(") == 0) {
    addCommand(at + 3, closingBracket(text, at + 2));
  } else if (text.compare(at, 2, "$$") == 0) {
    return 2;
  } else if (opensExpansion(text, at)) {
    const std::size_t end = closingBracket(text, at + 1);
    word.expansions.push_back(
        expansionOf(text.substr(at, end + 1 - at), text.substr(at + 2, end - at - 2), nesting));
  } else if (text[at] == '$' && at + 1 < text.size() && std::isgraph(text[at + 1] & 0xff) != 0) {
    word.expansions.push_back({text.substr(at, 2), text.substr(at + 1, 1)});
  } else if (text[at] == '`' && text.find('`', at + 1) != kNone) {
    addCommand(at + 1, text.find('`', at + 1));
  } else if (text[at] == '@') {
    const std::size_t end = text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789", at + 1);
    if (end == kNone || end == at + 1 || text[end] != '@') return 0;
    word.expansions.push_back({text.substr(at, end + 1 - at), text.substr(at + 1, end - at - 1)});
  } else {
    return 0;
  }
  return word.expansions.back().text.size();
}

std::size_t operatorLength(std::string_view text, std::size_t at) {
  if (text.compare(at, 2, "&&") == 0 || text.compare(at, 2, "||") == 0) return 2;
  return text[at] == ';' || text[at] == '|' || text[at] == '(' || text[at] == ')' ? 1 : 0;
}

Word readWord(std::string_view text, std::size_t start, int nesting) {
  if (const std::size_t length = operatorLength(text, start)) return {text.substr(start, length)};
  Word word;
  char quoting = 0;
  int depth = 0;
  std::size_t at = start;
  while (at < text.size()) {
    if (const std::size_t length = readExpansion(text, at, nesting, word)) {
      at += length;
      continue;
    }
    const char c = text[at];
    if (quoting != 0) {
      if (c == quoting) quoting = 0;
    } else if ((c == '"' || c == '\'') && text.find(c, at + 1) != kNone) {
      quoting = c;
    } else if (c == '(' || (c == ')' && depth > 0)) {
      depth += c == '(' ? 1 : -1;
    } else if (skipSpace(text.substr(0, at + 2), at) > at || operatorLength(text, at) > 0) {
      break;
    }
    at += c == '\\' ? 2 : 1;
  }
  word.text = text.substr(start, at - start);
  return word;
}

Words wordsOf(std::string_view text, int nesting) {
  Words words;
  for (std::size_t at = skipSpace(text, 0); at < text.size();
       at = skipSpace(text, at + words.back().text.size()))
    words.push_back(readWord(text, at, nesting));
  return words;
}

std::string_view firstWord(std::string_view line) {
  line.remove_prefix(skipSpace(line, 0));
  return line.substr(0, line.find_first_of(" \t(\\"));
}

std::string_view after(std::string_view line, std::string_view word) {
  return line.substr(word.data() + word.size() - line.data());
}

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) { file_.start = text.substr(text.size()); }

  Makefile parse() {
    while (at_ < text_.size()) {
      const std::string_view line = nextLine();
      if (file_.start.empty() && !line.starts_with('#') && skipSpace(line, 0) < line.size())
        file_.start = line;
      parseLine(line);
    }
    return std::move(file_);
  }

 private:
  std::string_view nextLine() {
    const std::size_t start = at_;
    while (at_ < text_.size() && !isLineEnd(text_[at_]))
      at_ += std::max<std::size_t>(continuationAt(text_, at_), 1);
    return text_.substr(start, at_++ - start);
  }

  void parseLine(std::string_view line) {
    if (line.starts_with('\t') && isInRule_ && firstWord(line) != "endef") return addCommand(line);
    line = line.substr(0, findOutside(line, "#"));
    std::string_view keyword = firstWord(line);
    while (isOneOf(keyword, {"override", "export", "private", "else"})) {
      line = after(line, keyword);
      if (keyword == "else" && !firstWord(line).empty()) --conditions_;
      keyword = firstWord(line);
    }
    if (keyword.empty() && skipSpace(line, 0) == line.size()) return;
    if (isOneOf(keyword, {"ifeq", "ifneq", "ifdef", "ifndef"}) ||
        (keyword == "if" && defines_ == 0)) {
      ++conditions_;
      addCondition(after(line, keyword));
    } else if (keyword == "endif") {
      --conditions_;
    } else if (isOneOf(keyword, {"define", "endef"})) {
      defines_ = std::max(defines_ + (keyword == "define" ? 1 : -1), 0);
      isInRule_ = keyword == "define";
      if (isInRule_) file_.rules.emplace_back();
    } else if (isOneOf(keyword, {"include", "-include", "sinclude"})) {
      for (Word& word : parseWords(after(line, keyword))) file_.includes.push_back(std::move(word));
    } else if (!addAssignment(line, false) && !addRule(line)) {
      addExpression(line);
    }
  }

  void addCommand(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of("@+- \t"), line.size()));
    Words words = parseWords(line);
    words.erase(std::ranges::find_if(words, [](const Word& word) { return word.text[0] == '#'; }),
                words.end());
    file_.rules.back().recipe.push_back(std::move(words));
  }

  void addCondition(std::string_view operands) {
    const std::size_t open = skipSpace(operands, 0);
    if (open < operands.size() && operands[open] == '(') {
      operands = operands.substr(open + 1, closingBracket(operands, open) - open - 1);
      if (const std::size_t comma = findOutside(operands, ","); comma != kNone) {
        file_.expressions.push_back(parseWords(operands.substr(0, comma)));
        operands.remove_prefix(comma + 1);
      }
    }
    file_.expressions.push_back(parseWords(operands));
  }

  bool addAssignment(std::string_view line, bool isConditional) {
    const std::size_t equals = findOutside(line, "=");
    if (equals == kNone || equals == 0) return false;
    const std::size_t nameEnd = line.find_last_not_of(":+?!", equals - 1) + 1;
    const Words names = parseWords(line.substr(0, nameEnd));
    if (names.size() != 1 || findOutside(names[0].text, ":") != kNone) return false;
    file_.assignments.push_back({names[0].text, line[equals - 1] == '+',
                                 isConditional || conditions_ > 0 || defines_ > 0,
                                 parseWords(line.substr(equals + 1))});
    isInRule_ &= defines_ > 0;
    return true;
  }

  bool addRule(std::string_view line) {
    std::size_t colon = findOutside(line, ":");
    if (colon == kNone) return false;
    Rule rule{parseWords(line.substr(0, colon))};
    line.remove_prefix(std::min(line.find_first_not_of(':', colon), line.size()));
    if (addAssignment(line, true)) return true;
    const std::size_t semicolon = findOutside(line, ";");
    std::string_view prerequisites = line.substr(0, semicolon);
    // A static pattern rule has its pattern between two colons.
    colon = findOutside(prerequisites, ":");
    if (colon != kNone) prerequisites.remove_prefix(colon + 1);
    rule.prerequisites = parseWords(prerequisites.substr(0, findOutside(prerequisites, "|")));
    file_.rules.push_back(std::move(rule));
    isInRule_ = true;
    if (semicolon != kNone) addCommand(line.substr(semicolon + 1));
    return true;
  }

  void addExpression(std::string_view line) {
    if (defines_ > 0) return addCommand(line);
    file_.expressions.push_back(parseWords(line));
    for (const Word& word : file_.expressions.back()) addEvaluated(word);
  }

  // `$(eval NAME += value)` assigns, also within other functions.
  void addEvaluated(const Word& word) {
    for (const Expansion& expansion : word.expansions) {
      for (const Words& argument : expansion.arguments) {
        if (expansion.function == "eval" && !argument.empty() &&
            addAssignment(spanOf(argument.front().text, argument.back().text), true))
          continue;
        for (const Word& inner : argument) addEvaluated(inner);
      }
    }
  }

  std::string_view text_;
  std::size_t at_ = 0;
  int conditions_ = 0;
  int defines_ = 0;
  bool isInRule_ = false;
  Makefile file_;
};

}  // namespace

Makefile parse(std::string_view text) { return Parser(text).parse(); }

Words parseWords(std::string_view text) { return wordsOf(text, 0); }

std::vector<std::span<const Word>> commandsOf(const Words& line) {
  std::vector<std::span<const Word>> commands;
  const auto isOperator = [](const Word& word) { return operatorLength(word.text, 0) > 0; };
  const auto redirects = [](const Word& word) {
    const std::size_t at = word.text.find_first_not_of("12&");
    return at != kNone && (word.text[at] == '>' || word.text[at] == '<');
  };
  for (auto start = line.begin(); start != line.end();) {
    const auto end = std::find_if(start, line.end(), isOperator);
    const std::span<const Word> command(start, std::find_if(start, end, redirects));
    if (!command.empty()) commands.push_back(command);
    start = end == line.end() ? end : end + 1;
  }
  return commands;
}

}  // namespace hipify::make
