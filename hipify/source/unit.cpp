#include "hipify/source/unit.h"

#include <llvm/ADT/SetVector.h>

#include <algorithm>

#include "hipify/mappings/mapping.h"
#include "hipify/source/words.h"

namespace hipify {
namespace {

// Bounds the work on one question, so that time stays linear on any input.
constexpr int kMaxMacrosFollowed = 24;

}  // namespace

Unit::Unit(const Source& main, const Environment& environment, Headers& headers)
    : main_(main), environment_(environment), headers_(headers) {
  llvm::SetVector<const Source*, std::vector<const Source*>> included;
  for (const Include& include : main.includes()) {
    if (const Source* header = headers.find(main.path(), include.path, include.quoted))
      included.insert(header);
  }
  included_ = included.takeVector();
}

const std::vector<const Source*>& Unit::sources() const {
  if (!sources_.empty()) return sources_;
  llvm::SetVector<const Source*, std::vector<const Source*>> all;
  all.insert(&main_);
  for (const Source* header : included_) {
    for (const Source* source : headers_.closureOf(*header)) all.insert(source);
  }
  return sources_ = all.takeVector();
}

bool Unit::isLocal(const Include& include) const {
  return headers_.find(main_.path(), include.path, include.quoted) != nullptr;
}

bool Unit::any(const Question& question) const {
  return question.holds(main_) || anyHeader(question);
}

bool Unit::anyHeader(const Question& question) const {
  return std::ranges::any_of(
      included_, [&](const Source* header) { return headers_.holdsInClosure(*header, question); });
}

bool Unit::declares(std::string_view name) const {
  if (main_.declares(name)) return true;
  if (included_.empty()) return false;
  // This is asked about each of CUDA's names in the file, and few headers declare any of them.
  if (findMapping(name)) {
    if (!headersDeclareCudaNames_) {
      headersDeclareCudaNames_ = anyHeader({"CUDA's names", [](const Source& header) {
                                              return !header.declaredCudaNames().empty();
                                            }});
    }
    if (!*headersDeclareCudaNames_) return false;
  }
  return anyHeader(
      {concat("declares ", name), [&](const Source& header) { return header.declares(name); }});
}

bool Unit::definesMacro(std::string_view name) const {
  return any({concat("defines ", name),
              [&](const Source& source) { return !source.macrosNamed(name).empty(); }});
}

bool Unit::mentions(std::initializer_list<std::string_view> names) const {
  return std::ranges::any_of(names, [&](std::string_view name) {
    return any({std::string(name), [&](const Source& source) { return source.mentions(name); }});
  });
}

Value Unit::valueOf(Range expression) const {
  int budget = kMaxMacrosFollowed;
  return valueOf(main_, expression, budget);
}

Value Unit::valueOf(const Source& source, Range expression, int& budget) const {
  return evaluate(source.tokens(), expression, [&](Index at, bool askingIfDefined) -> Value {
    const std::string name(source.tokens()[at]);
    if (askingIfDefined || --budget < 0) return std::nullopt;
    if (name == "UINT_MAX" || name == "UINT32_MAX") return 0xffffffff;
    if (const auto given = environment_.definedValues.find(name);
        given != environment_.definedValues.end()) {
      return given->second;
    }
    if (!definesMacro(name)) return std::nullopt;
    Value value;
    for (const Source* other : sources()) {
      for (const Macro& macro : other->macrosNamed(name)) {
        const Value one = --budget < 0 ? std::nullopt : valueOf(*other, macro.body, budget);
        if (!one || (value && value != one)) return std::nullopt;
        value = one;
      }
    }
    return value;
  });
}

}  // namespace hipify
