#include <algorithm>
#include <array>

#include "hipify/translate/merge.h"
#include "hipify/translate/rule.h"

namespace hipify {
namespace rules {

extern const Rule kArchGuard, kBallotWidth, kChangedResult, kCompilerGuard, kCooperativeGroups,
    kCubWarp, kCudaInString, kDeviceCapability, kDuplicateCase, kEnumValue, kGpuFeature, kGridSize,
    kHalfPrecision, kHandleType, kHostAtomic, kHostMath, kImplicitInclude, kInlinePtx, kLaneMask,
    kLastError, kLaunchBounds, kLaunchSyntax, kLibcu, kLibraryNamespace, kMinMax, kMixedDialect,
    kNameCollision, kNvmlCalls, kNvtxCalls, kOldLaunch, kRandomNumbers, kSharedMemory, kSignature,
    kSpinWait, kTextureReference, kTokenPaste, kUnsupportedApi, kUnsupportedFeature,
    kVectorInitialiser, kVectorOperator, kVersionGuard, kWarpSize, kWarpSizeValue, kWarpSynchronous,
    kWmma;

constexpr std::array kAll{&kArchGuard,
                          &kBallotWidth,
                          &kChangedResult,
                          &kCompilerGuard,
                          &kCooperativeGroups,
                          &kCubWarp,
                          &kCudaInString,
                          &kDeviceCapability,
                          &kDuplicateCase,
                          &kEnumValue,
                          &kGpuFeature,
                          &kGridSize,
                          &kHalfPrecision,
                          &kHandleType,
                          &kHostAtomic,
                          &kHostMath,
                          &kImplicitInclude,
                          &kInlinePtx,
                          &kLaneMask,
                          &kLastError,
                          &kLaunchBounds,
                          &kLaunchSyntax,
                          &kLibcu,
                          &kLibraryNamespace,
                          &kMinMax,
                          &kMixedDialect,
                          &kNameCollision,
                          &kNvmlCalls,
                          &kNvtxCalls,
                          &kOldLaunch,
                          &kRandomNumbers,
                          &kSharedMemory,
                          &kSignature,
                          &kSpinWait,
                          &kTextureReference,
                          &kTokenPaste,
                          &kUnsupportedApi,
                          &kUnsupportedFeature,
                          &kVectorInitialiser,
                          &kVectorOperator,
                          &kVersionGuard,
                          &kWarpSize,
                          &kWarpSizeValue,
                          &kWarpSynchronous,
                          &kWmma};

}  // namespace rules

std::span<const Rule* const> allRules() { return rules::kAll; }

std::vector<RuleSummary> allRuleSummaries() {
  std::vector<RuleSummary> summaries{
      {"build-file", "a build setting that has no exact counterpart"},
      {kClashId, "two rules would edit the same text"},
      {"verify", "the translation does not compile"}};
  for (const Rule* rule : allRules()) summaries.push_back({rule->id, rule->summary});
  std::ranges::sort(summaries, {}, &RuleSummary::id);
  return summaries;
}

}  // namespace hipify
