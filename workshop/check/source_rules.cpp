#include "workshop/check/source_rules.h"

#include <algorithm>
#include <cctype>

#include "hipify/source/evaluate.h"
#include "hipify/source/outline.h"
#include "hipify/tokens/tokens.h"

namespace hiplab {
namespace {

using hipify::Index;
using hipify::Tokens;
namespace tok = hipify::tok;

bool isCode(const std::string& file) {
  return contains({".hip", ".cu", ".cuh", ".cpp", ".cc", ".h", ".hpp", ".inc", ".inl"},
                  extension(file));
}

std::string place(const std::string& file, const Tokens& tokens, Index i) {
  return concat(file, ':', 1 + std::ranges::count(tokens.text().substr(0, tokens.offset(i)), '\n'));
}

/// What follows `prefix` in `name`, if that starts with a capital: "Malloc" of "cudaMalloc".
std::string_view afterPrefix(std::string_view name, std::string_view prefix) {
  const bool matches = name.starts_with(prefix) && name.size() > prefix.size() &&
                       std::isupper(static_cast<unsigned char>(name[prefix.size()])) != 0;
  return matches ? name.substr(prefix.size()) : "";
}

bool hasCudaPrefix(std::string_view name) {
  const auto matches = [&](std::string_view prefix) { return !afterPrefix(name, prefix).empty(); };
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"cuda", "cublas", "curand", "cufft", "cusparse",
                                              "CUBLAS_", "CUDA_", "__CUDA_", "__CUDA"},
      matches);
}

bool isCudaHeader(std::string_view header) {
  const std::string name = fileName(header.substr(1));
  return header.starts_with('<') && (name.starts_with("cuda") || name.starts_with("cublas"));
}

/// Names such as `cudaCheck` that the attendee defines. An alias for HIP's own name is no port.
Strings ownNames(const Tokens& tokens) {
  Strings names;
  for (Index i = 0; i < tokens.size(); ++i) {
    if (!hasCudaPrefix(tokens[i])) continue;
    const bool macro = tokens[i - 1] == "define" && tokens.startsDirective(i - 2);
    const Index body =
        tokens.is(i + 1, tok::l_paren) ? tokens.partner(i + 1) + 1 : hipify::kNoToken;
    const bool function = tokens.is(body, tok::l_brace) && tokens.partner(body) < tokens.size();
    if (!macro && !function) continue;
    const hipify::Range definition =
        macro ? tokens.directiveAt(i) : hipify::Range{body, tokens.partner(body)};
    const std::string twin = concat("hip", afterPrefix(tokens[i], "cuda"));
    if (twin == "hip" || !contains(tokens[definition], twin)) names.emplace_back(tokens[i]);
  }
  return names;
}

std::string_view definedBy(const Tokens& tokens, hipify::Range directive) {
  return tokens[directive.begin + 1] == "define" ? tokens[directive.begin + 2] : "";
}

Strings macrosOfOtherFiles(const Files& attempt, const std::string& file) {
  Strings macros;
  for (const auto& [other, text] : attempt) {
    if (other == file || !isCode(other)) continue;
    const Tokens tokens(text);
    for (const hipify::Range directive : tokens.directives())
      macros.emplace_back(definedBy(tokens, directive));
  }
  return macros;
}

/// Whether a macro is defined in a HIP build for any AMD GPU; nothing if that cannot be told.
hipify::Value compilerDefines(std::string_view name) {
  if (contains({"__HIPCC__", "__HIP__", "__HIP_PLATFORM_AMD__"}, name)) return 1;
  const bool isNvidias = name.starts_with("__CUDA") || name.starts_with("__NV") ||
                         name.starts_with("__HIP_PLATFORM_NV") || name.starts_with("CUDA");
  if (isNvidias) return 0;
  return name.starts_with('_') || name.starts_with("HIP") ? hipify::Value() : 0;
}

/// Which tokens every build for AMD compiles. What is in doubt is left to the compiler.
/// `macros` are those that the attempt's other files define.
std::vector<bool> certainlyCompiled(const Tokens& tokens, const Strings& macros) {
  std::vector<bool> compiled(tokens.size(), true);
  const auto leaveOut = [&](hipify::Range range) {
    for (Index i = range.begin; i < range.end; ++i) compiled[i] = false;
  };
  const auto valueOf = [&](Index name, bool /*askingIfDefined*/) {
    const auto isDefinedBefore = [&](hipify::Range directive) {
      return directive.begin < name && definedBy(tokens, directive) == tokens[name];
    };
    const bool isOwn =
        contains(macros, tokens[name]) || std::ranges::any_of(tokens.directives(), isDefinedBefore);
    return isOwn ? std::nullopt : compilerDefines(tokens[name]);
  };
  for (const hipify::Conditional& conditional : hipify::findConditionals(tokens)) {
    bool isReached = true;
    for (std::size_t branch = 0; branch < conditional.branches.size(); ++branch) {
      const hipify::Range directive = conditional.branches[branch];
      const hipify::Value holds = hipify::conditionOf(tokens, directive, valueOf);
      if (!isReached || holds != 1) leaveOut(conditional.bodyOf(branch));
      isReached = isReached && holds == 0;
      // Without another branch, a test of __CUDA_ARCH__ loses the device's code on AMD.
      if (conditional.branches.size() > 1 ||
          !hipify::mentions(tokens, directive, {"__CUDA_ARCH__"}))
        leaveOut(directive);
    }
  }
  return compiled;
}

bool isCuda(const Tokens& tokens, Index i, const Strings& own) {
  if (tokens.is(i, tok::header_name)) return isCudaHeader(tokens[i]);
  return tokens.isName(i) && hasCudaPrefix(tokens[i]) && !contains(own, tokens[i]);
}

/// An empty statement only holds back the optimiser, and does so on any processor.
bool isAssembly(const Tokens& tokens, Index i) {
  if (tokens[i] != "asm" && tokens[i] != "__asm__" && tokens[i] != "__asm") return false;
  Index open = i + 1;
  while (tokens.isName(open)) ++open;
  return tokens[open + 1] != "\"\"" ||
         !tokens.is(open + 2, tok::colon, tok::coloncolon, tok::r_paren);
}

bool mentions(const std::string& file, const std::string& text, const std::string& name) {
  if (!isCode(file)) return contains(text, name);
  const Tokens tokens(text);
  for (Index i = 0; i < tokens.size(); ++i) {
    if (tokens[i] == name) return true;
  }
  return false;
}

Failure listing(std::string id, std::string_view headline, const Strings& places) {
  return {std::move(id), concat(headline, '\n', indent(excerpt(join(places, "\n"), 12), 2))};
}

MaybeFailure checkPort(const Files& attempt) {
  Strings own;
  for (const auto& [file, text] : attempt) {
    if (isCode(file)) append(own, ownNames(Tokens(text)));
  }
  Strings cuda;
  Strings ptx;
  for (const auto& [file, text] : attempt) {
    if (!isCode(file)) continue;
    const Tokens tokens(text);
    const std::vector<bool> compiled = certainlyCompiled(tokens, macrosOfOtherFiles(attempt, file));
    for (Index i = 0; i < tokens.size(); ++i) {
      if (!compiled[i]) continue;
      if (isCuda(tokens, i, own)) cuda.push_back(concat(place(file, tokens, i), ": ", tokens[i]));
      if (isAssembly(tokens, i)) ptx.push_back(concat(place(file, tokens, i), ": inline assembly"));
    }
  }
  if (!cuda.empty()) {
    return listing("cuda-remains", concat("CUDA remains in ", counted(cuda.size(), "place"), ':'),
                   cuda);
  }
  if (!ptx.empty()) {
    return listing("ptx-remains", "PTX runs on NVIDIA GPUs only. Write this in HIP C++:", ptx);
  }
  return std::nullopt;
}

}  // namespace

MaybeFailure checkSources(const Exercise& exercise, const Files& attempt) {
  for (const std::string& file : exercise.edit) {
    if (!attempt.contains(file)) {
      return Failure{"missing-file",
                     concat(file, " does not exist. README.md says how to make it.")};
    }
    if (attempt.at(file).find('\0') != std::string::npos) {
      return Failure{"not-text", concat(file, " is not a text file. Save it as plain text.")};
    }
  }
  if (MaybeFailure failure = exercise.ported ? checkPort(attempt) : std::nullopt) return failure;
  for (const SourceRule& rule : exercise.rules) {
    const auto mentioned = [&](const std::string& name) {
      return mentions(rule.file, attempt.at(rule.file), name);
    };
    if (!std::ranges::all_of(rule.uses, mentioned) || std::ranges::any_of(rule.avoids, mentioned)) {
      return Failure{rule.id, concat(rule.file, ": ", rule.message)};
    }
  }
  return std::nullopt;
}

}  // namespace hiplab
