#include "hipify/supplied/supplied.h"

#include <llvm/ADT/StringExtras.h>

#include "hipify/source/words.h"

namespace hipify {
namespace {

constexpr std::string_view kText =
#include "hipify/supplied/functions.inc"
    ;
constexpr std::string_view kGuardPrefix = "HIPIFY_SUPPLIES_";
constexpr std::string_view kMarker = "\n// hipify_";
constexpr std::string_view kFileMarker = "\n// File: ";
constexpr std::string_view kLintMarker = "\n// NOLINT";

struct Section {
  std::string_view name;
  std::string_view text;
};

// A section comes after those that it calls.
const std::vector<Section>& sections() {
  static const std::vector<Section> all = [] {
    std::vector<Section> found;
    for (std::size_t at = kText.find(kMarker); at != std::string_view::npos;) {
      const std::size_t next = kText.find(kMarker, at + 1);
      std::string_view rest = kText.substr(at, next - at);
      rest = rest.substr(0, std::min(rest.find(kFileMarker), rest.find(kLintMarker)));
      const llvm::StringRef text = rest;
      found.push_back({text.trim().drop_front(3).split(':').first, text.trim()});
      at = next;
    }
    return found;
  }();
  return all;
}

// Adds each `hipify_` word of `text`.
void addNames(llvm::StringRef text, std::set<std::string_view>& names) {
  while (!(text = text.substr(text.find("hipify_"))).empty()) {
    const llvm::StringRef name =
        text.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
    names.insert(name);
    text = text.drop_front(name.size());
  }
}

}  // namespace

std::string supplyGuard(std::string_view name) {
  return concat(kGuardPrefix, llvm::StringRef(name).upper());
}

bool isSupplyGuard(std::string_view macro) { return macro.starts_with(kGuardPrefix); }

std::string suppliedFunctions(const std::set<std::string_view>& uses, bool afterRuntimeHeader) {
  if (uses.empty()) return {};
  std::set<std::string_view> needed;
  for (const std::string_view use : uses) addNames(use, needed);
  std::string result;
  for (const Section& section : llvm::reverse(sections())) {
    if (!needed.contains(section.name)) continue;
    addNames(section.text, needed);
    const std::string guard = supplyGuard(section.name.substr(7));
    const std::string opening =
        afterRuntimeHeader ? concat("#ifndef ", guard, "\n#define ", guard, "\n")
                           : concat("#if defined(__HIPCC__) && !defined(", guard, ")\n#define ",
                                    guard, "\n#include <hip/hip_runtime.h>\n");
    result.insert(0, concat("\n", opening, section.text, "\n#endif\n"));
  }
  return result;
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
