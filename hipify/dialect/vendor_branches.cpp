#include "hipify/dialect/vendor_branches.h"

#include <map>
#include <set>

#include "hipify/mappings/mapping.h"
#include "hipify/source/evaluate.h"
#include "hipify/source/words.h"

namespace hipify {
namespace {

// Whether a macro is defined when the original is built for NVIDIA, and when its port is built for
// AMD. Unknown where that depends on the pass, the GPU or the compiler.
struct Defined {
  Value forNvidia;
  Value forAmd;
};

std::optional<Defined> hipMacro(std::string_view name) {
  // PyTorch's build defines USE_ROCM for every extension.
  if (isOneOf(name, {"__HIPCC__", "__HIP__", "__HIP_PLATFORM_AMD__", "__HIP_PLATFORM_HCC__",
                     "__HCC__", "HIP_VERSION", "HIP_VERSION_MAJOR", "USE_ROCM"}))
    return Defined{0, 1};
  if (isOneOf(name, {"__HIP_PLATFORM_NVIDIA__", "__HIP_PLATFORM_NVCC__"}))
    return Defined{std::nullopt, 0};
  if (name.starts_with("__HIP") || name.starts_with("__AMDGCN") || name.starts_with("__AMDGPU") ||
      name.starts_with("__gfx") || name.starts_with("__GFX"))
    return Defined{0, std::nullopt};
  return std::nullopt;
}

bool isCudaCompilerMacro(std::string_view name) {
  return isOneOf(name, {"__CUDACC__", "__NVCC__", "__CUDA_ARCH__", "__CUDA__", "__NVPTX__"});
}

class Finder {
 public:
  Finder(const Source& source, const std::vector<Index>& hipTokens,
         const std::vector<Index>& cudaTokens, Evidence& evidence)
      : source_(source), tokens_(source.tokens()), cudaTokens_(cudaTokens), evidence_(evidence) {
    for (const Index i : hipTokens) {
      if (const auto branch = source.branchAt(i)) holdsHip_.insert(branch->directive().begin);
    }
    for (const Index i : cudaTokens) {
      if (const auto branch = source.branchAt(i)) holdsHip_.erase(branch->directive().begin);
    }
  }

  void find() {
    std::set<const Conditional*> done;
    for (const Conditional& conditional : source_.conditionals()) {
      if (!testsVendor(conditional) && splitsByContent(conditional)) done.insert(&conditional);
    }
    for (const Conditional& conditional : source_.conditionals()) {
      if (done.contains(&conditional)) continue;
      if (testsVendor(conditional)) splitByCondition(conditional);
      findProbeOfNvidiaHeader(conditional);
    }
  }

 private:
  [[nodiscard]] std::optional<Defined> vendorMacro(std::string_view name) const {
    const auto learnt = learnt_.find(name);
    return learnt == learnt_.end() ? hipMacro(name) : learnt->second;
  }

  [[nodiscard]] bool testsVendor(const Conditional& conditional) const {
    for (const Range directive : conditional.branches) {
      for (Index i = directive.begin + 2; i < directive.end; ++i) {
        if (tokens_.isName(i) && vendorMacro(tokens_[i])) return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool holdsCuda(Range range) const {
    const auto first = std::ranges::lower_bound(cudaTokens_, range.begin);
    return first != cudaTokens_.end() && *first < range.end;
  }

  [[nodiscard]] bool includesSomething(Range range) const {
    const auto first = std::ranges::lower_bound(source_.includes(), range.begin, {},
                                                [](const Include& i) { return i.directive.begin; });
    return first != source_.includes().end() && first->directive.begin < range.end;
  }

  bool splitsByContent(const Conditional& conditional) {
    const auto hip = std::ranges::find_if(
        conditional.branches, [&](Range directive) { return holdsHip_.contains(directive.begin); });
    if (hip == conditional.branches.end()) return false;
    const std::size_t number = hip - conditional.branches.begin();
    for (Branch branch{&conditional, 0}; branch.number < conditional.branches.size();
         ++branch.number) {
      const bool isHip = holdsHip_.contains(branch.directive().begin);
      if (isHip || holdsCuda(branch.whole()))
        (isHip ? evidence_.hipOnly : evidence_.nvidiaOnly).push_back(branch.whole());
    }
    // The program's own switch between the vendors means the same wherever it is tested.
    const bool isElse = tokens_[hip->begin + 1] == "else";
    if ((holdsCuda({conditional.branches[0].begin, conditional.end}) ||
         includesSomething(conditional.bodyOf(number))) &&
        (!isElse || number == 1))
      learn(isElse ? conditional.branches[0] : *hip, !isElse);
    return true;
  }

  // For a condition on one macro, which `holdsForAmd` or does not.
  void learn(Range directive, bool holdsForAmd) {
    Index macro = kNoToken;
    for (Index i = directive.begin + 2; i < directive.end; ++i) {
      if (!tokens_.isName(i) || tokens_[i] == "defined") continue;
      if (macro != kNoToken) return;
      macro = i;
    }
    const Value ifDefined = conditionOf(tokens_, directive, [](Index, bool) { return 1; });
    const Value otherwise = conditionOf(tokens_, directive, [](Index, bool) { return 0; });
    if (macro == kNoToken || !ifDefined || ifDefined == otherwise ||
        isCudaCompilerMacro(tokens_[macro]))
      return;
    const bool isAmds = (*ifDefined != 0) == holdsForAmd;
    learnt_[tokens_[macro]] = {!isAmds, isAmds};
  }

  [[nodiscard]] Value isTaken(Range directive, bool forAmd) const {
    return conditionOf(tokens_, directive, [&](Index name, bool askingIfDefined) -> Value {
      if (isCudaCompilerMacro(tokens_[name])) return forAmd ? Value(0) : std::nullopt;
      const std::optional<Defined> macro = vendorMacro(tokens_[name]);
      const Value defined = !macro ? std::nullopt : forAmd ? macro->forAmd : macro->forNvidia;
      const bool isNumber = !askingIfDefined && contains(tokens_[name], "VERSION");
      return isNumber && defined != 0 ? std::nullopt : defined;
    });
  }

  void splitByCondition(const Conditional& conditional) {
    bool amdGoesOn = true;
    bool nvidiaGoesOn = true;
    for (Branch branch{&conditional, 0}; branch.number < conditional.branches.size();
         ++branch.number) {
      const Value forAmd = amdGoesOn ? isTaken(branch.directive(), true) : 0;
      const Value forNvidia = nvidiaGoesOn ? isTaken(branch.directive(), false) : 0;
      if (forAmd == 0) evidence_.nvidiaOnly.push_back(branch.whole());
      if (forAmd != 0 && forNvidia == 0) evidence_.hipOnly.push_back(branch.whole());
      amdGoesOn &= forAmd != 1;
      nvidiaGoesOn &= forNvidia != 1;
    }
  }

  // `#if __has_include(<nvml.h>)` is false where there is only ROCm, so what follows can stay.
  void findProbeOfNvidiaHeader(const Conditional& conditional) {
    const Range directive = conditional.branches[0];
    const Index probe = findName(tokens_, directive, {"__has_include"});
    if (probe == kNoToken || tokens_.partner(probe + 1) == kNoToken ||
        tokens_.is(probe - 1, tok::exclaim) || contains(tokens_[directive], "||"))
      return;
    const std::string_view path = tokens_[Range{probe + 2, tokens_.partner(probe + 1)}];
    const Mapping* row = path.size() > 2 ? findHeader(path.substr(1, path.size() - 2)) : nullptr;
    if (row && !row->hip.name) evidence_.nvidiaOnly.push_back(Branch{&conditional, 0}.whole());
  }

  const Source& source_;
  const Tokens& tokens_;
  const std::vector<Index>& cudaTokens_;
  Evidence& evidence_;
  std::set<Index> holdsHip_;  // The directives of the branches that hold HIP and no CUDA.
  std::map<std::string_view, Defined> learnt_;
};

void keepOutermost(std::vector<Range>& ranges) {
  std::ranges::sort(ranges, {}, &Range::begin);
  Index end = 0;
  std::erase_if(ranges, [&](Range range) {
    if (range.begin < end) return true;
    end = range.end;
    return false;
  });
}

}  // namespace

void findVendorBranches(const Source& source, const std::vector<Index>& hipTokens,
                        const std::vector<Index>& cudaTokens, Evidence& evidence) {
  Finder(source, hipTokens, cudaTokens, evidence).find();
  keepOutermost(evidence.hipOnly);
  keepOutermost(evidence.nvidiaOnly);
}

}  // namespace hipify
