#include <llvm/Support/Path.h>

#include <array>
#include <map>

#include "hipify/dialect/lane_calls.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

// The first token whose meaning depends on the dialect: 32 lanes in CUDA, the wavefront in HIP.
Index firstUseOfWidth(const File& file, bool withoutMaskOnly) {
  for (Index i = 0; i < file.tokens.size(); ++i) {
    const std::optional<LaneCall> call = laneCallAt(file.tokens, i);
    const bool usesWidth = call ? !call->hasWidth() && (!withoutMaskOnly || call->mask.empty())
                                : !withoutMaskOnly && file.tokens[i] == "warpSize";
    if (usesWidth && !file.dialect.excludes(i)) return i;
  }
  return kNoToken;
}

// `#ifdef OWN_SWITCH` with a masked shuffle in one branch and a maskless one in the other.
void checkTwinBranches(const File& file, Findings& found) {
  std::map<const Conditional*, std::array<Index, 2>> calls;
  for (Index i = 0; i < file.tokens.size(); ++i) {
    const std::optional<LaneCall> call = laneCallAt(file.tokens, i);
    const std::optional<Branch> branch = call ? file.source.branchAt(i) : std::nullopt;
    if (!branch || call->arguments.empty() || file.dialect.excludes(i)) continue;
    calls.try_emplace(branch->conditional, std::array{kNoToken, kNoToken})
        .first->second[call->mask.empty()] = i;
  }
  for (const auto& [conditional, twins] : calls) {
    const std::string_view condition = file.tokens[conditional->branches[0]];
    const bool testsCudasVersion = contains(condition, "CUDA_VERSION") ||
                                   contains(condition, "CUDART_VERSION") ||
                                   contains(condition, "__CUDA");
    if (twins[0] == kNoToken || twins[1] == kNoToken || testsCudasVersion) continue;
    found.warn(
        {Range::of(twins[1]),
         "cannot tell whether this branch is for old CUDA or for HIP; it is taken as CUDA, "
         "with warps of 32 lanes",
         "if it is for HIP, test __HIP_PLATFORM_AMD__ here, and translate the original again"});
  }
}

// A header that has a port of its own stays as it is, and its switch must then be on.
void checkSwitch(const File& file, Findings& found) {
  if (!file.isCuda() || !isCompiledPath(file.source.path()) || file.source.includes().empty() ||
      file.options.environment.definedValues.contains("USE_ROCM") ||
      !file.unit.mentions({"USE_ROCM"}))
    return;
  found.warn({Range::of(file.source.includes().front().pathToken()),
              "this file or one of its headers has HIP code of its own behind USE_ROCM, and its "
              "CUDA branches are left as they are",
              "build with -DUSE_ROCM, and give that flag to hipify-cpp too"});
}

Findings check(const File& file, Sites /*sites*/) {
  using Basis = Dialect::Basis;
  const Dialect& dialect = file.dialect;
  Findings found;
  for (const Index i : dialect.evidence.leftovers) {
    found.warn({Range::of(i),
                concat(quote(file.tokens[i]),
                       " is CUDA's, but this code is HIP already, so it is left as it is"),
                "if an AMD build compiles this branch, port it by hand"});
  }
  checkSwitch(file, found);
  const bool mayUseWidth = contains(file.source.text(), "__shfl") ||
                           file.source.mentions("warpSize") || file.source.mentions("__ballot") ||
                           file.source.mentions("__ballot_sync");
  if (!mayUseWidth) return found;
  if (file.keeps32Lanes()) checkTwinBranches(file, found);

  const Index use = firstUseOfWidth(file, dialect.basis == Basis::nothing);
  if (use == kNoToken) return found;
  const std::string witness = llvm::sys::path::filename(dialect.witness).str();
  if (dialect.isMixed()) {
    found.warn(
        {Range::of(use),
         concat("this file has both CUDA and HIP; its warps are taken to have ",
                file.keeps32Lanes() ? "32 lanes, as in CUDA" : "the wavefront's width, as in HIP"),
         "check that its HIP code counts lanes in the same way, or give --warp-size=native"});
  } else if (dialect.basis == Basis::nothing && file.keeps32Lanes() &&
             !isCudaPath(file.source.path())) {
    found.warn(
        {Range::of(use),
         "cannot tell whether this file is old CUDA or HIP; it is taken as CUDA, with warps of 32 "
         "lanes",
         "if it is HIP, include <hip/hip_runtime.h> in it, or translate it with its includers"});
  } else if (!file.isCuda() && dialect.basis == Basis::includers) {
    found.note(Range::of(use),
               concat("this file is left as it is, since ", witness, " includes it and is HIP"));
  } else if (!file.isCuda() && dialect.basis == Basis::headers) {
    found.warn({Range::of(use),
                concat("this file is left as it is, since it includes ", witness, ", which is HIP"),
                "if it was written for warps of 32 lanes, include <cuda_runtime.h> in it and "
                "translate it again"});
  }
  return found;
}

}  // namespace

extern const Rule kMixedDialect{"mixed-dialect",
                                "code that is partly HIP already, or could be either",
                                kFileTrigger,
                                check,
                                {},
                                true};

}  // namespace hipify::rules
