#include "hipify/rules/ast/threads.h"

namespace hipify::rules {
namespace {

using clang::Stmt;
using llvm::dyn_cast;

bool isLoad(const Stmt* node) {
  const auto* unary = dyn_cast<clang::UnaryOperator>(node);
  return llvm::isa<clang::ArraySubscriptExpr>(node) ||
         (unary && unary->getOpcode() == clang::UO_Deref);
}

bool isLaneNumber(const Ast& ast, const Stmt* node) {
  return isOneOf(cudaCallee(ast, node), {"__lane_id", "LaneId", "thread_rank"});
}

// `tid / 32`, `tid >> 5` and `tid < 64` are the same for all the lanes of a warp.
bool isSameInWarp(const Ast& ast, const Stmt* node) {
  const auto* binary = dyn_cast<clang::BinaryOperator>(node);
  if (!binary) return false;
  const Value right = isWarpSize(ast, bare(binary->getRHS())) ? 32 : valueOf(ast, binary->getRHS());
  if (!right) return false;
  if (binary->getOpcode() == clang::BO_Shr) return *right >= 5;
  return *right % 32 == 0 &&
         llvm::is_contained({clang::BO_Div, clang::BO_LT, clang::BO_GE}, binary->getOpcode());
}

}  // namespace

bool countsThreads(const Ast& ast, const clang::Expr* expression) {
  const auto isCount = [&](const Stmt* node) {
    return isBuiltin(ast, node, "threadIdx") || isBuiltin(ast, node, "blockDim") ||
           isLaneNumber(ast, node);
  };
  return dependsOn(ast, expression, isCount, [&](const Stmt* node) {
    return isLoad(node) ||
           !isOneOf(cudaCallee(ast, node), {"", "min", "max", "__mul24", "__umul24"});
  });
}

bool variesByLane(const Ast& ast, const clang::Expr* expression) {
  const auto varies = [&](const Stmt* node) {
    return isBuiltin(ast, node, "threadIdx", "x") || isLaneNumber(ast, node) ||
           cudaCallee(ast, node).starts_with("atomic");
  };
  return dependsOn(ast, expression, varies, [&](const Stmt* node) {
    return isSameInWarp(ast, node) ||
           isOneOf(cudaCallee(ast, node),
                   {"__shfl_sync", "__ballot_sync", "__any_sync", "__all_sync"});
  });
}

bool isWarpSize(const Ast& ast, const Stmt* node) {
  const auto* reference = llvm::dyn_cast_or_null<clang::DeclRefExpr>(node);
  return reference && ast.isCudas(reference->getDecl()) &&
         reference->getDecl()->getDeclName().getAsString() == "warpSize";
}

bool isBarrier(const Ast& ast, const Stmt* node) {
  const std::string_view callee = cudaCallee(ast, node);
  const auto* assembly = dyn_cast<clang::GCCAsmStmt>(node);
  return callee.starts_with("__sync") || callee.starts_with("__threadfence") || callee == "sync" ||
         (assembly && contains(assembly->generateAsmString(ast.context), "bar"));
}

const clang::Expr* writtenBy(const Stmt* node) {
  if (const auto* binary = dyn_cast<clang::BinaryOperator>(node))
    return binary->isAssignmentOp() ? binary->getLHS() : nullptr;
  if (const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(node))
    return call->isAssignmentOp() ? call->getArg(0) : nullptr;
  const auto* unary = dyn_cast<clang::UnaryOperator>(node);
  return unary && unary->isIncrementDecrementOp() ? unary->getSubExpr() : nullptr;
}

bool changesIn(const Stmt* statement, const clang::ValueDecl* variable) {
  return variable && anyBelow(statement, [&](const Stmt* node) {
           const auto* declaration = dyn_cast<clang::DeclStmt>(node);
           return declaration ? llvm::is_contained(declaration->decls(), variable)
                              : declarationOf(writtenBy(node)) == variable;
         });
}

}  // namespace hipify::rules
