// The one file with Clang's visitor, which is slow to compile.

#include <clang/AST/RecursiveASTVisitor.h>
#include <clang/Basic/SourceManager.h>

#include "hipify/ast/ast.h"

namespace hipify {
namespace {

class Collector : public clang::RecursiveASTVisitor<Collector> {
 public:
  explicit Collector(const clang::SourceManager& sources) : sources_(sources) {}

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): the visitor is a CRTP base.
  static bool shouldVisitTemplateInstantiations() { return true; }

  bool TraverseDecl(clang::Decl* declaration) {
    if (!declaration || sources_.isInSystemHeader(declaration->getLocation())) return true;
    const clang::FunctionDecl* const outer = function_;
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration))
      function_ = function;
    RecursiveASTVisitor::TraverseDecl(declaration);
    function_ = outer;
    if (const auto* named = llvm::dyn_cast<clang::NamedDecl>(declaration))
      nodes.declarations.push_back(named);
    if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
        variable && variable->getInit())
      nodes.places[variable->getInit()].initialised = variable;
    return true;
  }

  bool dataTraverseStmtPre(clang::Stmt* statement) {
    if (nodes.places.try_emplace(statement, Nodes::Place{parents_.back(), function_}).second)
      nodes.statements.push_back(statement);
    parents_.push_back(statement);
    return true;
  }

  bool dataTraverseStmtPost(clang::Stmt* /*statement*/) {
    parents_.pop_back();
    return true;
  }

  bool VisitTypeLoc(clang::TypeLoc type) {
    nodes.types.push_back(type);
    return true;
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

  Nodes nodes;

 private:
  const clang::SourceManager& sources_;
  std::vector<const clang::Stmt*> parents_{nullptr};
  const clang::FunctionDecl* function_ = nullptr;
};

}  // namespace

Nodes nodesOf(clang::ASTContext& context) {
  Collector collector(context.getSourceManager());
  collector.TraverseAST(context);
  return std::move(collector.nodes);
}

}  // namespace hipify
