#include "hipify/ast/queries.h"
#include "hipify/rules/sites.h"

namespace hipify::rules {
namespace {

using clang::Expr;
using llvm::dyn_cast;
using llvm::dyn_cast_or_null;

#define HIPIFY_HANDLES                                                                     \
  "CUdeviceptr CUtexObject CUsurfObject CUmemGenericAllocationHandle cudaTextureObject_t " \
  "cudaSurfaceObject_t cufftHandle"

class Repairer {
 public:
  explicit Repairer(const Ast& ast) : ast_(ast) {}

  void checkOperator(const clang::BinaryOperator& binary) {
    const std::string_view handle = handleOf(binary.getLHS());
    if (binary.getOpcode() == clang::BO_Assign) return checkConversion(handle, binary.getRHS());
    if (binary.isCompoundAssignmentOp() && !handle.empty()) return expandAssignment(handle, binary);
    if (isArithmetic(&binary) && !isArithmetic(userOf(ast_, &binary).first))
      checkArithmetic(binary);
  }

  // Where a number is given to a handle, or a handle to a number.
  void checkConversion(std::string_view target, const Expr* value) {
    const std::string_view source = handleOf(value);
    if (!value->getType()->isIntegerType() || target.empty() == source.empty() ||
        (llvm::isa<clang::IntegerLiteral, clang::GNUNullExpr>(bare(value)) &&
         valueOf(ast_, value).value_or(0) == 0))
      return;
    if (isArithmetic(value->IgnoreParenImpCasts()) && !handlesIn(value).empty()) return;
    if (value->getType()->isBooleanType() || llvm::isa<clang::InitListExpr>(value)) return;
    Edits edits;
    const bool isWrapped =
        wrap(value, target.empty() ? "(size_t)" : concat(castTo(target), "(size_t)"), edits);
    report(target.empty() ? source : target, value, isWrapped, std::move(edits));
  }

  [[nodiscard]] std::string_view handleOf(clang::QualType type) const {
    const std::string_view name = cudaAliasName(ast_, type);
    return !name.empty() && isListed(name, " " HIPIFY_HANDLES " ") ? name : "";
  }

  [[nodiscard]] std::string_view returnedHandle(const Expr* value) const {
    const clang::FunctionDecl* function = ast_.functionOf(value);
    return function ? handleOf(function->getReturnType()) : "";
  }

  Findings found;

 private:
  static bool isArithmetic(const clang::Stmt* node) {
    const auto* binary = dyn_cast_or_null<clang::BinaryOperator>(node);
    return binary && (binary->isAdditiveOp() || binary->isMultiplicativeOp() ||
                      binary->isBitwiseOp() || binary->isShiftOp());
  }

  static std::string castTo(std::string_view handle) {
    return concat("(", findMapping(handle)->hip.name, ")");
  }

  [[nodiscard]] std::string_view handleOf(const Expr* value) const {
    value = value->IgnoreParenImpCasts();
    return isArithmetic(value) ? "" : handleOf(value->getType());
  }

  [[nodiscard]] std::vector<const Expr*> handlesIn(const Expr* value) const {
    const auto* binary = dyn_cast<clang::BinaryOperator>(value->IgnoreParenImpCasts());
    if (!isArithmetic(binary))
      return handleOf(value).empty() ? std::vector<const Expr*>() : std::vector{value};
    std::vector<const Expr*> handles = handlesIn(binary->getLHS());
    llvm::append_range(handles, handlesIn(binary->getRHS()));
    return handles;
  }

  // Whether the result of `sum` is used as a handle again.
  [[nodiscard]] bool staysHandle(const clang::BinaryOperator& sum, std::size_t handles) const {
    const auto [user, child] = userOf(ast_, &sum);
    if (const clang::VarDecl* variable = ast_.initialisedBy(child)) {
      if (!variable->getType()->getContainedAutoType())
        return !handleOf(variable->getType()).empty();
    }
    if (llvm::isa_and_nonnull<clang::ReturnStmt>(user)) return !returnedHandle(&sum).empty();
    const auto* assignment = dyn_cast_or_null<clang::BinaryOperator>(user);
    if (assignment && assignment->isAssignmentOp()) return !handleOf(assignment->getLHS()).empty();
    return sum.isAdditiveOp() && handles == 1 &&
           !llvm::isa_and_nonnull<clang::ExplicitCastExpr>(user);
  }

  void checkArithmetic(const clang::BinaryOperator& whole) {
    const std::vector<const Expr*> handles = handlesIn(&whole);
    if (handles.empty() || whole.getType()->isPointerType()) return;
    const std::string_view handle = handleOf(handles[0]);
    const Range range = ast_.tokensOf(&whole, whole.getOperatorLoc());
    const bool isHandle = staysHandle(whole, handles.size());
    Edits edits;
    if (isHandle) edits.push_back(ast_.file.before(range.begin, concat(castTo(handle), "(")));
    const bool isWrapped =
        llvm::all_of(handles, [&](const Expr* one) { return wrap(one, "(size_t)", edits); });
    if (isHandle) edits.push_back(ast_.file.after(range.end - 1, ")"));
    report(handle, &whole, isWrapped && !range.empty(), std::move(edits));
  }

  // `p += n` becomes `p = (hipDeviceptr_t)((size_t)p + (n))`.
  void expandAssignment(std::string_view handle, const clang::BinaryOperator& binary) {
    const File& file = ast_.file;
    const Range left = ast_.tokensOf(binary.getLHS(), binary.getOperatorLoc());
    const Range right = ast_.tokensOf(binary.getRHS(), binary.getOperatorLoc());
    const std::string_view operation = binary.getOpcodeStr().drop_back();
    report(handle, &binary,
           !left.empty() && !right.empty() && !binary.getLHS()->HasSideEffects(ast_.context),
           {file.between(left.end - 1, right.begin,
                         concat(" = ", castTo(handle), "((size_t)", file.tokens[left], " ",
                                operation, " (")),
            file.after(right.end - 1, "))")});
  }

  bool wrap(const Expr* value, const std::string& cast, Edits& edits) const {
    const Range range = ast_.tokensOf(value, value->getExprLoc());
    if (llvm::isa<clang::BinaryOperator, clang::ConditionalOperator>(value->IgnoreImpCasts())) {
      llvm::append_range(edits, ast_.file.wrapping(range, cast + "(", ")"));
    } else {
      edits.push_back(ast_.file.before(range.begin, cast));
    }
    return !range.empty();
  }

  void report(std::string_view handle, const Expr* where, bool isRepaired, Edits edits) {
    Hazard hazard{ast_.placeOf(where),
                  concat(handle, " is a number in CUDA, and a pointer in ROCm"),
                  "cast it to size_t and back"};
    // In a template or a macro, the same text may also stand for other types.
    const clang::FunctionDecl* function = ast_.functionOf(where);
    if (isRepaired && !ast_.file.tokens.inDirective(hazard.where.begin) &&
        !(function && function->isTemplateInstantiation())) {
      found.repair(std::move(hazard), {.edits = std::move(edits)}, "it is cast");
    } else {
      found.reject(std::move(hazard));
    }
  }

  const Ast& ast_;
};

std::optional<Findings> judge(const Ast& ast, Index /*site*/) {
  Repairer repairer(ast);
  for (const Expr* expression : ast.all<Expr>()) {
    if (expression->isTypeDependent()) continue;
    if (const auto* binary = dyn_cast<clang::BinaryOperator>(expression))
      repairer.checkOperator(*binary);
    const clang::VarDecl* variable = ast.initialisedBy(expression);
    if (variable && !variable->getType()->getContainedAutoType())
      repairer.checkConversion(repairer.handleOf(variable->getType()), expression);
  }
  for (const auto* statement : ast.all<clang::ReturnStmt>()) {
    const Expr* value = statement->getRetValue();
    const clang::FunctionDecl* function = value ? ast.functionOf(value) : nullptr;
    if (function && !value->isTypeDependent() && !function->isTemplated() &&
        !function->getDeclaredReturnType()->getContainedAutoType())
      repairer.checkConversion(repairer.returnedHandle(value), value);
  }
  return std::move(repairer.found);
}

}  // namespace

extern const Rule kHandleType{.id = "handle-type",
                              .summary = "a handle that is a number in CUDA is a pointer in ROCm",
                              .triggers = HIPIFY_HANDLES,
                              .inquiry = {firstOfEachBranch, judge, "", nothingToWarnOf}};

}  // namespace hipify::rules
