#include "hipify/build_files/setup_script.h"

#include <cctype>
#include <map>

#include "hipify/build_files/flags.h"
#include "support/text.h"

namespace hipify {
namespace {

struct PythonToken {
  enum class Kind { name, string, mark, lineEnd };

  Kind kind;
  std::string_view text;
  std::string_view value = {};  ///< Of a string, between its quotes.
};

using Kind = PythonToken::Kind;

bool isNameCharacter(char c) { return std::isalnum(c & 0xff) != 0 || c == '_'; }

// `start` is that of its prefix, as in f"...".
PythonToken readString(std::string_view text, std::size_t start, std::size_t open) {
  const std::string triple(3, text[open]);
  const std::string_view mark = text.substr(open, text.compare(open, 3, triple) == 0 ? 3 : 1);
  const std::size_t first = open + mark.size();
  std::size_t at = first;
  while (at < text.size() && text.compare(at, mark.size(), mark) != 0)
    at += text[at] == '\\' ? 2 : 1;
  return {Kind::string, text.substr(start, at + mark.size() - start),
          text.substr(first, at - first)};
}

// A line's end counts only outside brackets.
std::vector<PythonToken> tokensOf(std::string_view text) {
  std::vector<PythonToken> tokens;
  int depth = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    std::size_t end = at;
    while (end < text.size() && isNameCharacter(text[end])) ++end;
    if (c == '#') {
      at = text.find_first_of("\r\n", at);
    } else if (c == '\\') {
      at += text.compare(at + 1, 2, "\r\n") == 0 ? 3 : 2;
    } else if (isBlank(c) || (isLineEnd(c) && depth > 0)) {
      ++at;
    } else {
      if (end - at <= 2 && end < text.size() && (text[end] == '"' || text[end] == '\'')) {
        tokens.push_back(readString(text, at, end));
      } else if (end > at) {
        tokens.push_back({Kind::name, text.substr(at, end - at)});
      } else {
        tokens.push_back({isLineEnd(c) ? Kind::lineEnd : Kind::mark, text.substr(at, 1)});
        depth = std::max(
            depth + (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}'), 0);
      }
      at += tokens.back().text.size();
    }
  }
  return tokens;
}

class Translator {
 public:
  explicit Translator(BuildFile& file)
      : file_(file), tokens_(tokensOf(file.body())), readers_(tokens_.size(), Reader::unknown) {}

  void translate() {
    if (std::ranges::any_of(tokens_, [](const PythonToken& token) {
          return isOneOf(token.text, {"hip", "ROCM_HOME", "IS_HIP_EXTENSION"}) ||
                 contains(token.value, "hipcc");
        })) {
      const auto nvcc = std::ranges::find(tokens_, "nvcc", &PythonToken::value);
      if (nvcc != tokens_.end()) file_.warnOfBothVendors(nvcc->text);
      return;
    }
    usesPyTorch_ = std::ranges::any_of(
        tokens_, [](const PythonToken& token) { return token.text == "CUDAExtension"; });
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (isKey(i, "nvcc")) follow(i + 2, Reader::nvcc);
      if (isKey(i, "cxx")) follow(i + 2, Reader::hostCompiler);
      if (at(i) == "extra_cuda_cflags" && at(i + 1) == "=") follow(i + 2, Reader::nvcc);
    }
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (tokens_[i].kind == Kind::string) i = translateString(i);
      if (tokens_[i].kind == Kind::name) translateName(i);
    }
  }

 private:
  [[nodiscard]] std::string_view at(std::size_t i) const {
    return i < tokens_.size() ? tokens_[i].text : "";
  }

  [[nodiscard]] bool isKey(std::size_t i, std::string_view key) const {
    return tokens_[i].value == key && isOneOf(at(i + 1), {":", "]"});
  }

  // The token after the expression that starts at `i`.
  [[nodiscard]] std::size_t endOfExpression(std::size_t i) const {
    for (int depth = 0; i < tokens_.size() && tokens_[i].kind != Kind::lineEnd; ++i) {
      if (depth == 0 && isOneOf(at(i), {",", ")", "]", "}"})) break;
      depth +=
          (isOneOf(at(i), {"(", "[", "{"}) ? 1 : 0) - (isOneOf(at(i), {")", "]", "}"}) ? 1 : 0);
    }
    return i;
  }

  // Gives the expression its reader, and so all that is put into the variables that it names.
  void follow(std::size_t first, Reader reader) {
    std::vector<std::size_t> starts{first};
    std::set<std::string_view> followed;
    while (!starts.empty()) {
      const std::size_t start = starts.back();
      starts.pop_back();
      for (std::size_t i = start, end = endOfExpression(start); i < end; ++i) {
        if (readers_[i] != Reader::nvcc) readers_[i] = reader;
        if (tokens_[i].kind != Kind::name || at(i - 1) == "." || !followed.insert(at(i)).second)
          continue;
        for (std::size_t use = 0; use < tokens_.size(); ++use) {
          const bool startsStatement = use == 0 || tokens_[use - 1].kind == Kind::lineEnd;
          if (startsStatement && at(use) == at(i)) starts.push_back(use + 1);
        }
      }
    }
  }

  [[nodiscard]] bool isInListOfLibraries(std::size_t i) const {
    while (i > 0 && (tokens_[i].kind == Kind::string || at(i) == ",")) --i;
    return i >= 2 && at(i) == "[" &&
           (at(i - 2) == "libraries" || tokens_[i - 2].value == "libraries");
  }

  // The start of the element after the one at `i`: in its list, or in the next `append`.
  [[nodiscard]] std::size_t nextElement(std::size_t i) const {
    std::size_t end = endOfExpression(i);
    if (at(end) == ",") return isOneOf(at(end + 1), {"]", ")", ""}) ? i : end + 1;
    if (!isAppended(i)) return i;
    for (++end; end < tokens_.size() && tokens_[end].kind == Kind::lineEnd;) ++end;
    return at(end) == at(i - 4) && at(end + 2) == "append" && end + 4 < tokens_.size() ? end + 4
                                                                                       : i;
  }

  [[nodiscard]] bool isAppended(std::size_t i) const {
    return i >= 4 && at(i - 2) == "append" && at(i - 1) == "(";
  }

  // Returns the last token that it has used.
  std::size_t translateString(std::size_t i) {
    const PythonToken& token = tokens_[i];
    if (isInListOfLibraries(i)) {
      const auto change =
          translateFlag(concat("-l", token.value), "", Reader::hostCompiler, file_.options);
      if (change && !change->warning.empty()) file_.warn(token.text, change->warning, change->help);
      if (change)
        file_.replace(token.value, change->flags.empty() ? "amdhip64" : change->flags.substr(2));
      return i;
    }
    const std::size_t next = nextElement(i);
    const bool isKnown =
        next != i && tokens_[next].kind == Kind::string && endOfExpression(next) == next + 1;
    const auto change = translateFlag(token.value,
                                      next == i ? ""
                                      : isKnown ? tokens_[next].value
                                                : "$",
                                      readers_[i], file_.options);
    if (!change) {
      translateOtherString(i);
      return i;
    }
    if (!change->warning.empty()) file_.warn(token.text, change->warning, change->help);
    if (change->flags == token.value) return i;
    if (change->takesNextWord && contains(change->flags, "$") && !isKnown) {
      if (change->passesValueOn) {
        replaceElement(i, "");
      } else {
        file_.warn(token.text, concat("cannot tell the value of ", quote(token.value)),
                   "give Clang's flag for the same");
      }
      return i;
    }
    // As in "-Xcompiler=" + flag.
    if (change->passesValueOn && endOfExpression(i) > i + 1) {
      file_.replace(token.value, change->flags);
      return i;
    }
    if (!change->takesNextWord) return replaceElement(i, change->flags);
    replaceElement(i, "");
    return replaceElement(next, change->flags);
  }

  std::size_t replaceElement(std::size_t i, const std::string& flags) {
    const PythonToken& token = tokens_[i];
    const std::size_t end = std::max(endOfExpression(i), i + 1);
    const std::string_view element = spanOf(token.text, at(end - 1));
    const bool isInList = isOneOf(at(i - 1), {"[", ","}) || (at(i - 1) == "(" && at(end) == ",");
    if (!flags.empty() && !contains(flags, " ")) {
      file_.replace(token.value, flags);
      return i;
    }
    if (!isInList && !isAppended(i)) {
      file_.warn(token.text,
                 concat("cannot tell how ", quote(token.value), " reaches the compiler"),
                 flags.empty() ? "remove it" : "pass " + flags);
    } else if (!flags.empty()) {
      const std::string_view open = spanOf(token.text, token.value.substr(0, 0));
      const std::string separator = concat(open.substr(open.size() - 1), ", ", open);
      file_.replace(token.value, hiplab::replaceAll(flags, " ", separator));
      if (isInList) return i;
      file_.replace(spanOf(at(i - 2), at(i - 1)), "extend([");
      file_.insertAfter(element, "]");
    } else if (!isInList) {
      // The statement may be all of its block.
      file_.replace(spanOf(at(i - 2), element), "extend([]");
    } else if (at(end) == ",") {
      file_.removeLine(spanOf(element, at(end)));
    } else {
      file_.removeLine(element);
    }
    return end - 1;
  }

  void translateOtherString(std::size_t i) {
    const std::string_view value = tokens_[i].value;
    translatePath(file_, value, "/opt/rocm");
    if (value.find_first_of("\r\n") != std::string_view::npos) return;
    if ((isNvcc(value) || value.starts_with("nvcc ")) && !(usesPyTorch_ && isKey(i, "nvcc"))) {
      file_.warn(tokens_[i].text, "this script looks for nvcc, or runs it, by itself",
                 "make it use hipcc, and check what it decides by nvcc's version");
    } else if (value == "TORCH_CUDA_ARCH_LIST") {
      file_.warn(tokens_[i].text, "PyTorch for ROCm does not read TORCH_CUDA_ARCH_LIST",
                 "name the GPUs in PYTORCH_ROCM_ARCH");
    }
  }

  void translateName(std::size_t i) {
    if (usesPyTorch_ && at(i) == "CUDA_HOME") file_.replace(at(i), "ROCM_HOME");
    if (at(i) == "cuda" && at(i - 2) == "version") {
      file_.warn(at(i), "torch.version.cuda is None in PyTorch for ROCm",
                 "read torch.version.hip, and check what the script decides by it");
    }
  }

  BuildFile& file_;
  std::vector<PythonToken> tokens_;
  std::vector<Reader> readers_;
  bool usesPyTorch_ = false;
};

}  // namespace

void translateSetupScript(BuildFile& file) { Translator(file).translate(); }

}  // namespace hipify
