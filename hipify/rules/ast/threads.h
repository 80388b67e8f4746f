#pragma once

#include "hipify/ast/queries.h"

// What the rules about warps ask of an expression or a statement.
namespace hipify::rules {

/// Whether it is computed from a thread's number or a block's size. In `keys[tid]` the thread only
/// picks the value, so that is not.
bool countsThreads(const Ast& ast, const clang::Expr* expression);
/// Whether the lanes of one warp may find different values for it.
bool variesByLane(const Ast& ast, const clang::Expr* expression);
bool isWarpSize(const Ast& ast, const clang::Stmt* node);
/// Whether `node` itself orders the memory accesses of a warp's lanes.
bool isBarrier(const Ast& ast, const clang::Stmt* node);

/// What `node` assigns to, increments or decrements; null if it does none of these.
const clang::Expr* writtenBy(const clang::Stmt* node);
/// Whether `variable` is declared or written in `statement`.
bool changesIn(const clang::Stmt* statement, const clang::ValueDecl* variable);

}  // namespace hipify::rules
