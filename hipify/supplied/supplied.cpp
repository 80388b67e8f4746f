#include "hipify/supplied/supplied.h"

#include <llvm/ADT/StringExtras.h>

#include "hipify/dialect/evidence.h"
#include "hipify/source/lines.h"
#include "hipify/source/words.h"

namespace hipify {
namespace {

constexpr std::string_view kText =
#include "hipify/supplied/functions.inc"
    ;
constexpr std::string_view kGuardPrefix = "HIPIFY_SUPPLIES_";
constexpr std::string_view kRequestPrefix = "HIPIFY_USES_";
constexpr std::string_view kNamePrefix = "hipify_";
constexpr std::string_view kMarker = "\n// hipify_";
constexpr std::string_view kFileMarker = "\n// File: ";
constexpr std::string_view kLintMarker = "\n// NOLINT";
constexpr std::string_view kIntroduction = R"(
// This header holds what the project needs and HIP lacks. A part that includes another header, adds
// overloads or runs only on the host is seen only by the files that define its macro first.
#if defined(__HIPCC__) || defined(__NVCC__)
#include <hip/hip_runtime.h>
#endif
)";

// Who sees a section of a support header. Each is a part of the one before.
enum class Audience { cxxCompilers, hipCompilers, thoseWhoAsk };

using Names = std::set<std::string_view>;

struct Section {
  std::string_view name;
  std::string_view text;
  Names mentioned;
  Audience audience;
};

// Adds each word of `text` that starts with `prefix`.
void addWords(llvm::StringRef text, std::string_view prefix, Names& words) {
  while (!(text = text.substr(text.find(prefix))).empty()) {
    const llvm::StringRef word =
        text.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
    words.insert(word);
    text = text.drop_front(word.size());
  }
}

// A header or an overload could change the meaning of a file that does not need it, and a function
// for the host alone may be wanted in C.
Section sectionOf(llvm::StringRef text, const std::vector<Section>& earlier) {
  const auto [name, body] = text.drop_front(3).split(':');
  Section section{name, text, {}, Audience::cxxCompilers};
  addWords(body, kNamePrefix, section.mentioned);
  if (!section.mentioned.contains(name) || body.contains("#include") ||
      !body.contains("__device__")) {
    section.audience = Audience::thoseWhoAsk;
  } else if (body.count("__device__") != body.count("__host__ __device__")) {
    section.audience = Audience::hipCompilers;
  }
  for (const Section& other : earlier) {
    if (section.mentioned.contains(other.name))
      section.audience = std::max(section.audience, other.audience);
  }
  return section;
}

// A section comes after those that it calls.
const std::vector<Section>& sections() {
  static const std::vector<Section> all = [] {
    std::vector<Section> found;
    for (std::size_t at = findText(kText, kMarker); at != std::string_view::npos;) {
      const std::size_t next = findText(kText, kMarker, at + 1);
      const llvm::StringRef rest = kText.substr(at, next - at);
      const std::size_t end = std::min(rest.find(kFileMarker), rest.find(kLintMarker));
      found.push_back(sectionOf(rest.take_front(end).trim(), found));
      at = next;
    }
    return found;
  }();
  return all;
}

// The sections that `uses` name and those that they call, in order.
std::vector<const Section*> sectionsFor(const Names& uses) {
  if (uses.empty()) return {};
  Names needed;
  for (const std::string_view use : uses) addWords(use, kNamePrefix, needed);
  std::vector<const Section*> found;
  for (const Section& section : llvm::reverse(sections())) {
    if (!needed.contains(section.name)) continue;
    needed.insert(section.mentioned.begin(), section.mentioned.end());
    found.push_back(&section);
  }
  std::ranges::reverse(found);
  return found;
}

std::string guardOf(const Section& section) {
  return supplyGuard(section.name.substr(kNamePrefix.size()));
}

std::string requestFor(const Section& section) {
  return concat(kRequestPrefix, llvm::StringRef(section.name.substr(kNamePrefix.size())).upper());
}

std::string conditionOf(const Section& section) {
  if (section.audience == Audience::thoseWhoAsk)
    return concat("defined(", requestFor(section), ")");
  return section.audience == Audience::hipCompilers ? "defined(__HIPCC__)"
                                                    : "defined(__cplusplus) && defined(__host__)";
}

}  // namespace

std::string supplyGuard(std::string_view name) {
  return concat(kGuardPrefix, llvm::StringRef(name).upper());
}

bool isSupplyGuard(std::string_view macro) { return macro.starts_with(kGuardPrefix); }

bool needsRuntimeHeader(const Names& uses) {
  return std::ranges::any_of(sectionsFor(uses), [](const Section* section) {
    return contains(section->text, "__device__") || contains(section->text, "hipError_t") ||
           !contains(section->text, "#include");
  });
}

std::string suppliedFunctions(const Names& uses) {
  std::string result;
  for (const Section* section : sectionsFor(uses)) {
    const std::string guard = guardOf(*section);
    result += concat("\n#ifndef ", guard, "\n#define ", guard, "\n", section->text, "\n#endif\n");
  }
  return result;
}

std::string supportInclude(const Names& uses, std::string_view path) {
  const std::vector<const Section*> needed = sectionsFor(uses);
  if (needed.empty()) return {};
  std::string result;
  for (const Section* section : needed) {
    if (section->audience == Audience::thoseWhoAsk)
      result += concat("#define ", requestFor(*section), "\n");
  }
  return concat(result, "#include \"", path, "\"\n");
}

Names suppliedNamesIn(std::string_view text) {
  Names words;
  addWords(text, kNamePrefix, words);
  addWords(text, kRequestPrefix, words);
  Names names;
  for (const Section& section : sections()) {
    if (words.contains(section.name) || words.contains(requestFor(section)))
      names.insert(section.name);
  }
  return names;
}

std::string extendedSupportHeader(std::string header, const Names& uses) {
  const std::string ending(lineEnding(header));
  if (header.empty()) header = concat(kTranslationMark, kIntroduction);
  Names guards;
  addWords(header, kGuardPrefix, guards);
  std::string added;
  for (const Section* section : sectionsFor(uses)) {
    const std::string guard = guardOf(*section);
    if (guards.contains(guard)) continue;
    added += concat("\n#if ", conditionOf(*section), " && !defined(", guard, ")\n#define ", guard,
                    "\n", section->text, "\n#endif\n");
  }
  return header + withLineEnding(added, ending);
}

std::vector<std::string_view> suppliedNames() {
  std::vector<std::string_view> names;
  for (const Section& section : sections()) names.push_back(section.name);
  return names;
}

std::string_view suppliedName(std::string_view name) {
  const auto found = std::ranges::find(sections(), name, &Section::name);
  return found == sections().end() ? "" : found->name;
}

}  // namespace hipify
