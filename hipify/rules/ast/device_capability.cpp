#include "hipify/ast/queries.h"
#include "hipify/rules/ast/threads.h"
#include "hipify/rules/sites.h"

namespace hipify::rules {
namespace {

using clang::Expr;
using clang::Stmt;

bool isMemberName(std::string_view name) { return isOneOf(name, {"major", "minor"}); }

std::vector<Index> select(const File& file, Sites sites) {
  return sitesWhere(sites, [&](Index i) {
    return !isMemberName(file.tokens[i]) ||
           (file.tokens.is(i - 1, tok::period, tok::arrow) &&
            (file.unit.mentions({"cudaDeviceProp"}) || !file.unit.declares(file.tokens[i])));
  });
}

// Whether each variable that `call` fills is only printed.
bool fillsForPrinting(const Ast& ast, const Stmt* node) {
  const auto* call = llvm::dyn_cast_or_null<clang::CallExpr>(node);
  if (!call) return false;
  return llvm::all_of(call->arguments(), [&](const Expr* argument) {
    if (!argument->getType()->isPointerType()) return true;
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(rootOf(argument));
    return variable && variable->isLocalVarDecl() &&
           llvm::all_of(ast.usesOf(variable), [&](const Expr* use) {
             return ast.parentOf(use) == bare(argument) || isOnlyPrinted(ast, use);
           });
  });
}

std::optional<Findings> judge(const Ast& ast, Index site) {
  const auto uses = ast.statementsAt(site);
  if (uses.empty() && ast.declarationsAt(site).empty()) return std::nullopt;
  const std::string_view name = ast.file.tokens[site];
  Findings found;
  for (const Stmt* use : uses) {
    const Stmt* user = userOf(ast, use).first;
    if (!isMemberName(name)) {
      if (fillsForPrinting(ast, user)) continue;
    } else if (const clang::ValueDecl* member = declarationOf(llvm::cast<Expr>(use)); !member) {
      return std::nullopt;
    } else if (!ast.isCudas(member) || isOnlyPrinted(ast, use) ||
               (user && writtenBy(user) == use)) {
      continue;
    }
    if (name.ends_with("Version")) {
      found.warn({Range::of(site),
                  "ROCm's versions have another scale than CUDA's: 6.4 is 60400000 or more",
                  "test for the feature itself, or compare with a ROCm version under "
                  "__HIP_PLATFORM_AMD__"});
    } else {
      found.warn({Range::of(site),
                  "on AMD the compute capability is the gfx number: gfx90a says 9.0, and passes "
                  "for Hopper",
                  "test gcnArchName, or the property that the code needs"});
    }
  }
  return found;
}

}  // namespace

extern const Rule kDeviceCapability{
    .id = "device-capability",
    .summary = "the program tests the compute capability or the runtime's version",
    .triggers =
        "major minor cudaDevAttrComputeCapabilityMajor cudaDevAttrComputeCapabilityMinor "
        "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR "
        "cuDeviceComputeCapability cudaRuntimeGetVersion cudaDriverGetVersion cuDriverGetVersion "
        "nvrtcVersion",
    .inquiry = {select, judge,
                "whether the program decides by NVIDIA's compute capability or version here"}};

}  // namespace hipify::rules
