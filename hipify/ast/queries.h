#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <string_view>
#include <vector>

#include "hipify/ast/ast.h"

// The questions about callees, values and data flow that several rules ask. Each takes null.
namespace hipify {

using Predicate = llvm::function_ref<bool(const clang::Stmt*)>;

/// The name of the CUDA or library function that `node` calls; empty for anything else.
std::string_view cudaCallee(const Ast& ast, const clang::Stmt* node);
/// The program's own function or kernel that `node` calls: its definition, if that is known.
const clang::FunctionDecl* ownCallee(const Ast& ast, const clang::Stmt* node);
/// The calls whose function is named at token `i`.
std::vector<const clang::CallExpr*> callsAt(const Ast& ast, Index i);
std::vector<const clang::CUDAKernelCallExpr*> launchesAt(const Ast& ast, Index i);
/// The definitions of the function that is named at token `i`.
std::vector<const clang::FunctionDecl*> functionsAt(const Ast& ast, Index i);

/// Without parentheses, casts, temporaries and copies.
const clang::Expr* bare(const clang::Expr* expression);
/// The nearest parent that is more than parentheses or an implicit conversion, and its child.
std::pair<const clang::Stmt*, const clang::Stmt*> userOf(const Ast& ast, const clang::Stmt* node);
/// The variable, member, enumerator or function that `expression` names.
const clang::ValueDecl* declarationOf(const clang::Expr* expression);
/// The array or pointer behind an address or an element: `a` for `&a[i]`, `a + 1` and `*a`.
const clang::ValueDecl* rootOf(const clang::Expr* expression);
/// The name of a structure or enum that the light declarations declare; empty for another type.
std::string_view cudaTypeName(const Ast& ast, clang::QualType type);
/// The same for a typedef, which may lie behind the program's own typedefs.
std::string_view cudaAliasName(const Ast& ast, clang::QualType type);
bool isShared(const clang::Decl* declaration);
/// Whether `node` is `threadIdx.x` or the like, for `variable` "threadIdx" and any axis in `axes`.
bool isBuiltin(const Ast& ast, const clang::Stmt* node, std::string_view variable,
               std::string_view axes = "xyz");

/// Calls `visit` for `root` and all below it, children first: nearly the order of evaluation.
void forEachBelow(const clang::Stmt* root, llvm::function_ref<void(const clang::Stmt*)> visit);
bool anyBelow(const clang::Stmt* root, Predicate holds);
/// The same, and in the program's functions that it calls, directly or not.
bool anyReached(const Ast& ast, const clang::Stmt* root, Predicate holds);

/// All that a variable is given: its initialiser, what is assigned to it and, for a parameter, the
/// arguments of its calls. Null stands for a value that cannot be told, as after `++` or `&`.
std::vector<const clang::Expr*> valuesOf(const Ast& ast, const clang::ValueDecl* variable);
/// An integer's value, through constants and through variables that are only given one.
Value valueOf(const Ast& ast, const clang::Expr* expression);
/// One axis of a launch's grid or block, which is a `dim3` or a number.
Value extentOf(const Ast& ast, const clang::Expr* dimensions, unsigned axis);
/// Whether the value of `node` goes only to the terminal, through arithmetic and local variables.
bool isOnlyPrinted(const Ast& ast, const clang::Stmt* node, int depth = 8);
/// Whether something that `isSource` flows into `expression`, through variables, parameters and
/// results. The search does not go into what `stops`.
bool dependsOn(const Ast& ast, const clang::Expr* expression, Predicate isSource, Predicate stops);

}  // namespace hipify
