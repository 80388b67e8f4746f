#include <clang/AST/Attr.h>
#include <llvm/ADT/SmallPtrSet.h>

#include <map>

#include "hipify/rules/ast/threads.h"
#include "hipify/rules/sites.h"

namespace hipify::rules {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::dyn_cast_or_null;

Hazard exchangeThrough(const clang::ValueDecl& array, Range where) {
  return {where,
          concat("this reads what other lanes wrote to ", quote(array.getNameAsString()),
                 " with no barrier between, so it relies on a warp running in step"),
          "put __syncwarp() between each read and write, or use shuffles"};
}

bool reachesBarrier(const Ast& ast, const Stmt* code) {
  return anyReached(ast, code, [&](const Stmt* node) { return isBarrier(ast, node); });
}

bool callsBarrier(const Ast& ast, const Stmt* node) {
  const clang::FunctionDecl* callee = ownCallee(ast, node);
  return isBarrier(ast, node) || (callee && reachesBarrier(ast, callee->getBody()));
}

bool areSame(const Ast& ast, const Expr* one, const Expr* other) {
  llvm::FoldingSetNodeID first;
  llvm::FoldingSetNodeID second;
  bare(one)->Profile(first, ast.context, true);
  bare(other)->Profile(second, ast.context, true);
  return first == second;
}

// In `array[i] = … array[i + distance] …` a thread takes what a neighbour has written.
struct Exchange {
  const clang::ValueDecl* array = nullptr;
  const Expr* distance = nullptr;
};

Exchange exchangeOf(const Ast& ast, const Stmt* node) {
  const auto* target = dyn_cast_or_null<clang::ArraySubscriptExpr>(bare(writtenBy(node)));
  const clang::ValueDecl* array = rootOf(target);
  if (!array) return {};
  const clang::QualType type = array->getType();
  if (!isShared(array) && !(type->isPointerType() && type->getPointeeType().isVolatileQualified()))
    return {};
  Exchange exchange;
  forEachBelow(node, [&](const Stmt* part) {
    const auto* read = dyn_cast<clang::ArraySubscriptExpr>(part);
    const auto* index = read ? dyn_cast<clang::BinaryOperator>(bare(read->getRHS())) : nullptr;
    if (index && (index->isAdditiveOp() || index->getOpcode() == clang::BO_Xor) &&
        rootOf(read) == array && areSame(ast, index->getLHS(), target->getRHS()))
      exchange = {array, index->getRHS()};
  });
  return exchange;
}

// A loop with no barrier that halves or doubles the distance.
bool isInWarpLoop(const Ast& ast, const Stmt* node, const Expr* distance) {
  while ((node = ast.parentOf(node))) {
    const auto* loop = dyn_cast<clang::ForStmt>(node);
    const auto* step = loop ? dyn_cast_or_null<clang::BinaryOperator>(loop->getInc()) : nullptr;
    if (step && step->getOpcode() != clang::BO_AddAssign &&
        changesIn(step, declarationOf(distance)))
      return !reachesBarrier(ast, loop->getBody());
  }
  return false;
}

void checkExchanges(const Ast& ast, const Stmt* body, Findings& found) {
  const clang::ValueDecl* unsynchronised = nullptr;
  forEachBelow(body, [&](const Stmt* node) {
    if (callsBarrier(ast, node)) unsynchronised = nullptr;
    const auto [array, distance] = exchangeOf(ast, node);
    if (!array) return;
    const Value lanes = valueOf(ast, distance);
    const bool isInLoop = !lanes && isInWarpLoop(ast, node, distance);
    const bool isInWarp = lanes && *lanes <= 32 && llvm::isPowerOf2_64(*lanes);
    if (!isInLoop && !isInWarp) return;
    if (isInLoop || unsynchronised == array) found.warn(exchangeThrough(*array, ast.placeOf(node)));
    unsynchronised = array;
  });
}

// `column = &tile[a]; row = &tile[b];`, as in a transpose. What `row` reads before anything was
// written through it must come from `column`, and so from other lanes.
void checkViews(const Ast& ast, const Stmt* body, Findings& found) {
  llvm::SmallPtrSet<const clang::VarDecl*, 8> written;
  std::map<const clang::ValueDecl*, const clang::VarDecl*> lastWriter;
  bool isSettled = false;
  forEachBelow(body, [&](const Stmt* node) {
    isSettled = isSettled || callsBarrier(ast, node);
    const auto* name = dyn_cast<clang::DeclRefExpr>(node);
    const auto* view = name ? dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
    const clang::ValueDecl* array =
        view && view->getType()->isPointerType() ? rootOf(view->getInit()) : nullptr;
    if (isSettled || !isShared(array)) return;
    const auto* element = dyn_cast_or_null<clang::ArraySubscriptExpr>(userOf(ast, name).first);
    const auto* load =
        element ? dyn_cast_or_null<clang::ImplicitCastExpr>(ast.parentOf(element)) : nullptr;
    if (!load || load->getCastKind() != clang::CK_LValueToRValue) {
      written.insert(view);
      lastWriter[array] = view;
    } else if (!written.contains(view) && lastWriter[array] &&
               !areSame(ast, lastWriter[array]->getInit(), view->getInit())) {
      found.warn(exchangeThrough(*array, ast.placeOf(element)));
      isSettled = true;
    }
  });
}

// Whether the statement at `i` reads, at a distance, the array that it writes.
bool readsOwnArray(const Tokens& tokens, Index i) {
  const Index assign = tokens.partner(i + 1) + 1;
  if (!tokens.is(assign, tok::equal, tok::plusequal, tok::starequal, tok::pipeequal, tok::ampequal,
                 tok::caretequal))
    return false;
  for (Index read = assign + 1, end = endOfExpression(tokens, read); read < end; ++read) {
    if (tokens[read] == tokens[i] && tokens.is(read + 1, tok::l_square) &&
        tokens.is(read + assign - i - 1, tok::plus, tok::minus, tok::caret))
      return true;
  }
  return false;
}

// A kernel with no block barrier, whose shared memory may be reached through pointers.
bool mayHaveViews(const Tokens& tokens, const Function& function) {
  int pointers = 0;
  for (Index i = function.body.begin; i < function.body.end; ++i)
    pointers += tokens.is(i, tok::star) && tokens.is(i + 2, tok::equal);
  return function.isKernel && pointers >= 2 && !mentions(tokens, function.body, {"__syncthreads"});
}

std::vector<Index> select(const File& file, Sites sites) {
  const Tokens& tokens = file.tokens;
  std::vector<Index> names;
  Index checkedTo = 0;
  for (const Index site : sites) {
    const std::optional<Function> function =
        site >= checkedTo ? file.source.functionAt(site) : std::nullopt;
    if (!function || !function->onDevice || tokens.inDirective(site)) continue;
    checkedTo = function->body.end;
    bool exchanges = false;
    for (Index i = function->body.begin; i < checkedTo && !exchanges; ++i)
      exchanges = tokens.is(i + 1, tok::l_square) && tokens.isName(i) && readsOwnArray(tokens, i);
    if (exchanges || mayHaveViews(tokens, *function)) names.push_back(function->name);
  }
  return names;
}

std::optional<Findings> judge(const Ast& ast, Index site) {
  const auto functions = functionsAt(ast, site);
  if (functions.empty()) return std::nullopt;
  Findings found;
  for (const clang::FunctionDecl* function : functions) {
    checkExchanges(ast, function->getBody(), found);
    if (function->hasAttr<clang::CUDAGlobalAttr>()) checkViews(ast, function->getBody(), found);
  }
  return found;
}

}  // namespace

extern const Rule kWarpSynchronous{
    .id = "warp-synchronous",
    .summary = "lanes exchange data through memory with no barrier",
    .triggers = "volatile __shared__",
    .inquiry = {select, judge,
                "whether this function's lanes exchange data with no barrier between"}};

}  // namespace hipify::rules
