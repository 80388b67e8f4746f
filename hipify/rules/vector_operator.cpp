#include "hipify/rules/vector_types.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

struct Parameter {
  std::string_view type;
  std::string name;
};

Parameter parameterOf(const Tokens& tokens, Range range) {
  Index type = range.begin;
  while (type < range.end && tokens[type] == "const") ++type;
  return {tokens[type], std::string(tokens[range.end - 1])};
}

std::string compact(const Tokens& tokens, Range range) {
  std::string text;
  for (Index i = range.begin; i < range.end; ++i) text += tokens[i];
  return text;
}

// `pattern` once for each element, with # as the element's letter.
std::string forEachElement(std::string_view pattern, int count, std::string_view separator) {
  std::string text;
  for (int element = 0; element < count; ++element) {
    if (element > 0) text += separator;
    for (const char c : pattern) text += c == '#' ? "xyzw"[element] : c;
  }
  return text;
}

// Whether the body is one of the plain ways to write the element-wise operation, as HIP's is.
bool isElementWise(const Tokens& tokens, const Function& function,
                   const std::vector<Parameter>& parameters) {
  const std::string_view operation = tokens[function.name + 1];
  const std::string_view arithmetic = operation.substr(0, 1);
  const auto& [type, a] = parameters[0];
  const int count = elementsOf(type);
  const std::string b = parameters.back().name + ".#";
  const std::string body = compact(tokens, {function.body.begin + 1, function.body.end - 1});
  const std::string element =
      parameters.size() == 1 ? concat("-", a, ".#") : concat(a, ".#", arithmetic, b);
  const std::string elements = forEachElement(element, count, ",");
  if (operation.ends_with('=')) {
    const std::string_view changes =
        std::string_view(body).substr(0, body.rfind(concat("return", a, ";")));
    return changes == forEachElement(concat(a, ".#", operation, b, ";"), count, "") ||
           changes == forEachElement(concat(a, ".#=", element, ";"), count, "") ||
           changes == concat(a, "=make_", type, "(", elements, ");");
  }
  return isOneOf(
      body, {concat("returnmake_", type, "(", elements, ");"), concat("return{", elements, "};"),
             concat("return", type, "{", elements, "};")});
}

// HIP declares these as members or friends, which tie with a free function. Its others are
// templates, and lose to the program's own.
bool clashes(std::string_view operation, const std::vector<Parameter>& parameters) {
  if (parameters.empty() || elementsOf(parameters[0].type) == 0 ||
      parameters[0].type != parameters.back().type)
    return false;
  if (parameters.size() == 1) return operation == "-";
  return isOneOf(operation, {"+=", "-=", "*=", "/=", "*", "/", "%=", "^=", "|=", "&="});
}

Findings check(const File& file, Sites sites) {
  Findings found;
  const Tokens& tokens = file.tokens;
  for (const Index i : sites) {
    std::vector<Parameter> parameters;
    for (const Range range : tokens.arguments(i + 2).value_or(std::vector<Range>()))
      parameters.push_back(parameterOf(tokens, range));
    if (!clashes(tokens[i + 1], parameters) || file.unit.declares(parameters[0].type)) continue;
    const std::optional<Function> function = file.source.functionAt(i);
    if (!function || function->name != i ||
        tokens[function->head.begin - 1] == "__HIP_PLATFORM_AMD__")
      continue;
    Hazard hazard{{i, i + 2},
                  concat("HIP's ", parameters[0].type, " has an element-wise operator",
                         tokens[i + 1], " of its own, which makes this overload ambiguous"),
                  "make it a named function, or remove it if it is element-wise too"};
    if (!isElementWise(tokens, *function, parameters)) {
      found.reject(std::move(hazard));
      continue;
    }
    const std::string_view ending = lineEnding(file.source.text());
    const bool startsLine =
        file.source.lines().position(tokens.offset(function->head.begin)).column == 1;
    found.repair(
        std::move(hazard),
        {.edits = {file.before(
                       function->head.begin,
                       concat(startsLine ? "" : ending, "#ifndef __HIP_PLATFORM_AMD__", ending)),
                   file.after(
                       function->body.end - 1,
                       concat(ending, "#endif",
                              file.source.text().compare(tokens.endOffset(function->body.end - 1),
                                                         ending.size(), ending) == 0
                                  ? ""
                                  : ending))},
         .usesRuntimeAt = i},
        "it does the same, so HIP's is used");
  }
  return found;
}

}  // namespace

extern const Rule kVectorOperator{
    "vector-operator", "an operator on a vector type clashes with HIP's own", "operator", check};

}  // namespace hipify::rules
