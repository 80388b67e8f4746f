#include <llvm/ADT/StringRef.h>

#include <array>
#include <map>

#include "hipify/rules/overloads.h"
#include "hipify/rules/signature_tables.h"
#include "hipify/translate/names.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

bool isNull(std::string_view argument) { return isOneOf(argument, {"NULL", "nullptr", "0"}); }

// The supplied structure of a context's parameters has no members, so nothing can be set in it.
bool asksForNothing(const File& file, Index call, Range argument) {
  return isNull(file.tokens[argument]) || file.tokens[argument] == "cudaBoundaryModeTrap" ||
         (file.tokens[call] == "cuCtxCreate" && file.tokens.is(argument.begin, tok::amp));
}

void checkCount(const File& file, Index call, const std::vector<Range>& arguments,
                Findings& found) {
  const Mapping* mapping = findMapping(file.tokens[call]);
  if (!mapping || arguments.empty() ||
      mentions(file.tokens, {call, arguments.back().end}, {"__VA_ARGS__"}))
    return;
  const Target& target = targetOf(*mapping, file.options);
  const std::size_t takes =
      std::clamp<std::size_t>(arguments.size(), target.leastArguments, target.mostArguments);
  if (target.mostArguments == 0 ||
      (file.tokens[call] == "cudaGraphInstantiate" && arguments.size() == 3) ||
      (file.tokens[call] == "cudaEventCreate" && arguments.size() == 2))
    return;
  // A macro may stand for several arguments.
  const auto isMacro = [&](Range argument) {
    return argument.size() == 1 && file.unit.definesMacro(file.tokens[argument]) &&
           !file.unit.valueOf(argument);
  };
  if (takes > arguments.size() && std::ranges::any_of(arguments, isMacro)) return;
  const std::string help = "compare its declaration in ROCm's header, and adapt the call";
  if (takes != arguments.size()) {
    found.reject({Range::of(call),
                  concat(quote(target.name), " takes ", std::to_string(takes),
                         " arguments, but this call has ", std::to_string(arguments.size())),
                  help});
  } else if (target.reordered) {
    found.warn({Range::of(call),
                concat(quote(target.name), " takes other arguments than ", quote(mapping->cuda)),
                help});
  }
}

void applyCasts(const File& file, Index call, const std::vector<Range>& arguments,
                Findings& found) {
  const std::string_view name = file.tokens[call];
  const Mapping* mapping = findMapping(name);
  if ((file.options.roc && name.starts_with("cublas")) ||
      (mapping && !targetOf(*mapping, file.options).name))
    return;
  for (const Cast& row : kCasts) {
    if (row.function != name || row.argument >= arguments.size()) continue;
    const Range argument = arguments[row.argument];
    if (!isNull(file.tokens[argument]) && !mentions(file.tokens, argument, {"__VA_ARGS__"}) &&
        !(isOneOf(row.cast, {kKernel, kAllocation}) && mentions(file.tokens, argument, {"void"})))
      found.edit({file.wrapping(argument, std::string(row.cast), ")")});
  }
}

// Before CUDA 11, a GEMM's last argument but one was a data type, and cuBLAS still takes that.
void nameComputeType(const File& file, Range argument, Findings& found) {
  llvm::StringRef type = file.tokens[argument];
  if (!type.consume_front("CUDA_R_") && !type.consume_front("CUDA_C_")) return;
  if (isOneOf(type, {"16F", "32F", "64F", "32I"}))
    found.edit({{file.replacing(argument, concat("HIPBLAS_COMPUTE_", type))}});
}

void adapt(const File& file, Index call, const std::vector<Range>& arguments, Findings& found) {
  const std::string_view name = file.tokens[call];
  const auto applies = [&](const auto& row) {
    return row.function == name && row.given == arguments.size();
  };
  if (const auto* row = std::ranges::find_if(kDefaults, applies); row != kDefaults.end())
    return found.edit({{file.before(arguments.back().end, std::string(row->rest))}});
  if (const auto* row = std::ranges::find_if(kExtras, applies); row != kExtras.end()) {
    const Range extra = arguments[row->argument];
    if (asksForNothing(file, call, extra))
      return found.edit({{file.replacing({extra.begin - 1, extra.end}, "")}});
    return found.reject({extra, concat("HIP's twin of ", quote(name), " has no such argument"),
                         "remove it, if the program can do without"});
  }
  checkCount(file, call, arguments, found);
  applyCasts(file, call, arguments, found);
  if (!file.options.roc && name.starts_with("cublasGemm") && arguments.size() > 2)
    nameComputeType(file, arguments.end()[-2], found);
}

Findings check(const File& file, Sites sites) {
  Findings found;
  std::map<std::string_view, bool> hasOverloads;
  for (const Index i : sites) {
    const std::string_view name = file.tokens[i];
    if (name.ends_with("_CB")) {
      // A calling convention, which is empty except on 32-bit Windows.
      const std::uint32_t offset = file.tokens.offset(i);
      if (!file.tokens.inDirective(i))
        found.edit({{{offset, file.tokens.offset(i + 1) - offset, ""}}});
      continue;
    }
    if (name == "requestedHandleTypes") {
      // Only ROCm 7 has CUDA's spelling beside its own.
      if (file.tokens.is(i - 1, tok::period, tok::arrow) && !file.unit.declares(name))
        found.edit({{file.replacing(Range::of(i), "requestedHandleType")}});
      continue;
    }
    const auto arguments = file.callAt(i);
    if (!arguments || std::ranges::any_of(*arguments, &Range::empty)) continue;
    if (isListed(name, " " HIPIFY_OVERLOADED_FUNCTIONS " ")) {
      if (!hasOverloads.contains(name)) {
        const std::vector<std::string_view> sections = overloadsFor(file, name);
        hasOverloads[name] = !sections.empty();
        found.edit({.supplied = sections});
      }
      if (hasOverloads[name] || !name.starts_with("cuda")) continue;
    }
    adapt(file, i, *arguments, found);
  }
  return found;
}

// Every function of the tables, and the names that the code above handles without one.
class TriggerList {
 public:
  constexpr TriggerList() {
    add("CUDART_CB CUDA_CB cublasGemmEx cublasGemmStridedBatchedEx " HIPIFY_OVERLOADED_FUNCTIONS);
    add("requestedHandleTypes");
    add(kMisfitTrigger);
    for (const Cast& row : kCasts) add(row.function);
    for (const Default& row : kDefaults) add(row.function);
    for (const Extra& row : kExtras) add(row.function);
  }

  [[nodiscard]] constexpr std::string_view text() const { return {letters_.data(), size_ - 1}; }

 private:
  constexpr void add(std::string_view names) {
    for (const char letter : names) letters_.at(size_++) = letter;
    letters_.at(size_++) = ' ';
  }

  std::array<char, 2048> letters_{};  // Too many names fail the build.
  std::size_t size_ = 0;
};

constexpr TriggerList kTriggers;

}  // namespace

extern const Rule kSignature{"signature", "a HIP function takes other arguments than its CUDA twin",
                             kTriggers.text(), check};

}  // namespace hipify::rules
