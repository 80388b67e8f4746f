#include "hipify/ast/queries.h"

#include <clang/AST/Attr.h>
#include <llvm/ADT/SmallPtrSet.h>

namespace hipify {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::dyn_cast_or_null;

// Bounds each search, so that time stays linear on any input.
constexpr std::size_t kMaxNodesFollowed = 20'000;
constexpr int kMaxValuesFollowed = 200;

// In a template, a call may still have several candidates. The first stands for them.
const clang::NamedDecl* calleeOf(const Stmt* node) {
  const auto* call = dyn_cast_or_null<clang::CallExpr>(node);
  if (!call) return nullptr;
  if (const clang::FunctionDecl* callee = call->getDirectCallee()) return callee;
  const auto* lookup = dyn_cast<clang::OverloadExpr>(call->getCallee()->IgnoreParenImpCasts());
  return lookup && lookup->getNumDecls() > 0 ? (*lookup->decls_begin())->getUnderlyingDecl()
                                             : nullptr;
}

std::string_view nameOf(const clang::NamedDecl* declaration) {
  return declaration && declaration->getIdentifier() ? declaration->getName() : "";
}

// What a use does to its variable: gives it a value, perhaps an unknown one, or only reads it.
std::optional<const Expr*> valueGivenBy(const Ast& ast, const Expr* use) {
  const Stmt* parent = ast.parentOf(use);
  while (llvm::isa_and_nonnull<clang::ParenExpr>(parent)) parent = ast.parentOf(parent);
  if (const auto* binary = dyn_cast_or_null<clang::BinaryOperator>(parent);
      binary && binary->isAssignmentOp() && binary->getLHS()->IgnoreParens() == use) {
    return binary->isCompoundAssignmentOp() ? binary : binary->getRHS();
  }
  if (const auto* unary = dyn_cast_or_null<clang::UnaryOperator>(parent);
      unary && (unary->isIncrementDecrementOp() || unary->getOpcode() == clang::UO_AddrOf))
    return nullptr;
  // With no conversion to a value, it is bound to a reference.
  const bool isBound =
      llvm::isa_and_nonnull<clang::CallExpr, clang::RecoveryExpr>(parent) || ast.initialisedBy(use);
  const bool mayChange = isBound && !use->getType().isConstQualified() &&
                         !(ast.functionOf(use) && ast.functionOf(use)->isTemplated());
  return mayChange ? std::optional<const Expr*>(nullptr) : std::nullopt;
}

Value valueOf(const Ast& ast, const Expr* expression, int& budget) {
  if (!expression || --budget < 0 || expression->containsErrors()) return std::nullopt;
  clang::Expr::EvalResult result;
  if (!expression->isValueDependent() && expression->getType()->isIntegralOrEnumerationType() &&
      expression->EvaluateAsInt(result, ast.context)) {
    const llvm::APSInt& value = result.Val.getInt();
    if (value.getBitWidth() > 64) return std::nullopt;
    return value.isSigned() ? value.getSExtValue()
                            : static_cast<std::int64_t>(value.getZExtValue());
  }
  const Expr* inner = bare(expression);
  if (inner != expression) return valueOf(ast, inner, budget);
  if (const auto* binary = dyn_cast<clang::BinaryOperator>(inner)) {
    using namespace clang;
    const std::initializer_list<std::pair<BinaryOperatorKind, tok::TokenKind>> operations{
        {BO_Add, tok::plus},  {BO_Sub, tok::minus},    {BO_Mul, tok::star},
        {BO_Div, tok::slash}, {BO_Shl, tok::lessless}, {BO_Shr, tok::greatergreater}};
    for (const auto& [opcode, operation] : operations) {
      if (binary->getOpcode() != opcode) continue;
      return applyOperator(operation, valueOf(ast, binary->getLHS(), budget),
                           valueOf(ast, binary->getRHS(), budget));
    }
    return std::nullopt;
  }
  Value value;
  if (!llvm::isa<clang::DeclRefExpr>(inner)) return value;
  for (const Expr* given : valuesOf(ast, declarationOf(inner))) {
    const Value one = valueOf(ast, given, budget);
    if (!one || (value && value != one)) return std::nullopt;
    value = one;
  }
  return value;
}

// A search from `root`, which goes on to whatever `expand` adds.
template <typename Expand>
bool searchFrom(const Stmt* root, Predicate holds, const Expand& expand) {
  std::vector<const Stmt*> pending{root};
  llvm::SmallPtrSet<const Stmt*, 32> seen;
  while (!pending.empty() && seen.size() < kMaxNodesFollowed) {
    const Stmt* node = pending.back();
    pending.pop_back();
    if (!node || !seen.insert(node).second) continue;
    if (holds(node)) return true;
    expand(node, pending);
  }
  return false;
}

void addChildren(const Stmt* node, std::vector<const Stmt*>& pending) {
  pending.insert(pending.end(), node->child_begin(), node->child_end());
}

// Whether a chain of `<<` begins at the terminal, and not at a string that the program goes on to
// use.
bool printsTo(const Ast& ast, const Expr* chain) {
  while (const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(bare(chain)))
    chain = call->getArg(0);
  const clang::ValueDecl* stream = declarationOf(chain);
  return ast.isCudas(stream) && isOneOf(nameOf(stream), {"cout", "cerr", "clog"});
}

}  // namespace

std::string_view cudaCallee(const Ast& ast, const Stmt* node) {
  const clang::NamedDecl* callee = calleeOf(node);
  return ast.isCudas(callee) ? nameOf(callee) : "";
}

const clang::FunctionDecl* ownCallee(const Ast& ast, const Stmt* node) {
  const clang::NamedDecl* callee = calleeOf(node);
  const clang::FunctionDecl* function = callee ? callee->getAsFunction() : nullptr;
  if (!function || ast.isCudas(function)) return nullptr;
  return function->getDefinition() ? function->getDefinition() : function;
}

std::vector<const clang::CallExpr*> callsAt(const Ast& ast, Index i) {
  std::vector<const clang::CallExpr*> calls;
  for (const Stmt* name : ast.statementsAt(i)) {
    const auto [user, child] = userOf(ast, name);
    if (const auto* call = dyn_cast_or_null<clang::CallExpr>(user);
        call && call->getCallee() == child)
      calls.push_back(call);
  }
  return calls;
}

std::vector<const clang::CUDAKernelCallExpr*> launchesAt(const Ast& ast, Index i) {
  std::vector<const clang::CUDAKernelCallExpr*> launches;
  for (const Stmt* node : ast.statementsAt(i)) {
    if (const auto* launch = dyn_cast<clang::CUDAKernelCallExpr>(node)) launches.push_back(launch);
  }
  return launches;
}

std::vector<const clang::FunctionDecl*> functionsAt(const Ast& ast, Index i) {
  std::vector<const clang::FunctionDecl*> functions;
  for (const clang::NamedDecl* declaration : ast.declarationsAt(i)) {
    const auto* function = dyn_cast<clang::FunctionDecl>(declaration);
    if (function && function->doesThisDeclarationHaveABody() && function->getBody())
      functions.push_back(function);
  }
  return functions;
}

const Expr* bare(const Expr* expression) {
  while (expression) {
    const Expr* inner = expression->IgnoreImplicit()->IgnoreParenCasts();
    if (const auto* made = dyn_cast<clang::CXXConstructExpr>(inner);
        made && made->getNumArgs() == 1 && made->getConstructor()->isCopyOrMoveConstructor())
      inner = made->getArg(0);
    if (inner == expression) break;
    expression = inner;
  }
  return expression;
}

std::pair<const Stmt*, const Stmt*> userOf(const Ast& ast, const Stmt* node) {
  const Stmt* parent = ast.parentOf(node);
  while (llvm::isa_and_nonnull<clang::ParenExpr, clang::ImplicitCastExpr, clang::FullExpr,
                               clang::MaterializeTemporaryExpr>(parent)) {
    node = std::exchange(parent, ast.parentOf(parent));
  }
  return {parent, node};
}

const clang::ValueDecl* declarationOf(const Expr* expression) {
  expression = bare(expression);
  if (const auto* reference = dyn_cast_or_null<clang::DeclRefExpr>(expression))
    return reference->getDecl();
  const auto* member = dyn_cast_or_null<clang::MemberExpr>(expression);
  return member ? member->getMemberDecl() : nullptr;
}

const clang::ValueDecl* rootOf(const Expr* expression) {
  expression = bare(expression);
  if (const auto* element = dyn_cast_or_null<clang::ArraySubscriptExpr>(expression))
    return rootOf(element->getLHS());
  if (const auto* unary = dyn_cast_or_null<clang::UnaryOperator>(expression))
    return rootOf(unary->getSubExpr());
  if (const auto* sum = dyn_cast_or_null<clang::BinaryOperator>(expression);
      sum && sum->isAdditiveOp())
    return rootOf(sum->getRHS()->getType()->isPointerType() ? sum->getRHS() : sum->getLHS());
  return declarationOf(expression);
}

std::string_view cudaTypeName(const Ast& ast, clang::QualType type) {
  const clang::TagDecl* tag = type.isNull() ? nullptr : type.getNonReferenceType()->getAsTagDecl();
  return ast.isCudas(tag) ? nameOf(tag) : "";
}

std::string_view cudaAliasName(const Ast& ast, clang::QualType type) {
  while (const auto* alias = type.getNonReferenceType()->getAs<clang::TypedefType>()) {
    if (ast.isCudas(alias->getDecl())) return nameOf(alias->getDecl());
    type = alias->desugar();
  }
  return {};
}

bool isShared(const clang::Decl* declaration) {
  return declaration && llvm::any_of(declaration->specific_attrs<clang::AnnotateAttr>(),
                                     [](const clang::AnnotateAttr* annotation) {
                                       return annotation->getAnnotation() == "shared";
                                     });
}

bool isBuiltin(const Ast& ast, const Stmt* node, std::string_view variable, std::string_view axes) {
  const auto* member = dyn_cast_or_null<clang::MemberExpr>(node);
  const clang::ValueDecl* base = member ? declarationOf(member->getBase()) : nullptr;
  return nameOf(base) == variable && ast.isCudas(base) &&
         contains(axes, nameOf(member->getMemberDecl()));
}

void forEachBelow(const Stmt* root, llvm::function_ref<void(const Stmt*)> visit) {
  std::vector<const Stmt*> reversed;
  for (std::vector<const Stmt*> pending{root}; !pending.empty();) {
    const Stmt* node = pending.back();
    pending.pop_back();
    if (!node) continue;
    reversed.push_back(node);
    addChildren(node, pending);
  }
  for (const Stmt* node : llvm::reverse(reversed)) visit(node);
}

bool anyBelow(const Stmt* root, Predicate holds) {
  bool found = false;
  forEachBelow(root, [&](const Stmt* node) { found = found || holds(node); });
  return found;
}

bool anyReached(const Ast& ast, const Stmt* root, Predicate holds) {
  return searchFrom(root, holds, [&](const Stmt* node, std::vector<const Stmt*>& pending) {
    addChildren(node, pending);
    if (const clang::FunctionDecl* callee = ownCallee(ast, node))
      pending.push_back(callee->getBody());
  });
}

std::vector<const Expr*> valuesOf(const Ast& ast, const clang::ValueDecl* variable) {
  const auto* declared = dyn_cast_or_null<clang::VarDecl>(variable);
  if (!declared || ast.isCudas(declared)) return {nullptr};
  std::vector<const Expr*> values;
  if (const auto* parameter = dyn_cast<clang::ParmVarDecl>(declared)) {
    const auto* function = dyn_cast<clang::FunctionDecl>(parameter->getDeclContext());
    for (const clang::CallExpr* call : ast.callsOf(function)) {
      // A member operator's first argument is its object.
      const unsigned place =
          parameter->getFunctionScopeIndex() + (llvm::isa<clang::CXXOperatorCallExpr>(call) &&
                                                llvm::isa<clang::CXXMethodDecl>(function));
      const Expr* argument = place < call->getNumArgs() ? call->getArg(place) : nullptr;
      const auto* omitted = dyn_cast_or_null<clang::CXXDefaultArgExpr>(argument);
      values.push_back(omitted ? omitted->getExpr() : argument);
    }
    if (values.empty()) values.push_back(nullptr);
  } else if (declared->getAnyInitializer() || !declared->hasLocalStorage()) {
    values.push_back(declared->getAnyInitializer());
  }
  for (const Expr* use : ast.usesOf(declared)) {
    if (const auto given = valueGivenBy(ast, use)) values.push_back(*given);
  }
  return values;
}

Value valueOf(const Ast& ast, const Expr* expression) {
  int budget = kMaxValuesFollowed;
  return valueOf(ast, expression, budget);
}

Value extentOf(const Ast& ast, const Expr* dimensions, unsigned axis) {
  const Expr* given = bare(dimensions);
  if (const auto* variable = dyn_cast_or_null<clang::VarDecl>(declarationOf(given));
      variable && cudaTypeName(ast, variable->getType()) == "dim3")
    given = bare(variable->getInit());
  const auto* made = dyn_cast_or_null<clang::CXXConstructExpr>(given);
  if (!made) return axis == 0 ? valueOf(ast, given) : std::nullopt;
  return made->getNumArgs() == 3 ? valueOf(ast, made->getArg(axis)) : std::nullopt;
}

bool isOnlyPrinted(const Ast& ast, const Stmt* node, int depth) {
  if (depth == 0) return false;
  const auto isUsePrinted = [&](const Expr* use) { return isOnlyPrinted(ast, use, depth - 1); };
  const auto [user, child] = userOf(ast, node);
  if (const clang::VarDecl* variable = ast.initialisedBy(child))
    return variable->isLocalVarDecl() && llvm::all_of(ast.usesOf(variable), isUsePrinted);
  if (isOneOf(cudaCallee(ast, user), {"printf", "fprintf"})) return true;
  if (const auto* call = dyn_cast_or_null<clang::CXXOperatorCallExpr>(user))
    return call->getOperator() == clang::OO_LessLess && printsTo(ast, call);
  const auto* binary = dyn_cast_or_null<clang::BinaryOperator>(user);
  const bool passesOn = llvm::isa_and_nonnull<clang::ExplicitCastExpr>(user) ||
                        (binary && (binary->isAdditiveOp() || binary->isMultiplicativeOp()));
  return passesOn && isUsePrinted(llvm::cast<Expr>(user));
}

bool dependsOn(const Ast& ast, const Expr* expression, Predicate isSource, Predicate stops) {
  llvm::SmallPtrSet<const clang::Decl*, 16> followed;
  return searchFrom(expression, isSource, [&](const Stmt* node, std::vector<const Stmt*>& pending) {
    if (stops(node)) return;
    addChildren(node, pending);
    if (const auto* reference = dyn_cast<clang::DeclRefExpr>(node);
        reference && followed.insert(reference->getDecl()).second) {
      for (const Expr* given : valuesOf(ast, reference->getDecl())) pending.push_back(given);
    }
    if (const clang::FunctionDecl* callee = ownCallee(ast, node)) {
      forEachBelow(callee->getBody(), [&](const Stmt* inside) {
        if (const auto* returned = dyn_cast<clang::ReturnStmt>(inside))
          pending.push_back(returned->getRetValue());
      });
    }
  });
}

}  // namespace hipify
