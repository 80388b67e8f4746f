#include "hipify/ast/light_declarations.h"
#include "hipify/rules/ast/threads.h"
#include "hipify/rules/sites.h"

namespace hipify::rules {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::dyn_cast_or_null;

bool never(const Stmt* /*node*/) { return false; }

// `tid == 0` leaves one lane of a wavefront, and `tid % 32 == 0` leaves two.
bool picksOneLane(const Ast& ast, const Expr* condition, bool holds) {
  condition = bare(condition);
  if (const auto* unary = dyn_cast_or_null<clang::UnaryOperator>(condition);
      unary && unary->getOpcode() == clang::UO_LNot)
    return picksOneLane(ast, unary->getSubExpr(), !holds);
  const auto* binary = dyn_cast_or_null<clang::BinaryOperator>(condition);
  if (binary && binary->getOpcode() == (holds ? clang::BO_LAnd : clang::BO_LOr))
    return picksOneLane(ast, binary->getLHS(), holds) || picksOneLane(ast, binary->getRHS(), holds);
  const Expr* number = holds ? nullptr : condition;
  if (binary && binary->isComparisonOp()) {
    const bool isEqual =
        binary->getOpcode() == (holds ? clang::BO_EQ : clang::BO_NE) ||
        (!holds && binary->getOpcode() == clang::BO_GT && valueOf(ast, binary->getRHS()) == 0);
    const bool isLeft = variesByLane(ast, binary->getLHS());
    if (!isEqual || (isLeft && variesByLane(ast, binary->getRHS()))) return false;
    number = isLeft ? binary->getLHS() : binary->getRHS();
  }
  const auto repeatsInWavefront = [&](const Stmt* node) {
    const auto* part = dyn_cast<clang::BinaryOperator>(node);
    return part && llvm::is_contained({clang::BO_Rem, clang::BO_And}, part->getOpcode()) &&
           valueOf(ast, part->getRHS()).value_or(0) < 63;
  };
  return number && countsThreads(ast, number) && variesByLane(ast, number) &&
         !dependsOn(ast, number, repeatsInWavefront, never);
}

bool endsInReturn(const Stmt* statement) {
  const auto* block = dyn_cast<clang::CompoundStmt>(statement);
  return llvm::isa_and_nonnull<clang::ReturnStmt>(block ? block->body_back() : statement);
}

// Calls `holds(condition, value)` for each condition that has this value wherever `node` runs.
bool anyGuard(const Ast& ast, const Stmt* node, llvm::function_ref<bool(const Expr*, bool)> holds) {
  for (const Stmt* parent = ast.parentOf(node); parent;
       node = std::exchange(parent, ast.parentOf(parent))) {
    if (const auto* branch = dyn_cast<clang::IfStmt>(parent);
        branch && node != branch->getCond() && holds(branch->getCond(), node == branch->getThen()))
      return true;
    if (!llvm::isa<clang::CompoundStmt>(parent)) continue;
    for (const Stmt* earlier : parent->children()) {
      if (earlier == node) break;
      const auto* exit = dyn_cast<clang::IfStmt>(earlier);
      if (exit && endsInReturn(exit->getThen()) && holds(exit->getCond(), false)) return true;
    }
  }
  return false;
}

bool runsInOneLane(const Ast& ast, const Stmt* node, int depth = 5) {
  if (const auto* launch = dyn_cast<clang::CUDAKernelCallExpr>(node)) {
    const Expr* block = launch->getConfig()->getArg(1);
    return extentOf(ast, block, 0) == 1 && extentOf(ast, block, 1).value_or(1) == 1;
  }
  if (anyGuard(ast, node,
               [&](const Expr* test, bool value) { return picksOneLane(ast, test, value); }))
    return true;
  const auto calls = ast.callsOf(ast.functionOf(node));
  return depth > 0 && !calls.empty() &&
         llvm::all_of(calls, [&](const Stmt* call) { return runsInOneLane(ast, call, depth - 1); });
}

// The light declarations' name for the part of libcu++ whose member `node` calls, or nothing.
std::string_view libcuOwner(const Ast& ast, const Stmt* node) {
  const auto* call = dyn_cast<clang::CXXMemberCallExpr>(node);
  const clang::CXXMethodDecl* method = call ? call->getMethodDecl() : nullptr;
  if (!method || !ast.isCudas(method)) return {};
  const std::string_view owner = method->getParent()->getName();
  return isOneOf(owner, {"atomic", "__semaphore", "__meeting"}) ? owner : "";
}

bool isThreadNumber(const Ast& ast, const Expr* value, int depth = 3) {
  value = bare(value);
  if (!value) return false;
  if (isBuiltin(ast, value, "threadIdx", "x") || cudaCallee(ast, value) == "thread_rank")
    return true;
  const std::vector<const Expr*> values = valuesOf(ast, declarationOf(value));
  return depth > 0 && values.size() == 1 && isThreadNumber(ast, values[0], depth - 1);
}

// A wavefront holds two warps, so `tid / 32` splits it, and `tid / 64` does not.
bool splitsWavefront(const Ast& ast, const Expr* condition) {
  const auto varies = [&](const Stmt* node) {
    return isBuiltin(ast, node, "threadIdx") ||
           isOneOf(cudaCallee(ast, node), {"thread_rank", "meta_group_rank", "thread_index"});
  };
  return dependsOn(ast, condition, varies, [&](const Stmt* node) {
    const auto* binary = dyn_cast<clang::BinaryOperator>(node);
    if (!binary || !isThreadNumber(ast, binary->getLHS())) return false;
    const std::int64_t right = valueOf(ast, binary->getRHS()).value_or(1);
    if (binary->getOpcode() == clang::BO_Shr) return right >= 6;
    return right % 64 == 0 &&
           llvm::is_contained({clang::BO_Div, clang::BO_LT, clang::BO_GE}, binary->getOpcode());
  });
}

// Whether `node`, or a call that leads to it, is in a branch that only part of a wavefront takes.
bool runsInPartOfWavefront(const Ast& ast, const Stmt* node, int depth = 5) {
  for (const Stmt* parent = ast.parentOf(node); parent; parent = ast.parentOf(parent)) {
    const auto* branch = dyn_cast<clang::IfStmt>(parent);
    const auto* choice = dyn_cast<clang::SwitchStmt>(parent);
    if ((branch || choice) && splitsWavefront(ast, branch ? branch->getCond() : choice->getCond()))
      return true;
  }
  // Lanes that arrive on their way out may be made to run after those that stay.
  const auto isArrival = [&](const Stmt* inside) {
    return !libcuOwner(ast, inside).empty() || cudaCallee(ast, inside).starts_with("__mbarrier");
  };
  const auto leavesAfterArriving = [&](const Expr* guard, bool /*holds*/) {
    return splitsWavefront(ast, guard) && anyReached(ast, ast.parentOf(guard), isArrival);
  };
  if (anyGuard(ast, node, leavesAfterArriving)) return true;
  return depth > 0 && llvm::any_of(ast.callsOf(ast.functionOf(node)), [&](const Stmt* call) {
           return runsInPartOfWavefront(ast, call, depth - 1);
         });
}

bool mayBlockItsWavefront(const Ast& ast, const clang::CallExpr* call) {
  const std::string_view owner = libcuOwner(ast, call);
  if (owner.empty() || (owner != "__meeting" && runsInOneLane(ast, call))) return false;
  return owner == "__semaphore" || runsInPartOfWavefront(ast, call);
}

class Loop {
 public:
  Loop(const Ast& ast, const Stmt* loop) : ast_(ast), loop_(loop) {}

  // Whether it goes round until another thread changes one place in memory.
  [[nodiscard]] bool waitsForAnotherLane() const {
    const Stmt* poll = nullptr;
    const auto isExitPoll = [&](const Stmt* node) {
      if (!isPoll(node) ||
          !anyReached(ast_, loop_, [&](const Stmt* inside) { return inside == node; }))
        return false;
      poll = node;
      return true;
    };
    const std::vector<const Expr*> tests = exitTests();
    const auto test = llvm::find_if(
        tests, [&](const Expr* one) { return dependsOn(ast_, one, isExitPoll, never); });
    if (test == tests.end() || makesProgress(poll)) return false;
    const bool isInBranch =
        anyGuard(ast_, loop_, [&](const Expr* guard, bool) { return variesByLane(ast_, guard); }) ||
        (isLibcuPoll(poll) && runsInPartOfWavefront(ast_, loop_));
    return (takesLock(poll) || isInBranch || differsByLane(*test, poll)) &&
           !runsInOneLane(ast_, loop_);
  }

 private:
  [[nodiscard]] std::vector<const Expr*> exitTests() const {
    std::vector<const Expr*> tests;
    if (const auto* loop = dyn_cast<clang::WhileStmt>(loop_)) tests.push_back(loop->getCond());
    if (const auto* loop = dyn_cast<clang::DoStmt>(loop_)) tests.push_back(loop->getCond());
    if (const auto* loop = dyn_cast<clang::ForStmt>(loop_)) tests.push_back(loop->getCond());
    forEachBelow(loop_, [&](const Stmt* node) {
      const auto* branch = dyn_cast<clang::IfStmt>(node);
      if (branch && anyBelow(branch, [](const Stmt* inside) {
            return llvm::isa<clang::BreakStmt, clang::ReturnStmt>(inside) || writtenBy(inside);
          }))
        tests.push_back(branch->getCond());
    });
    return tests;
  }

  [[nodiscard]] bool isInvariant(const Expr* expression) const {
    return !dependsOn(
        ast_, expression,
        [&](const Stmt* node) {
          return llvm::isa<clang::DeclRefExpr>(node) &&
                 changesIn(loop_, declarationOf(llvm::cast<Expr>(node)));
        },
        never);
  }

  [[nodiscard]] bool takesLock(const Stmt* node) const {
    const std::string_view callee = cudaCallee(ast_, node);
    if (!libcuOwner(ast_, node).empty()) {
      // A lock-free update writes a value that it has worked out.
      return callee == "exchange" || callee == "try_acquire" ||
             (callee.starts_with("compare_exchange") &&
              valueOf(ast_, llvm::cast<clang::CallExpr>(node)->getArg(1)));
    }
    return callee.starts_with("atomicCAS") || callee.starts_with("atomicExch") ||
           (callee.starts_with("atomicOr") &&
            valueOf(ast_, llvm::cast<clang::CallExpr>(node)->getArg(1)) != 0);
  }

  [[nodiscard]] bool isLibcuPoll(const Stmt* node) const {
    const std::string_view callee = cudaCallee(ast_, node);
    if (callee.starts_with("__mbarrier_t")) return true;
    return !libcuOwner(ast_, node).empty() &&
           isInvariant(llvm::cast<clang::CXXMemberCallExpr>(node)->getImplicitObjectArgument()) &&
           (isOneOf(callee, {"load", "try_wait"}) || takesLock(node));
  }

  // A lock-free update expects another value each time, and a probe looks at another place.
  [[nodiscard]] bool isPoll(const Stmt* node) const {
    if (isLibcuPoll(node)) return true;
    if (const auto* load = dyn_cast<clang::ImplicitCastExpr>(node)) {
      return load->getCastKind() == clang::CK_LValueToRValue &&
             load->getSubExpr()->getType().isVolatileQualified() && isInvariant(load);
    }
    const auto* call = dyn_cast<clang::CallExpr>(node);
    return cudaCallee(ast_, node).starts_with("atomic") && call->getNumArgs() >= 2 &&
           isInvariant(call->getArg(0)) && isInvariant(call->getArg(1)) &&
           (takesLock(call) || valueOf(ast_, call->getArg(1)) == 0);
  }

  // With its critical section inside the loop, the winner does not wait for the losers.
  [[nodiscard]] bool makesProgress(const Stmt* poll) const {
    return anyReached(ast_, loop_, [&](const Stmt* node) {
      const Expr* written = writtenBy(node);
      const auto* variable = dyn_cast_or_null<clang::VarDecl>(declarationOf(written));
      return node != poll && ((written && !(variable && variable->hasLocalStorage())) ||
                              cudaCallee(ast_, node).starts_with("atomic") ||
                              (!libcuOwner(ast_, node).empty() && !isLibcuPoll(node)) ||
                              cudaCallee(ast_, node).starts_with("__syncthreads"));
    });
  }

  [[nodiscard]] bool differsByLane(const Expr* test, const Stmt* poll) const {
    const auto varies = [&](const Stmt* node) {
      return node != poll &&
             (isBuiltin(ast_, node, "threadIdx") || cudaCallee(ast_, node).starts_with("atomic"));
    };
    return dependsOn(ast_, test, varies, never);
  }

  const Ast& ast_;
  const Stmt* loop_;
};

bool namesPoll(const Tokens& tokens, Range code) {
  return mentions(tokens, code,
                  {"volatile", "atomicCAS", "atomicExch", "atomicCAS_block", "atomicExch_block",
                   "atomicCAS_system", "atomicExch_system"});
}

// A loop in device code that has no counter, and may poll.
bool mayWait(const File& file, Index i) {
  const Tokens& tokens = file.tokens;
  const Index close = tokens.partner(i + 1);
  if (close == kNoToken || (tokens[i] == "for" && !tokens.is(close - 1, tok::semi))) return false;
  if (close == i + 3 && isOneOf(tokens[i + 2], {"0", "false"})) return false;
  const std::optional<Function> function = file.source.functionAt(i);
  if (!function || (!function->onDevice && !tokens.inDirective(i))) return false;
  if (namesPoll(tokens, function->whole()) || contains(tokens[Range{i, close}], "atomic"))
    return true;
  if (contains(tokens[Range{i, close}], "__mbarrier_t") ||
      (mentions(tokens, function->body,
                {"load", "exchange", "compare_exchange_weak", "compare_exchange_strong", "try_wait",
                 "try_acquire"}) &&
       usesLibcu(file.unit)))
    return true;
  const bool doesNothing = tokens.is(close + 1, tok::semi) || tokens.is(close + 2, tok::r_brace) ||
                           mentions(tokens, {close, close + 3}, {"__nanosleep", "__threadfence"});
  return doesNothing && file.unit.mentions({"volatile", "atomicCAS", "atomicExch"});
}

// A member of libcu++ that waits, in device code. A thread's own pipeline never does.
bool isWaitingCall(const File& file, Index i) {
  const Tokens& tokens = file.tokens;
  if (!tokens.is(i - 1, tok::period, tok::arrow) || !usesLibcu(file.unit)) return false;
  if (isOneOf(tokens[i], {"producer_acquire", "consumer_wait"}) &&
      !file.unit.mentions({"pipeline_shared_state"}))
    return false;
  const std::optional<Function> function = file.source.functionAt(i);
  return function && (function->onDevice || tokens.inDirective(i));
}

bool isLoop(const File& file, Index i) { return isOneOf(file.tokens[i], {"while", "for"}); }

std::vector<Index> select(const File& file, Sites sites) {
  const bool mayPoll = file.unit.any({"may poll",
                                      [](const Source& source) {
                                        return contains(source.text(), "atomic") ||
                                               contains(source.text(), "volatile") ||
                                               contains(source.text(), "__mbarrier");
                                      }}) ||
                       usesLibcu(file.unit);
  if (!mayPoll) return {};
  return sitesWhere(
      sites, [&](Index i) { return isLoop(file, i) ? mayWait(file, i) : isWaitingCall(file, i); });
}

std::optional<Findings> judgeCall(const Ast& ast, Index site) {
  const auto calls = callsAt(ast, site);
  if (calls.empty()) return std::nullopt;
  Findings found;
  if (llvm::any_of(calls, [&](const auto* call) { return mayBlockItsWavefront(ast, call); })) {
    found.warn({Range::of(site),
                "this hangs if it waits for another lane of its wavefront, because those 64 lanes "
                "run in step",
                "give each role whole wavefronts, which are 64 consecutive threads, and let only "
                "one lane of each take a lock"});
  }
  return found;
}

std::optional<Findings> judge(const Ast& ast, Index site) {
  if (!isLoop(ast.file, site)) return judgeCall(ast, site);
  const auto loops = ast.statementsAt(site);
  if (loops.empty()) return std::nullopt;
  Findings found;
  if (llvm::any_of(loops,
                   [&](const Stmt* loop) { return Loop(ast, loop).waitsForAnotherLane(); })) {
    found.warn(
        {Range::of(site),
         "this lock or spin-wait hangs if it waits for another lane of its wavefront, "
         "because those lanes run in step",
         "move the work and the release into the loop, or let only one thread of the block wait"});
  }
  return found;
}

}  // namespace

extern const Rule kSpinWait{
    .id = "spin-wait",
    .summary = "a lane waits for another lane of its wavefront",
    .triggers = "while for wait wait_parity arrive_and_wait producer_acquire consumer_wait acquire",
    .inquiry = {select, judge, "whether this waits for another lane of its wavefront"}};

}  // namespace hipify::rules
