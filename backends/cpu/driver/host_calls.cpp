#include "backends/cpu/driver/host_calls.h"

#include <algorithm>
#include <set>

#include "backends/cpu/driver/options.h"

namespace hipcc_cpu {
namespace {

using hipify::Tokens;
using Names = std::set<std::string, std::less<>>;

Names namesIn(const char* list) {
  const Words words = splitWords(list);
  return {words.begin(), words.end()};
}

// A GPU has its own versions of these.
bool isOnBothSides(std::string_view name) {
  static const Names names = namesIn(
      "printf malloc free memcpy memset abs labs llabs clock abort __assert_fail min max 'operator "
      "new' 'operator new[]' 'operator delete' 'operator delete[]'");
  return names.contains(name);
}

bool isKeyword(std::string_view name) {
  static const Names names = namesIn(
      "if else for while do switch return sizeof alignof alignas decltype constexpr static_assert "
      "static_cast reinterpret_cast const_cast __attribute__ __extension__ "
      "void bool char short int long unsigned float double size_t dim3");
  return names.contains(name);
}

Names deviceFunctions(const Unit& unit) {
  const Tokens& tokens = unit.tokens();
  Names names;
  for (const char* header : {"/hipcpu/device_", "/hipcpu/vector_types.h", "/hipcpu/small_float",
                             "/hipcpu/half.h", "/hipcpu/bfloat16.h", "/bits/mathcalls.h"}) {
    for (const Range code : unit.codeFrom(header)) {
      for (Index i = code.begin; i < code.end; ++i) {
        if (tokens.isName(i) && tokens.is(i + 1, tok::l_paren)) names.emplace(tokens[i]);
      }
    }
  }
  std::set<Index> marked;
  for (const Function& function : unit.functions) {
    if (function.name == kNoToken) continue;
    names.emplace(tokens[function.name]);
    marked.insert(function.name);
  }
  // A name that is also declared without a marker may be a host function.
  for (const Range code : unit.programCode()) {
    for (Index i = code.begin; i < code.end; ++i) {
      const bool declared = tokens.isName(i) && tokens.is(i + 1, tok::l_paren) &&
                            tokens.isName(i - 1) && tokens[i - 1] != "return" &&
                            tokens[i - 1] != "else";
      if (declared && !marked.contains(i)) names.erase(std::string(tokens[i]));
    }
  }
  return names;
}

bool hasHostOperators(const Unit& unit) {
  for (const Range code : unit.programCode()) {
    for (Index i = code.begin; i < code.end; ++i) {
      const auto declaresIt = [&](const Function& function) { return function.head.contains(i); };
      if (unit.tokens()[i] == "operator" && std::ranges::none_of(unit.functions, declaresIt))
        return true;
    }
  }
  return false;
}

std::string_view quotedIn(std::string_view line) {
  const std::size_t open = line.find('\'');
  if (open == std::string_view::npos) return {};
  const std::string_view name = line.substr(open + 1, line.find('\'', open + 1) - open - 1);
  return name.starts_with("operator") ? name : name.substr(0, name.find('<'));
}

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace

bool mayCallHostCode(const Unit& unit) {
  if (unit.functions.empty()) return false;
  if (hasHostOperators(unit)) return true;
  const Tokens& tokens = unit.tokens();
  const Names known = deviceFunctions(unit);
  for (const Function& function : unit.functions) {
    for (Index i = function.body.begin; i < function.body.end; ++i) {
      if (tokens[i] == "cout" || tokens[i] == "cerr") return true;
      if (!tokens.is(i + 1, tok::l_paren)) continue;
      const Index name = tokens.isName(i) ? i
                         : tokens.is(i, tok::greater, tok::greatergreater)
                             ? tokens.templateOpen(i) - 1
                             : kNoToken;
      const std::string_view word = tokens[name];
      if (tokens.isName(name) && !isKeyword(word) && !isOnBothSides(word) && !known.contains(word))
        return true;
    }
  }
  return false;
}

std::string hostCallErrors(const Unit& unit, std::string_view diagnostics) {
  std::string errors;
  std::string_view error;  // The latest one, until it is reported.
  for (std::size_t at = 0, end = 0; (end = diagnostics.find('\n', at)) != std::string_view::npos;
       at = end + 1) {
    const std::string_view line = diagnostics.substr(at, end - at);
    if (has(line, ": error: ")) error = line;
    if (error.empty() || !(has(line, "reference to __host__ function") ||
                           has(line, "call to __host__ function from")))
      continue;
    const std::string_view place = error.substr(0, error.find(": error: "));
    const std::string_view name = quotedIn(error.substr(place.size()));
    const bool own = std::ranges::any_of(unit.programFiles(), [&](std::string_view file) {
      return place.starts_with(std::string(file) + ':');
    });
    if (own && !isOnBothSides(name)) {
      errors.append(place)
          .append(": error: device code calls the host function '")
          .append(has(error, "invalid operands") ? "operator" : name)
          .append("' [host-call]\n");
      errors +=
          "  fix: mark the function __device__ or __host__ __device__, or call it on the host\n";
    }
    error = {};
  }
  return errors;
}

}  // namespace hipcc_cpu
