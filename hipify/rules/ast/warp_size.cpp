#include <clang/AST/Attr.h>
#include <llvm/ADT/SmallPtrSet.h>

#include "hipify/dialect/lane_calls.h"
#include "hipify/rules/ast/threads.h"
#include "hipify/rules/sites.h"

namespace hipify::rules {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::dyn_cast_or_null;

// The argument that picks the other lane, in a shuffle that spans the whole warp; else null.
const Expr* laneOfWideShuffle(const Ast& ast, const Stmt* node) {
  const std::string_view callee = cudaCallee(ast, node);
  if (!callee.starts_with("__shfl")) return nullptr;
  const auto* call = llvm::cast<clang::CallExpr>(node);
  const unsigned lane = callee.ends_with("_sync") ? 2 : 1;
  const bool hasWidth = call->getNumArgs() > lane + 1 && valueOf(ast, call->getArg(lane + 1));
  return hasWidth || call->getNumArgs() <= lane ? nullptr : call->getArg(lane);
}

bool dependsOnWidth(const Ast& ast, const Stmt* code) {
  return anyReached(ast, code, [&](const Stmt* node) {
    const std::string_view callee = cudaCallee(ast, node);
    if (callee.starts_with("__shfl")) return laneOfWideShuffle(ast, node) != nullptr;
    return isLaneFunction(callee) || isWarpSize(ast, node);
  });
}

// A helper such as `laneId()` matters through its callers, and one without any may have some
// elsewhere.
bool servesWarps(const Ast& ast, const clang::FunctionDecl* function,
                 llvm::SmallPtrSetImpl<const clang::Decl*>& seen) {
  if (!function || !seen.insert(function).second) return false;
  if (dependsOnWidth(ast, function->getBody())) return true;
  if (function->hasAttr<clang::CUDAGlobalAttr>()) return false;
  if (ast.callsOf(function).empty()) return ast.file.options.nativeWarpSize;
  return llvm::any_of(ast.callsOf(function), [&](const clang::CallExpr* call) {
    return servesWarps(ast, ast.functionOf(call), seen);
  });
}

class Checker {
 public:
  explicit Checker(const Ast& ast) : ast_(ast) {}

  void checkStatement(const Stmt* node) {
    if (const auto* binary = dyn_cast<clang::BinaryOperator>(node)) checkArithmetic(*binary);
    if (const auto* loop = dyn_cast<clang::ForStmt>(node)) checkLoop(*loop);
    const Value lane = valueOf(ast_, laneOfWideShuffle(ast_, node));
    const bool broadcasts = isOneOf(cudaCallee(ast_, node), {"__shfl", "__shfl_sync"});
    if (lane == 31 && broadcasts) report(node, nullptr, "this takes lane 31 to be a warp's last");
    if (lane == 16 && !broadcasts) report(node, nullptr, "this takes 16 lanes to be half a warp");
  }

  void checkLaunch(const clang::CUDAKernelCallExpr& launch) {
    const clang::FunctionDecl* kernel = ownCallee(ast_, &launch);
    if (!kernel || (kernel->hasBody() && !dependsOnWidth(ast_, kernel->getBody()))) return;
    const auto is32 = [&](const Stmt* node) {
      const auto* literal = dyn_cast<clang::IntegerLiteral>(node);
      return literal && literal->getValue() == 32;
    };
    const Value threads = extentOf(ast_, launch.getConfig()->getArg(1), 0);
    if ((threads && *threads % 64 != 0) ||
        dependsOn(ast_, launch.getConfig(), is32, [](const Stmt*) { return false; }))
      report(&launch, nullptr, "this launch counts threads in 32s");
  }

  Findings found;

 private:
  void checkArithmetic(const clang::BinaryOperator& binary) {
    using namespace clang;
    const Value constant = valueOf(ast_, binary.getRHS());
    const std::initializer_list<std::pair<BinaryOperatorKind, int>> telltales{
        {BO_Div, 32}, {BO_Rem, 32}, {BO_And, 31}, {BO_And, ~31}, {BO_Shr, 5},
        {BO_EQ, 31},  {BO_LT, 32},  {BO_GE, 32},  {BO_LE, 31},   {BO_GT, 31}};
    const bool isTelltale = llvm::any_of(telltales, [&](const auto& telltale) {
      return binary.getOpcode() == telltale.first && constant == telltale.second;
    });
    if (isTelltale && countsThreads(ast_, binary.getLHS()))
      report(&binary, binary.getRHS(), "this takes a warp to have 32 lanes");
  }

  // `for (step = 16; …)` or `for (…; step < 32; …)` around a shuffle by `step`, and
  // `for (i = lane; …; i += 32)`.
  void checkLoop(const clang::ForStmt& loop) {
    const auto* step = dyn_cast_or_null<clang::BinaryOperator>(loop.getInc());
    const Expr* counter = loop.getInc() ? writtenBy(loop.getInc()) : nullptr;
    const auto* variable = dyn_cast_or_null<clang::VarDecl>(declarationOf(counter));
    if (!variable) return;
    if (step && step->getOpcode() == clang::BO_AddAssign && valueOf(ast_, step->getRHS()) == 32 &&
        countsThreads(ast_, counter))
      return report(step, step->getRHS(), "this takes a warp to have 32 lanes");
    if (!drivesShuffle(loop.getBody(), variable)) return;
    const auto* assigned = dyn_cast_or_null<clang::BinaryOperator>(loop.getInit());
    const Expr* start = assigned ? assigned->getRHS() : variable->getInit();
    const auto* test = dyn_cast_or_null<clang::BinaryOperator>(bare(loop.getCond()));
    const std::int64_t bound = test ? valueOf(ast_, test->getRHS()).value_or(0) : 0;
    if (valueOf(ast_, start) == 16) {
      report(start, start, "this loop covers 32 lanes");
    } else if (bound == 32 || (bound == 16 && test->getOpcode() == clang::BO_LE)) {
      report(test, test->getRHS(), "this loop covers 32 lanes");
    }
  }

  [[nodiscard]] bool drivesShuffle(const Stmt* body, const clang::VarDecl* variable) const {
    const auto isVariable = [&](const Stmt* node) {
      return declarationOf(dyn_cast<Expr>(node)) == variable;
    };
    return anyReached(ast_, body, [&](const Stmt* node) {
      const Expr* lane = laneOfWideShuffle(ast_, node);
      return lane && dependsOn(ast_, lane, isVariable, [](const Stmt*) { return false; });
    });
  }

  void report(const Stmt* node, const Expr* constant, std::string_view claim) {
    emit(ast_.placeOf(node), claim);
    // Where a macro or a constant gives the 32, that is the line to change.
    const auto reportDefinition = [&](const Stmt* part) {
      const auto* literal = dyn_cast<clang::IntegerLiteral>(part);
      const Index i =
          literal && literal->getValue() == 32 ? ast_.tokenAt(literal->getLocation()) : kNoToken;
      if (i != kNoToken && !ast_.placeOf(node).contains(i))
        emit(Range::of(i), "this fixes the warp size at 32");
      return false;
    };
    dependsOn(ast_, constant, reportDefinition, [](const Stmt*) { return false; });
  }

  void emit(Range where, std::string_view claim) {
    Hazard hazard{where, concat(claim, ", but a wavefront may have 64"),
                  "use warpSize throughout, or give each shuffle a width of 32"};
    if (ast_.file.keeps32Lanes()) {
      found.repair(std::move(hazard), {}, "warp functions keep to groups of 32 lanes");
    } else {
      found.warn(std::move(hazard));
    }
  }

  const Ast& ast_;
};

bool usesLanes(const Source& source) {
  const std::string_view text = source.text();
  for (std::size_t at = findText(text, "__"); at != std::string_view::npos;
       at = findText(text, "__", at + 2)) {
    const std::string_view name = source.tokens()[source.tokens().tokenAt(at)];
    if (!name.ends_with("__") && isLaneFunction(name)) return true;
  }
  return false;
}

bool has32(const File& file, Range code) {
  for (Index i = code.begin; i < code.end; ++i) {
    const std::string_view text = file.tokens[i];
    const bool isNumber = file.tokens.is(i, tok::numeric_constant);
    if (isNumber && (contains(text, "32") || contains(text, "31") || contains(text, "16") ||
                     text.starts_with('5') || contains(text, "x1f") || contains(text, "x1F")))
      return true;
    if (file.tokens.isName(i) && file.tokens.is(i - 1, tok::slash, tok::percent, tok::amp))
      return true;
  }
  return false;
}

// With 32 lanes kept there are only notes to miss, and HIP was written for the wavefront.
std::optional<Findings> withoutAst(const File& file, Index /*site*/) {
  if (file.keeps32Lanes() || !file.isCuda()) return Findings();
  return std::nullopt;
}

// The names of the device functions, and where the width is the wavefront's, the launches.
std::vector<Index> select(const File& file, Sites sites) {
  if (file.options.analysis == Analysis::never && withoutAst(file, 0)) return {};
  const bool namesWidth = !file.keeps32Lanes() && file.unit.mentions({"warpSize"});
  if (!namesWidth && !file.unit.any({"uses lanes", usesLanes})) return {};
  std::vector<Index> picked = sitesWhere(
      sites, [&](Index i) { return file.options.nativeWarpSize && !file.tokens.isName(i); });
  for (const Function& function : file.source.functions()) {
    if (function.onDevice && function.name != kNoToken &&
        (!file.keeps32Lanes() || has32(file, function.body)))
      picked.push_back(function.name);
  }
  return picked;
}

std::optional<Findings> judge(const Ast& ast, Index site) {
  Checker checker(ast);
  const auto launches = launchesAt(ast, site);
  const auto functions = functionsAt(ast, site);
  if (launches.empty() && functions.empty()) return std::nullopt;
  for (const clang::CUDAKernelCallExpr* launch : launches) checker.checkLaunch(*launch);
  for (const clang::FunctionDecl* function : functions) {
    if (llvm::SmallPtrSet<const clang::Decl*, 8> seen; servesWarps(ast, function, seen))
      forEachBelow(function->getBody(), [&](const Stmt* node) { checker.checkStatement(node); });
  }
  return std::move(checker.found);
}

}  // namespace

extern const Rule kWarpSize{
    .id = "warp-size",
    .summary = "32 is used as the warp size",
    .triggers = "__device__ __global__ <<<",
    .inquiry = {select, judge, "whether this takes a warp to have 32 lanes", withoutAst},
    .readsHip = true};

}  // namespace hipify::rules
