#include "hipify/build_files/configure_script.h"

#include "hipify/build_files/flags.h"
#include "hipify/mappings/mapping.h"
#include "hipify/source/lines.h"

namespace hipify {
namespace {

constexpr std::string_view kRocm = "${ROCM_PATH:-/opt/rocm}";

using Words = std::vector<std::string_view>;

// The words of a line, without its comment, m4's quotes and the shell's. `NAME=` is a word too.
Words wordsOf(std::string_view line) {
  Words words;
  for (std::size_t at = 0; (at = line.find_first_not_of(" \t[](),;\"'`\\", at)) < line.size();) {
    const bool isFlag = line[at] == '-';
    std::size_t end =
        std::min(line.find_first_of(isFlag ? " \t]);\"'`" : " \t[](),;\"'`", at), line.size());
    // A flag's own brackets, as in `code=[sm_80]` and `sm_$(...)`, belong to it.
    while (isFlag && end < line.size() && (line[end] == ']' || line[end] == ')') &&
           std::ranges::count(line.substr(at, end - at), line[end] == ']' ? '[' : '(') >
               std::ranges::count(line.substr(at, end - at), line[end]))
      end = std::min(line.find_first_of(" \t]);\"'`", end + 1), line.size());
    // The value of -gencode has a comma.
    if (line.compare(at, 5, "arch=") == 0) {
      end = std::min(line.find_first_of(" \t]);\"'`", at), line.size());
    } else if (const std::size_t equals = line.find('=', at); !isFlag && equals < end) {
      end = equals + 1;
    }
    const std::string_view word = line.substr(at, end - at);
    if (word == "dnl" || word[0] == '#') break;
    words.push_back(word);
    at = end;
  }
  return words;
}

// AC_CHECK_LIB(cudart, cudaMalloc) and AC_SEARCH_LIBS(cudaMalloc, cudart).
void translateLibraryCheck(BuildFile& file, std::string_view library, std::string_view function) {
  const auto hip = translateLibrary(library, file.options);
  if (!hip) return;
  const Mapping* mapping = findMapping(function, hashName(function));
  if (hip->empty() || (function != "main" && (!mapping || !mapping->hip.name))) {
    return file.warn(library, concat("cannot translate this check for ", quote(function)),
                     "check for a function of ROCm's");
  }
  file.replace(library, *hip);
  if (mapping) file.replace(function, mapping->hip.name);
}

void translateLine(BuildFile& file, const Words& words, std::string& assignments) {
  const std::string_view first = words[0];
  if (first.starts_with("AC_MSG_") || isOneOf(first, {"echo", "AS_HELP_STRING", "AC_ARG_VAR"}))
    return;
  if (words.size() > 2 && first == "AC_CHECK_LIB") translateLibraryCheck(file, words[1], words[2]);
  if (words.size() > 2 && first == "AC_SEARCH_LIBS")
    translateLibraryCheck(file, words[2], words[1]);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (isNvcc(word)) {
      file.replace(word, "hipcc");
      const bool isAssigned = i > 0 && words[i - 1].ends_with('=');
      if (isAssigned || i > 1)
        assignments +=
            concat(isAssigned ? words[i - 1] : words[1], isAssigned ? "" : "=", "nvcc\n");
    } else if (first.starts_with("AC_CHECK_HEADER") && findHeader(word)) {
      file.warn(word, concat("this checks for CUDA's header ", quote(word)),
                "check for HIP's, with -D__HIP_PLATFORM_AMD__ in CPPFLAGS");
    } else if (isOneOf(word, {"--version", "-V"}) && i > 0 &&
               (isNvcc(words[i - 1]) ||
                contains(assignments, concat(words[i - 1].substr(1), "=nvcc")))) {
      file.warn(word, "this reads nvcc's version, and hipcc prints its own otherwise",
                "check what the build decides by it");
    } else if (const auto change = translateFlag(word, i + 1 < words.size() ? words[i + 1] : "",
                                                 Reader::unknown, file.options)) {
      const std::string_view replaced = spanOf(word, words[change->takesNextWord ? ++i : i]);
      // A quote that opens between a flag and its value must close there too.
      const std::size_t opened = replaced.find_first_of("\"'[");
      if (opened != std::string_view::npos && opened >= word.size()) {
        file.warn(word, concat("cannot translate ", quote(word), " with its quoted value"),
                  "give Clang's flag for the same");
        continue;
      }
      file.replace(replaced, change->namesTargets
                                 ? concat("--offload-arch=${HIP_ARCH:-",
                                          file.targets("} --offload-arch=${HIP_ARCH:-"), "}")
                                 : change->flags);
      if (!change->warning.empty()) file.warn(word, change->warning, change->help);
    } else {
      translatePath(file, word, kRocm,
                    contains(word, "$") && contains(word, "/lib64") &&
                        std::ranges::count(words, "-lcudart") > 0);
    }
  }
}

}  // namespace

std::string translateConfigureScript(BuildFile& file) {
  const Lines lines(file.body());
  std::vector<Words> script;
  std::string_view nvcc;
  bool isPorted = false;
  for (std::uint32_t line = 1; line <= lines.count(); ++line) {
    script.push_back(wordsOf(lines[line]));
    for (const std::string_view word : script.back()) {
      isPorted |= baseName(word) == "hipcc" || contains(word, "HIP_PLATFORM") ||
                  contains(word, "ROCM_PATH");
      if (nvcc.empty() && isNvcc(word) && !script.back()[0].starts_with("AC_MSG_")) nvcc = word;
    }
  }
  std::string assignments;
  if (isPorted && !nvcc.empty()) file.warnOfBothVendors(nvcc);
  for (const Words& words : script) {
    if (!isPorted && !words.empty()) translateLine(file, words, assignments);
  }
  return assignments;
}

}  // namespace hipify
