#include <map>

#include "hipify/supplied/supplied.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

constexpr std::string_view kOwnPrefix = "own_";

// Whether HIP has this overload and CUDA does not, so that programs write their own.
bool isHipOnly(std::string_view atomic, std::string_view type) {
  if (isOneOf(type, {"unsignedlong", "unsignedlongint", "uint64_t", "size_t", "ulong"}))
    return true;
  if (atomic == "atomicSub")
    return isOneOf(type, {"float", "double", "unsignedlonglong", "unsignedlonglongint"});
  if (type == "double")
    return atomic != "atomicAdd";  // CUDA has it too, so its fallback is guarded.
  return type == "float" && isOneOf(atomic, {"atomicMin", "atomicMax", "atomicCAS"});
}

// A header may have been translated already.
const Function* clashingDefinition(const Source& source, std::string_view atomic) {
  if (!source.declares(atomic) && !source.declares(concat(kOwnPrefix, atomic))) return nullptr;
  const Tokens& tokens = source.tokens();
  for (const Function& function : source.functions()) {
    if (tokens[function.name] != atomic && tokens[function.name] != concat(kOwnPrefix, atomic))
      continue;
    std::string type;
    Index i = function.name + 2;
    while (tokens.isName(i)) type += tokens[i++];
    if (tokens.is(i, tok::star) && isHipOnly(atomic, type) && function.onDevice) return &function;
  }
  return nullptr;
}

// Calls on other types must still reach HIP's function. The program's own wins a tie with this.
std::string forwarder(std::string_view atomic) {
  const bool compares = atomic == "atomicCAS";
  const std::string guard = supplyGuard(concat(kOwnPrefix, atomic));
  return concat("#ifndef ", guard, "\n#define ", guard,
                "\ntemplate <typename T>\n__device__ inline T ", kOwnPrefix, atomic,
                "(T* address, ", compares ? "decltype(T()) expected, " : "",
                "decltype(T()) value) {\n  return ", atomic, "(address, ",
                compares ? "expected, " : "", "value);\n}\n#endif\n");
}

void checkAtomic(const File& file, std::string_view atomic, const std::vector<Index>& uses,
                 Findings& found) {
  if (!file.unit.any({concat("clashes ", atomic), [&](const Source& source) {
                        return clashingDefinition(source, atomic) != nullptr;
                      }}))
    return;
  Fix fix{.lines = forwarder(atomic), .usesRuntimeAt = uses[0]};
  for (const Index i : uses) fix.edits.push_back(file.before(i, std::string(kOwnPrefix)));
  if (const Function* definition = clashingDefinition(file.source, atomic)) {
    found.repair(
        {Range::of(definition->name), concat("HIP has this overload of ", atomic, " itself"),
         "rename it, or remove it if HIP's will do"},
        std::move(fix), concat("the program's is now ", kOwnPrefix, atomic));
  } else if (file.options.repair) {
    found.edit(std::move(fix));
  }
}

// The types of a function's parameters. The driver's status is spelled `status`.
std::string parameterTypes(const Tokens& tokens, const Function& function,
                           std::string_view status) {
  std::string types;
  for (const Range parameter : tokens.arguments(function.name + 1).value_or(std::vector<Range>())) {
    const bool isNamed = parameter.size() > 1 && tokens.isName(parameter.end - 1);
    for (Index i = parameter.begin; i < parameter.end - isNamed; ++i) {
      const std::string_view word = tokens[i] == "cudaError" ? "cudaError_t" : tokens[i];
      types += concat(word == "CUresult" ? status : word, " ");
    }
    types += ",";
  }
  return types;
}

bool areAlternatives(const Source& source, Index a, Index b) {
  const std::optional<Branch> first = source.branchAt(a);
  const std::optional<Branch> second = source.branchAt(b);
  return first && second && first->conditional == second->conditional &&
         first->number != second->number;
}

// The runtime and the driver have a status type each, and HIP has one for both.
void checkStatusOverloads(const File& file, const std::vector<Index>& uses, Findings& found) {
  const Tokens& tokens = file.tokens;
  for (const Index i : uses) {
    const std::optional<Function> function = file.source.functionAt(i);
    if (!function || function->name >= i || !function->head.contains(i)) continue;
    const std::string asRuntimes = parameterTypes(tokens, *function, "cudaError_t");
    for (const Function& other : file.source.functions()) {
      if (other.name == function->name || tokens[other.name] != tokens[function->name] ||
          parameterTypes(tokens, other, "CUresult") != asRuntimes ||
          areAlternatives(file.source, other.name, i))
        continue;
      found.warn({Range::of(function->name),
                  concat(quote(tokens[function->name]),
                         " is overloaded for CUresult and cudaError_t, which are one type in HIP"),
                  "remove one of the two, if a source compiles both"});
    }
  }
}

Findings check(const File& file, Sites sites) {
  const Tokens& tokens = file.tokens;
  Findings found;
  std::map<std::string_view, std::vector<Index>> uses;
  for (const Index i : sites) {
    if (!isMember(tokens, i)) uses[tokens[i]].push_back(i);
  }
  for (const auto& [name, places] : uses) {
    const bool isGiven = file.source.declares(name) || tokens.is(places[0] + 1, tok::equal);
    if (name == "CUresult") {
      checkStatusOverloads(file, places, found);
    } else if (name.starts_with("atomic")) {
      checkAtomic(file, name, places, found);
    } else if (isGiven && tokens[places[0] - 1] != "undef") {
      found.repair(
          {Range::of(places[0]), concat("HIP's headers define a macro ", name), "rename yours"},
          {.lines = concat("#undef ", name, "\n")}, "HIP's is undefined");
    }
  }
  return found;
}

}  // namespace

extern const Rule kNameCollision{
    "name-collision", "the program defines a name that HIP's headers define too",
    "atomicAdd atomicSub atomicMin atomicMax atomicExch atomicCAS atomicAnd atomicOr atomicXor "
    "MASK1 MASK2 HW_ID MAYBE_UNDEF GENERIC_GRID_LAUNCH ADDRESS_SPACE_CONSTANT CUresult",
    check};

}  // namespace hipify::rules
