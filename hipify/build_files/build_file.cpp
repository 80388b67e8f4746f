#include "hipify/build_files/build_file.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include "hipify/source/lines.h"
#include "hipify/source/words.h"
#include "support/nvcc_flags.h"

namespace hipify {
namespace {

// Other programs have these too: `cmake -G`, `gzip -dc`, a Mac's `-arch`.
bool isAmbiguous(std::string_view name) {
  return isOneOf(name, {"-G", "-dc", "-arch", "-code", "--threads", "-restrict", "--std",
                        "--include-path", "--options-file"});
}

// `-Xcompiler "-Wall,-O2"` passes on two flags, and `-Xcompiler -Wl,x` one.
std::string passedOn(llvm::StringRef value) {
  std::string flags = value.trim("\"'\\").str();
  for (std::size_t at = 0;
       !value.contains("-Wl,") && (at = flags.find(",-", at)) != std::string::npos;)
    flags[at] = ' ';
  return flags;
}

}  // namespace

void BuildFile::replace(std::string_view word, std::string replacement) {
  replace(word, word, std::move(replacement));
}

void BuildFile::replace(std::string_view first, std::string_view last, std::string replacement) {
  result_.edits.push_back(
      {offsetOf(first), static_cast<std::uint32_t>(offsetOf(last) + last.size() - offsetOf(first)),
       std::move(replacement)});
}

void BuildFile::insertAbove(std::string_view word, const std::vector<std::string>& lines) {
  const std::string_view before = text.substr(0, offsetOf(word));
  const std::string_view indent = before.substr(before.find_last_not_of(" \t") + 1);
  std::string inserted;
  for (const std::string& line : lines) inserted += concat(line, lineEnding(text), indent);
  replace(word.substr(0, 0), std::move(inserted));
}

void BuildFile::warn(std::string_view word, std::string message, std::string help) {
  if (options.disabledRules.contains("build-file")) return;
  ++result_.warnings;
  result_.findings.push_back({"build-file", Severity::warning, offsetOf(word),
                              static_cast<std::uint32_t>(word.size()), std::move(message),
                              std::move(help)});
}

std::string BuildFile::targets(std::string_view separator) const {
  return llvm::join(options.targets, separator);
}

void BuildFile::translatePath(std::string_view word) {
  constexpr std::string_view kToolkit = "/usr/local/cuda";
  if (word.ends_with("nvcc") && (word.size() == 4 || word.ends_with("/nvcc"))) {
    return replace(word, "hipcc");
  }
  if (const std::size_t at = word.find(kToolkit); at != std::string_view::npos) {
    const std::string_view root = word.substr(at, word.find('/', at + kToolkit.size()) - at);
    replace(root, "/opt/rocm");
    if (word.ends_with("/lib64")) replace(word.substr(word.size() - 2), "");
  }
  if (word.starts_with("-lnv") || word.starts_with("-lnpp") ||
      (word.starts_with("-lcu") && !isOneOf(word, {"-lcurl", "-lcurses", "-lcups", "-lcunit"}))) {
    warn(word, concat("ROCm has no counterpart of ", quote(word)),
         "link the library that replaces it");
  }
}

void BuildFile::translateFlags(const std::vector<std::string_view>& words, bool compiles) {
  bool namedTargets = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view first = words[i];
    const std::string_view name = first.substr(0, first.find('='));
    const bool isJoined = name.size() < first.size();
    const std::string_view value = isJoined               ? first.substr(name.size() + 1)
                                   : i + 1 < words.size() ? words[i + 1]
                                                          : "";
    const hiplab::NvccFlag* flag =
        first.starts_with('-') ? hiplab::findNvccFlag(name, value) : nullptr;
    if (!flag ||
        (isAmbiguous(name) && (!compiles || isOneOf(value, {"x86_64", "arm64", "i386"})))) {
      translatePath(first);
      continue;
    }
    if (flag->takesValue && !isJoined && i + 1 < words.size()) ++i;
    const bool isForPreprocessor = flag->role == hiplab::NvccFlag::Role::preprocessor;
    std::string hip = flag->hipWith(isForPreprocessor ? std::string(value) : passedOn(value));
    if (flag->hip.ends_with('$'))
      hip =
          std::exchange(namedTargets, true) ? "" : "--offload-arch=" + targets(" --offload-arch=");
    if (options.roc && isOneOf(hip, {"-lhipblas", "-lhiprand", "-lhipsparse", "-lhipsolver"}))
      hip.replace(2, 3, "roc");
    replace(first, words[i], std::move(hip));
    if (!flag->warning.empty())
      warn(first, concat(quote(first), " has no exact counterpart"), std::string(flag->warning));
  }
}

bool BuildFile::isPorted() const {
  static const llvm::Regex namesRocm(
      "^[^#]*(HIP_PLATFORM|CMAKE_HIP_|hipcc|--offload-arch|[ \"(](HIP|hip)([ \")\r]|$)|"
      "find_package *\\( *(hip|roc))",
      llvm::Regex::Newline);
  const llvm::StringRef all = text;
  return (all.contains_insensitive("hip") || all.contains("roc") || all.contains("--offload")) &&
         namesRocm.match(all);
}

Translation BuildFile::finish() {
  normalise(result_.edits);
  result_.text = applyEdits(text, result_.edits);
  std::ranges::stable_sort(result_.findings, {}, &Finding::offset);
  return std::move(result_);
}

}  // namespace hipify
