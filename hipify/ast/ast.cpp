#include "hipify/ast/ast.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

#include "hipify/ast/queries.h"

namespace hipify {
namespace {

using clang::SourceLocation;

// The location of a node's name, operator or keyword; invalid for a node that only wraps another.
SourceLocation keyOf(const clang::Stmt& node) {
  if (const auto* loop = llvm::dyn_cast<clang::DoStmt>(&node)) return loop->getWhileLoc();
  if (const auto* launch = llvm::dyn_cast<clang::CUDAKernelCallExpr>(&node))
    return launch->getConfig()->getBeginLoc();
  if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&node);
      made && made->isListInitialization())
    return made->getParenOrBraceRange().getBegin();
  if (const auto* call = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&node))
    return call->getOperatorLoc();
  if (const auto* member = llvm::dyn_cast<clang::CXXDependentScopeMemberExpr>(&node))
    return member->getMemberLoc();
  if (const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(&node))
    return reference->getLocation();
  if (const auto* lookup = llvm::dyn_cast<clang::OverloadExpr>(&node)) return lookup->getNameLoc();
  if (llvm::isa<clang::MemberExpr, clang::BinaryOperator, clang::InitListExpr>(node))
    return llvm::cast<clang::Expr>(node).getExprLoc();
  return llvm::isa<clang::WhileStmt, clang::ForStmt>(node) ? node.getBeginLoc() : SourceLocation();
}

SourceLocation nameOf(clang::TypeLoc type) {
  const auto specialisation = type.getAs<clang::TemplateSpecializationTypeLoc>();
  return specialisation ? specialisation.getTemplateNameLoc() : type.getEndLoc();
}

template <typename Node, typename IsTemplate>
std::vector<Node> preferringInstantiations(std::vector<Node> nodes, const IsTemplate& isTemplate) {
  if (!std::ranges::all_of(nodes, isTemplate)) std::erase_if(nodes, isTemplate);
  return nodes;
}

}  // namespace

Ast::Ast(const File& input, clang::ASTContext& parsed, std::vector<bool> active)
    : file(input), context(parsed), nodes_(nodesOf(parsed)), active_(std::move(active)) {
  for (const clang::Stmt* node : nodes_.statements) {
    if (const Index i = tokenAt(keyOf(*node)); i != kNoToken) statementsAt_[i].push_back(node);
    if (const auto* expression = llvm::dyn_cast<clang::Expr>(node);
        expression && llvm::isa<clang::DeclRefExpr, clang::MemberExpr>(node))
      uses_[declarationOf(expression)->getCanonicalDecl()].push_back(expression);
    if (const clang::FunctionDecl* callee = ownCallee(*this, node))
      calls_[callee->getCanonicalDecl()].push_back(llvm::cast<clang::CallExpr>(node));
  }
  for (const clang::NamedDecl* declaration : nodes_.declarations) {
    if (const Index i = tokenAt(declaration->getLocation()); i != kNoToken)
      declarationsAt_[i].push_back(declaration);
  }
  for (const clang::TypeLoc type : nodes_.types) {
    if (const Index i = tokenAt(nameOf(type)); i != kNoToken) typesAt_[i].push_back(type);
  }
}

std::vector<const clang::Stmt*> Ast::statementsAt(Index i) const {
  return preferringInstantiations(statementsAt_.lookup(i), [this](const clang::Stmt* node) {
    return functionOf(node) && functionOf(node)->isTemplated();
  });
}

std::vector<const clang::NamedDecl*> Ast::declarationsAt(Index i) const {
  return preferringInstantiations(declarationsAt_.lookup(i), [](const clang::NamedDecl* declared) {
    return declared->isTemplated();
  });
}

const clang::Stmt* Ast::parentOf(const clang::Stmt* node) const {
  return nodes_.places.lookup(node).parent;
}

const clang::FunctionDecl* Ast::functionOf(const clang::Stmt* node) const {
  return nodes_.places.lookup(node).function;
}

const clang::VarDecl* Ast::initialisedBy(const clang::Stmt* node) const {
  return nodes_.places.lookup(node).initialised;
}

llvm::ArrayRef<const clang::Expr*> Ast::usesOf(const clang::Decl* declaration) const {
  const auto found = uses_.find(declaration->getCanonicalDecl());
  if (found == uses_.end()) return {};
  return found->second;
}

llvm::ArrayRef<const clang::CallExpr*> Ast::callsOf(const clang::FunctionDecl* f) const {
  const auto found = calls_.find(f ? f->getCanonicalDecl() : nullptr);
  if (found == calls_.end()) return {};
  return found->second;
}

bool Ast::isCudas(const clang::Decl* declaration) const {
  return declaration && context.getSourceManager().isInSystemHeader(
                            declaration->getCanonicalDecl()->getLocation());
}

Index Ast::tokenAt(SourceLocation location) const {
  if (location.isInvalid()) return kNoToken;
  const clang::SourceManager& sources = context.getSourceManager();
  const auto [spelledIn, offset] = sources.getDecomposedSpellingLoc(location);
  return spelledIn == sources.getMainFileID() ? file.tokens.tokenAt(offset) : kNoToken;
}

Range Ast::placeOf(const clang::Stmt* node) const {
  const SourceLocation key = keyOf(*node).isValid() ? keyOf(*node) : node->getBeginLoc();
  if (const Range spelled = tokensOf(node, key); !spelled.empty()) return spelled;
  const clang::SourceManager& sources = context.getSourceManager();
  const Index spelled = tokenAt(key);
  const Index i = spelled != kNoToken ? spelled : tokenAt(sources.getExpansionLoc(key));
  return i == kNoToken ? Range{} : Range::of(i);
}

Range Ast::tokensOf(const clang::Stmt* node, SourceLocation anchor) const {
  const clang::SourceManager& sources = context.getSourceManager();
  SourceLocation begin = node->getBeginLoc();
  SourceLocation end = node->getEndLoc();
  if (begin.isInvalid() || end.isInvalid()) return {};
  while (sources.isMacroArgExpansion(anchor)) anchor = sources.getImmediateSpellingLoc(anchor);
  // Out of an argument that holds the whole node, and up from macros that are only part of it.
  const auto isBeside = [&](SourceLocation at) {
    return sources.getFileID(at) == sources.getFileID(anchor);
  };
  const auto climb = [&](SourceLocation at, bool isBegin) {
    while (at.isMacroID() && !isBeside(at)) {
      SourceLocation spelled = at;
      while (sources.isMacroArgExpansion(spelled))
        spelled = sources.getImmediateSpellingLoc(spelled);
      if (isBeside(spelled)) return spelled;
      const clang::CharSourceRange expansion = sources.getImmediateExpansionRange(
          anchor.isFileID() && spelled.isMacroID() ? spelled : at);
      at = isBegin ? expansion.getBegin() : expansion.getEnd();
    }
    return at;
  };
  begin = climb(begin, true);
  end = climb(end, false);
  const Range range{tokenAt(begin), tokenAt(end) + 1};
  const bool isWhole = isBeside(begin) && isBeside(end) && range.end <= file.tokens.size();
  return isWhole && !range.empty() ? range : Range{};
}

}  // namespace hipify
