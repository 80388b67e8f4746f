#include "hipify/dialect/evidence.h"

#include <set>

#include "hipify/dialect/lane_calls.h"
#include "hipify/dialect/vendor_branches.h"
#include "hipify/mappings/mapping.h"
#include "hipify/source/evaluate.h"
#include "hipify/source/words.h"
#include "hipify/tokens/launch.h"

namespace hipify {
namespace {

// ROCm lacks `cudaOnly` things, so a translation keeps them: they do not make HIP half ported.
enum class Sign { none, gpu, cuda, cudaOnly, hip };

bool mayHoldHip(std::string_view text) {
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"hip", "HIP", "<roc", "ROCM", "miopen", "__AMDG",
                                              "__gfx", "__GFX", "__has_include"},
      [&](std::string_view word) { return contains(text, word); });
}

Sign signOfInclude(const Include& include) {
  for (const std::string_view folder :
       {"hip/", "hipblas", "hipcub/", "hipfft", "hiprand", "hipsolver", "hipsparse", "rocblas",
        "rocfft", "rocprim/", "rocrand", "rocsolver", "rocsparse", "roctracer/", "rocwmma/",
        "miopen/", "rccl/", "thrust/system/hip/"}) {
    if (include.path.starts_with(folder)) return Sign::hip;
  }
  const Mapping* row = findHeader(include.path);
  if (!row) return Sign::none;
  // In quotes, a name such as vector_types.h may be one of the program's own headers.
  if (include.quoted && !include.path.starts_with("cu") && row->library != Library::user)
    return Sign::gpu;
  return row->hip.name ? Sign::cuda : Sign::cudaOnly;
}

class Reader {
 public:
  Reader(const Source& source, const std::function<bool(std::string_view)>& declares)
      : source_(source), tokens_(source.tokens()), declares_(declares) {}

  Evidence read() {
    const bool mayBeHip = mayHoldHip(source_.text());
    for (const Include& include : source_.includes())
      add(signOfInclude(include), include.pathToken());
    // Most files are plain CUDA, which the first sign shows.
    for (Index i = 0; i < tokens_.size() && (mayBeHip || cuda_.empty()); ++i) {
      if (tokens_.startsDirective(i) && isOneOf(tokens_[i + 1], {"error", "warning", "pragma"})) {
        i = tokens_.directiveAt(i).end - 1;
      } else if (tokens_.isName(i)) {
        add(mayBeHip && isHipName(i) ? Sign::hip : signOfName(i), i);
      } else if (tokens_.is(i, tok::lesslessless, tok::lessless) && launchAt(tokens_, i)) {
        add(Sign::gpu, i);
      }
    }
    evidence_.isCuda = !cuda_.empty();
    if (mayBeHip) weigh();
    return std::move(evidence_);
  }

 private:
  void add(Sign sign, Index i) {
    evidence_.hasGpuCode |= sign != Sign::none;
    if (sign == Sign::hip) hip_.push_back(i);
    if (sign == Sign::cuda || sign == Sign::cudaOnly) cuda_.push_back(i);
    if (sign == Sign::cudaOnly) cudaOnly_.insert(i);
  }

  [[nodiscard]] bool isHipName(Index i) const {
    const std::string_view name = tokens_[i];
    if (!name.starts_with("hip") && !name.starts_with("HIP") && !name.starts_with("__hip") &&
        !name.starts_with("miopen"))
      return false;
    return !isDeclaration(tokens_, i) &&
           (findHipName(name) || isOneOf(name, {"hipLaunchKernelGGL", "hipThreadIdx_x", "hipcub"}));
  }

  [[nodiscard]] Sign signOfName(Index i) const {
    const std::string_view name = tokens_[i];
    if (const Mapping* row = filter_.mayHave(name) ? findMapping(name) : nullptr)
      return signOfMapping(i, *row);
    if (name.starts_with("__")) {
      if (isOneOf(name, {"__CUDACC__", "__NVCC__", "__CUDA_ARCH__", "__CUDACC_VER_MAJOR__"}))
        return Sign::gpu;
      const bool isQualifier = isOneOf(name, {"__global__", "__device__", "__host__", "__shared__",
                                              "__constant__", "__managed__"});
      return isQualifier && !evidence_.hasGpuCode && !declares_(name) ? Sign::gpu : Sign::none;
    }
    if (tokens_.is(i + 1, tok::period) && !evidence_.hasGpuCode &&
        isOneOf(name, {"threadIdx", "blockIdx"}) && !isMember(tokens_, i) && !declares_(name))
      return Sign::gpu;
    if (name == "cub" && (tokens_.is(i + 1, tok::coloncolon) || tokens_[i - 1] == "namespace"))
      return Sign::cuda;
    if (name == "cuda" && (tokens_[i + 2] == "std" || tokens_[i - 2] == "thrust") &&
        (tokens_.is(i + 1, tok::coloncolon) || tokens_.is(i - 1, tok::coloncolon)))
      return Sign::cudaOnly;
    if (name == "cooperative_groups" ||
        (name == "cuda" &&
         isOneOf(tokens_[i + 2], {"atomic", "atomic_ref", "barrier", "pipeline"})))
      return Sign::gpu;
    const bool isPasted = tokens_.is(i + 1, tok::hashhash) && name.starts_with("cu");
    return isPasted ? Sign::gpu : Sign::none;
  }

  [[nodiscard]] Sign signOfMapping(Index i, const Mapping& row) const {
    const std::string_view name = tokens_[i];
    if (row.library == Library::user && std::string_view(row.kind) != "include")
      return row.hip.name ? Sign::cuda : Sign::cudaOnly;
    const bool isDeviceFunction = std::string_view(row.kind) == "device_function";
    if (isDeviceFunction && (!name.starts_with("__") || !tokens_.is(i + 1, tok::l_paren)))
      return Sign::none;
    if (std::string_view(row.kind) == "include" || tokens_.is(i - 1, tok::period, tok::arrow) ||
        declares_(name))
      return Sign::none;
    // Newer releases of ROCm have many of the device functions that 6.4 lacks.
    if (isDeviceFunction) return hasMaskOf32Bits(i) ? Sign::cuda : Sign::gpu;
    if (!row.hip.name) return Sign::cudaOnly;
    return name == row.hip.name ? Sign::gpu : Sign::cuda;
  }

  // ROCm's warp functions refuse such a mask.
  [[nodiscard]] bool hasMaskOf32Bits(Index i) const {
    const std::optional<LaneCall> call = laneCallAt(tokens_, i);
    return call && call->mask.size() == 1 && tokens_[call->mask].size() <= sizeof("0xffffffff") &&
           evaluate(tokens_, call->mask, [](Index, bool) { return std::nullopt; }) == 0xffffffff;
  }

  // `hipError_t hipFree(void* p) { return cudaFree(p); }` implements HIP for NVIDIA GPUs.
  void findImplementationsOfHip() {
    for (const Index i : cuda_) {
      const Mapping* row = findMapping(tokens_[i]);
      const std::optional<Function> function =
          row && row->hip.name ? source_.functionAt(i) : std::nullopt;
      if (!function || tokens_[function->name] != row->hip.name) continue;
      const std::optional<Branch> branch = source_.branchAt(i);
      evidence_.nvidiaOnly.push_back(branch ? branch->whole() : Range{0, tokens_.size()});
      evidence_.isHip = true;
    }
  }

  void weigh() {
    std::ranges::sort(hip_);
    std::ranges::sort(cuda_);
    evidence_.isMarked = contains(source_.text(), kTranslationMark);
    findImplementationsOfHip();
    findVendorBranches(source_, hip_, cuda_, evidence_);
    evidence_.isHip |= !hip_.empty() || evidence_.isMarked;

    std::set<Index> branchesWithHip;
    for (const Index i : hip_) branchesWithHip.insert(startOfBranchAt(i));
    std::set<Index> branchesWithCuda;
    evidence_.isCuda = false;
    for (const Index i : cuda_) {
      if (isInside(evidence_.nvidiaOnly, i) || (evidence_.isHip && cudaOnly_.contains(i))) continue;
      // In HIP, a branch with CUDA alone is for another back end, as far as can be told.
      const Index branch = startOfBranchAt(i);
      const bool isCompiled = !evidence_.isHip || branch == 0 || branchesWithHip.contains(branch);
      if (isCompiled && !isInside(evidence_.hipOnly, i)) {
        evidence_.isCuda = true;
      } else if (branchesWithCuda.insert(branch).second) {
        evidence_.leftovers.push_back(i);
      }
    }
    evidence_.isHip |= !evidence_.hipOnly.empty();
  }

  [[nodiscard]] Index startOfBranchAt(Index i) const {
    const std::optional<Branch> branch = source_.branchAt(i);
    return branch ? branch->directive().end : 0;
  }

  const Source& source_;
  const Tokens& tokens_;
  const std::function<bool(std::string_view)>& declares_;
  const NameFilter& filter_ = mappedNames();
  Evidence evidence_;
  std::vector<Index> hip_;
  std::vector<Index> cuda_;
  std::set<Index> cudaOnly_;
};

}  // namespace

Evidence evidenceOf(const Source& source, const std::function<bool(std::string_view)>& declares) {
  return Reader(source, declares).read();
}

Evidence evidenceOf(const Source& source) {
  return evidenceOf(source, [&](std::string_view name) { return source.declares(name); });
}

bool isInside(const std::vector<Range>& ranges, Index i) {
  const auto found = std::ranges::upper_bound(ranges, i, {}, &Range::end);
  return found != ranges.end() && found->contains(i);
}

}  // namespace hipify
