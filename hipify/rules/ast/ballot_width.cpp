#include "hipify/ast/queries.h"
#include "hipify/dialect/lane_calls.h"
#include "hipify/rules/sites.h"

namespace hipify::rules {
namespace {

using clang::Expr;
using llvm::dyn_cast_or_null;

constexpr const char* kHelp = "keep it in an unsigned long long, and use __popcll or __ffsll";

bool isNarrow(const Ast& ast, clang::QualType type) {
  return type->isIntegerType() && !type->isBooleanType() && ast.context.getIntWidth(type) < 64;
}

// Whether the upper 32 bits of `votes` are dropped, here or after a stay in a variable.
bool losesUpperHalf(const Ast& ast, const Expr* votes, int depth = 12) {
  const auto losesLater = [&](const Expr* use) { return losesUpperHalf(ast, use, depth - 1); };
  if (depth == 0) return false;
  if (const clang::VarDecl* variable = ast.initialisedBy(votes))
    return llvm::any_of(ast.usesOf(variable), losesLater);
  const auto* user = dyn_cast_or_null<Expr>(ast.parentOf(votes));
  if (llvm::isa_and_nonnull<clang::CastExpr, clang::ParenExpr>(user))
    return isNarrow(ast, user->getType()) ||
           (!user->getType()->isBooleanType() && losesLater(user));
  const auto* binary = dyn_cast_or_null<clang::BinaryOperator>(user);
  if (!binary) return false;
  const Expr* other = binary->getLHS() == votes ? binary->getRHS() : binary->getLHS();
  if (binary->isAssignmentOp() && other == binary->getLHS()) {
    const clang::ValueDecl* variable = declarationOf(other);
    return isNarrow(ast, other->getType()) ||
           (variable && llvm::any_of(ast.usesOf(variable), losesLater));
  }
  if (binary->isEqualityOp()) return valueOf(ast, other) == 0xffffffff;
  // A shift, or a mask that is a constant, picks some lanes on purpose.
  if (!binary->isBitwiseOp() || valueOf(ast, other)) return false;
  return isNarrow(ast, other->IgnoreImpCasts()->getType()) || losesLater(binary);
}

Findings check(const File& file, Sites sites) {
  Findings found;
  for (const Index i : sites) {
    if (!file.keeps32Lanes() || !laneCallAt(file.tokens, i) || file.isUsersName(i)) continue;
    found.repair({Range::of(i), "a ballot has 64 bits on most AMD GPUs", kHelp}, {},
                 "it gives the votes of the caller's group of 32 lanes");
  }
  return found;
}

std::vector<Index> select(const File& file, Sites sites) {
  return sitesWhere(sites,
                    [&](Index i) { return !file.keeps32Lanes() && laneCallAt(file.tokens, i); });
}

std::optional<Findings> judge(const Ast& ast, Index site) {
  const auto calls = callsAt(ast, site);
  if (calls.empty()) return std::nullopt;
  Findings found;
  if (llvm::any_of(calls, [&](const Expr* call) { return losesUpperHalf(ast, call); })) {
    found.warn({Range::of(site), "this ballot is cut to 32 bits, but a wavefront may have 64 lanes",
                kHelp});
  }
  return found;
}

std::optional<Findings> withoutAst(const File& file, Index /*site*/) {
  return file.isCuda() ? std::nullopt : std::optional(Findings());
}

}  // namespace

extern const Rule kBallotWidth{
    "ballot-width",
    "a ballot has 64 bits on most AMD GPUs",
    "__ballot_sync __ballot __activemask",
    check,
    {select, judge, "whether all 64 bits of this ballot are kept", withoutAst},
    true};

}  // namespace hipify::rules
