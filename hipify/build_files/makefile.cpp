#include <llvm/ADT/StringExtras.h>

#include "hipify/build_files/build_file.h"
#include "hipify/source/lines.h"
#include "hipify/source/words.h"

namespace hipify {
namespace {

bool endsLine(std::string_view text, std::size_t at) {
  return at >= text.size() || text[at] == '\n' || text[at] == '\r';
}

// A word ends at white space outside quotes and `$(NAME)`, or where a function such as
// `$(shell which nvcc)` closes.
std::size_t endOfWord(std::string_view text, std::size_t at, bool mayBeName) {
  int depth = 0;
  char quoting = 0;
  for (; !endsLine(text, at); ++at) {
    const char c = text[at];
    if (quoting != 0) {
      if (c == quoting) quoting = 0;
    } else if (c == '"' || c == '\'') {
      quoting = c;
    } else if (c == ' ' || c == '\t' || c == ';' || (c == '\\' && endsLine(text, at + 1)) ||
               (c == ')' && --depth < 0)) {
      break;
    } else if (c == '=' && mayBeName) {
      return at + 1;
    }
    depth += c == '(';
  }
  return at;
}

// The words of the line at `at`, with its continuations and without its comment; moves past it.
std::vector<std::string_view> wordsOfLine(std::string_view text, std::size_t& at) {
  std::vector<std::string_view> words;
  while (!endsLine(text, at) && text[at] != '#') {
    if (text[at] == '\\' && endsLine(text, at + 1)) {
      at = std::min(at + (text.compare(at + 1, 2, "\r\n") == 0 ? 3 : 2), text.size());
      continue;
    }
    if (words.empty() && text[at] == '@') ++at;
    const bool mayBeName = words.size() < 3 && at < text.size() && text[at] != '-' &&
                           (words.empty() || !words.back().starts_with('-'));
    const std::size_t end = endOfWord(text, at, mayBeName);
    if (end > at) words.push_back(text.substr(at, end - at));
    at = end > at || endsLine(text, at) ? end : at + 1;
  }
  while (!endsLine(text, at)) ++at;
  ++at;
  return words;
}

bool compiles(std::string_view word) {
  const std::string upper = llvm::StringRef(word).upper();
  return contains(upper, "NVCC") || contains(upper, "FLAGS") || contains(upper, "CUDA") ||
         contains(upper, "ARCH") || contains(upper, "GENCODE") || contains(upper, "OPT") ||
         isOneOf(upper, {"$(CC)", "$(CXX)", "${CC}", "${CXX}"});
}

}  // namespace

Translation translateMakefile(std::string_view text, const Options& options) {
  BuildFile file(text, options);
  if (file.isPorted()) return file.finish();
  const bool usesNvcc = llvm::StringRef(text).contains_insensitive("nvcc");
  for (std::size_t at = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
       at < text.size();) {
    const std::vector<std::string_view> words = wordsOfLine(text, at);
    if (!words.empty() && words[0] != "echo")
      file.translateFlags(words, usesNvcc && std::ranges::any_of(words, compiles));
  }
  return file.finish();
}

}  // namespace hipify
