#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <clang/AST/TypeLoc.h>
#include <llvm/ADT/DenseMap.h>

#include <vector>

#include "hipify/translate/file.h"

namespace hipify {

/// The nodes of the program's own code in one parse, with templates and their instantiations.
struct Nodes {
  struct Place {
    const clang::Stmt* parent = nullptr;
    const clang::FunctionDecl* function = nullptr;  ///< A lambda counts as the function around it.
    const clang::VarDecl* initialised = nullptr;    ///< If it is a variable's whole initialiser.
  };

  std::vector<const clang::Stmt*> statements;
  llvm::DenseMap<const clang::Stmt*, Place> places;
  std::vector<const clang::NamedDecl*> declarations;
  std::vector<clang::TypeLoc> types;
};

Nodes nodesOf(clang::ASTContext& context);

/// One parse of a file, tied to the file's tokens. Parts of it may hold errors.
class Ast {
 public:
  /// `active` tells for each token whether the parser was given it.
  Ast(const File& input, clang::ASTContext& parsed, std::vector<bool> active);

  const File& file;
  clang::ASTContext& context;

  /// Every statement or expression of a class, in the file and in its own headers.
  template <typename Node>
  [[nodiscard]] std::vector<const Node*> all() const {
    std::vector<const Node*> found;
    for (const clang::Stmt* statement : nodes_.statements) {
      if (const auto* node = llvm::dyn_cast<Node>(statement)) found.push_back(node);
    }
    return found;
  }

  /// False in an `#if` branch that this parse skipped, and in a macro that nothing expands.
  [[nodiscard]] bool isActive(Index i) const { return i < active_.size() && active_[i]; }
  /// The nodes whose name, operator or keyword is token `i`: one for each expansion of its macro
  /// and each instantiation of its template, or the template's own if it has no instantiation.
  [[nodiscard]] std::vector<const clang::Stmt*> statementsAt(Index i) const;
  [[nodiscard]] std::vector<const clang::NamedDecl*> declarationsAt(Index i) const;
  [[nodiscard]] std::vector<clang::TypeLoc> typesAt(Index i) const { return typesAt_.lookup(i); }

  [[nodiscard]] const clang::Stmt* parentOf(const clang::Stmt* node) const;
  [[nodiscard]] const clang::FunctionDecl* functionOf(const clang::Stmt* node) const;
  [[nodiscard]] const clang::VarDecl* initialisedBy(const clang::Stmt* node) const;
  [[nodiscard]] llvm::ArrayRef<const clang::Expr*> usesOf(const clang::Decl* declaration) const;
  /// Calls and launches.
  [[nodiscard]] llvm::ArrayRef<const clang::CallExpr*> callsOf(const clang::FunctionDecl* f) const;

  /// Whether the light declarations declare it, and so CUDA or the standard library does.
  [[nodiscard]] bool isCudas(const clang::Decl* declaration) const;
  /// The token that spells `location`; `kNoToken` in another file.
  [[nodiscard]] Index tokenAt(clang::SourceLocation location) const;
  /// Where to report `node`: its tokens, or else the macro that brings it. Empty in a header.
  [[nodiscard]] Range placeOf(const clang::Stmt* node) const;
  /// The tokens that spell just `node`, in the same file or macro body as `anchor`; or none.
  [[nodiscard]] Range tokensOf(const clang::Stmt* node, clang::SourceLocation anchor) const;

 private:
  Nodes nodes_;
  std::vector<bool> active_;
  llvm::DenseMap<Index, std::vector<const clang::Stmt*>> statementsAt_;
  llvm::DenseMap<Index, std::vector<const clang::NamedDecl*>> declarationsAt_;
  llvm::DenseMap<Index, std::vector<clang::TypeLoc>> typesAt_;
  llvm::DenseMap<const clang::Decl*, std::vector<const clang::Expr*>> uses_;
  llvm::DenseMap<const clang::Decl*, std::vector<const clang::CallExpr*>> calls_;
};

}  // namespace hipify
