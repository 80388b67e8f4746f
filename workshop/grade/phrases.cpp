#include "workshop/grade/phrases.h"

#include <algorithm>
#include <unordered_set>

#include "hipify/tokens/tokens.h"
#include "workshop/grade/file_choice.h"
#include "workshop/support/documents.h"

namespace hiplab {
namespace {

namespace tok = hipify::tok;

/// Far more than any answer has. It bounds the time that one huge file can take.
constexpr std::size_t kMostTokens = 20'000;

using Words = std::unordered_set<std::string_view>;

/// Blanks the comments and docstrings of Python, the shell, Make and CMake, and keeps the lines.
std::string withoutScriptComments(std::string text) {
  constexpr std::string_view kDocstring = R"(""")";
  for (std::size_t i = 0; i < text.size(); ++i) {
    std::size_t end = i;
    if (text[i] == '#' && (i == 0 || text[i - 1] != '$')) end = text.find('\n', i);
    if (text.compare(i, kDocstring.size(), kDocstring) == 0)
      end = std::min(text.find(kDocstring, i + kDocstring.size()), text.size()) + kDocstring.size();
    const auto isText = [](char c) { return c != '\n'; };
    std::replace_if(text.begin() + i, text.begin() + std::min(end, text.size()), isText, ' ');
    // To C++, Python's division and the shell's patterns would start a comment.
    if (text.compare(i, 2, "//") == 0 || text.compare(i, 2, "/*") == 0) text[i] = '%';
  }
  return text;
}

/// What can be added or dropped without changing a program.
bool isOrnament(const hipify::Tokens& tokens, hipify::Index i) {
  static const Words kOrnaments{"const", "constexpr", "static", "inline", "__restrict__"};
  const hipify::Range directive = tokens.directiveAt(i);
  return tokens.is(i, tok::l_brace, tok::r_brace) || kOrnaments.contains(tokens[i]) ||
         (!directive.empty() &&
          contains(Strings{"include", "pragma"}, tokens[directive.begin + 1]));
}

bool isKeyword(std::string_view word) {
  static const Words kKeywords{"if",    "else",     "for",    "while",  "do",      "return",
                               "break", "continue", "switch", "case",   "sizeof",  "struct",
                               "def",   "import",   "in",     "define", "template"};
  return kKeywords.contains(word);
}

struct Word {
  std::string_view text;
  bool isName;
};

/// A name stands for the place where the phrase first has it, so `a = a + b` is `x = x + y`.
std::uint64_t hashOfPhrase(const Word* words) {
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < kPhraseTokens; ++i) {
    std::size_t first = 0;
    while (words[i].isName && words[first].text != words[i].text) ++first;
    hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15 +
           (words[i].isName ? first + 1 : std::hash<std::string_view>()(words[i].text));
  }
  return hash;
}

}  // namespace

Phrases::Phrases(const std::string& file, std::string_view contents) {
  const bool isCpp =
      FileChooser::mayBeIncluded(file) || contains(Strings{".c", ".md"}, extension(file));
  const std::string plain = toPlainText(contents);
  const std::string text = isCpp ? plain : withoutScriptComments(plain);
  const hipify::Tokens tokens(text);
  std::vector<Word> words;
  std::uint32_t line = 1;
  std::uint32_t counted = 0;
  for (hipify::Index i = 0; i < tokens.size() && words.size() < kMostTokens; ++i) {
    if (isOrnament(tokens, i)) continue;
    line += std::count(text.begin() + counted, text.begin() + tokens.offset(i), '\n');
    counted = tokens.offset(i);
    lines.push_back(line);
    const bool isString = tokens.is(i, tok::string_literal, tok::char_constant);
    words.push_back({isString ? "\"" : tokens[i], tokens.isName(i) && !isKeyword(tokens[i])});
  }
  for (std::size_t i = 0; i + kPhraseTokens <= words.size(); ++i)
    hashes.push_back(hashOfPhrase(&words[i]));
}

}  // namespace hiplab
