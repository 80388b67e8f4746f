#include <set>

#include "hipify/ast/queries.h"
#include "hipify/mappings/declarations.h"
#include "hipify/rules/sites.h"

namespace hipify::rules {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::dyn_cast_or_null;

const RenumberedEnum* enumOf(const Ast& ast, const Expr* expression) {
  const std::string_view name = cudaTypeName(ast, expression->getType());
  return name.empty() ? nullptr : findRenumberedEnum(name);
}

bool keepsValue(const Ast& ast, const RenumberedEnum& renumbered, const Expr* expression) {
  const Value value = valueOf(ast, expression);
  return value && renumbered.keeps(*value);
}

// Whether `number` means the same in ROCm: it keeps its value, or was itself made from the enum.
bool staysInStep(const Ast& ast, const RenumberedEnum& renumbered, const Expr* number,
                 int depth = 6) {
  const Expr* inner = bare(number);
  if (!inner || depth == 0) return false;
  if (enumOf(ast, inner) == &renumbered || keepsValue(ast, renumbered, inner)) return true;
  std::vector<const Expr*> parts = valuesOf(ast, declarationOf(inner));
  if (const auto* binary = dyn_cast<clang::BinaryOperator>(inner); binary && binary->isBitwiseOp())
    parts = {binary->getLHS(), binary->getRHS()};
  if (const auto* choice = dyn_cast<clang::ConditionalOperator>(inner))
    parts = {choice->getTrueExpr(), choice->getFalseExpr()};
  return llvm::all_of(
      parts, [&](const Expr* part) { return staysInStep(ast, renumbered, part, depth - 1); });
}

bool hasNumberedCase(const Ast& ast, const RenumberedEnum& renumbered,
                     const clang::SwitchStmt& choice) {
  for (const auto* label = choice.getSwitchCaseList(); label; label = label->getNextSwitchCase()) {
    const auto* one = dyn_cast<clang::CaseStmt>(label);
    if (one && !staysInStep(ast, renumbered, one->getLHS())) return true;
  }
  return false;
}

// Whether the program depends on the number into which `cast` turns an enum.
bool dependsOnNumber(const Ast& ast, const RenumberedEnum& renumbered,
                     const clang::CastExpr& cast) {
  if (keepsValue(ast, renumbered, &cast) || isOnlyPrinted(ast, &cast)) return false;
  if (cast.getType()->isBooleanType()) return !renumbered.keeps(0);
  const auto [user, child] = userOf(ast, &cast);
  if (const auto* choice = dyn_cast_or_null<clang::SwitchStmt>(user))
    return hasNumberedCase(ast, renumbered, *choice);
  const auto* binary = dyn_cast_or_null<clang::BinaryOperator>(user);
  if (binary && binary->isComparisonOp()) {
    const Expr* other = binary->getLHS() == child ? binary->getRHS() : binary->getLHS();
    return !staysInStep(ast, renumbered, other) && (!renumbered.isStatus() || valueOf(ast, other));
  }
  if (llvm::isa_and_nonnull<clang::ArraySubscriptExpr>(user)) return true;
  return !renumbered.isStatus() && !llvm::isa_and_nonnull<clang::CaseStmt>(user) &&
         !(binary && binary->isBitwiseOp()) && cudaCallee(ast, user).empty();
}

// ROCm's name for the enumerator that has `value` in CUDA; null if there is none.
const char* rocmNameOf(const Ast& ast, const RenumberedEnum& renumbered, std::int64_t value) {
  const auto named =
      std::ranges::find(renumbered.enumerators, value, &RenumberedEnum::Enumerator::value);
  const Mapping* mapping =
      named == renumbered.enumerators.end() ? nullptr : findMapping(named->name);
  if (!mapping) return nullptr;
  return ast.file.options.roc && mapping->roc.name ? mapping->roc.name : mapping->hip.name;
}

// Makes a bool that is cast to the enum choose between two enumerators. Another number is left
// alone, as it may have been made from the enum. So is text that may also stand for other types.
Edits chooseByName(const Ast& ast, const RenumberedEnum& renumbered, const clang::CastExpr& cast) {
  const Expr* flag = cast.getSubExpr()->IgnoreImpCasts();
  const auto* binary = dyn_cast<clang::BinaryOperator>(flag);
  const bool bindsLooser = llvm::isa<clang::ConditionalOperator>(flag) ||
                           (binary && (binary->isAssignmentOp() || binary->isCommaOp()));
  const Range range = ast.tokensOf(flag, cast.getBeginLoc());
  const clang::FunctionDecl* function = ast.functionOf(&cast);
  const char* ifTrue = rocmNameOf(ast, renumbered, 1);
  const char* ifFalse = rocmNameOf(ast, renumbered, 0);
  if (!flag->getType()->isBooleanType() || bindsLooser || !ifTrue || !ifFalse || range.empty() ||
      ast.file.tokens.inDirective(range.begin) || (function && function->isTemplateInstantiation()))
    return {};
  const std::string choice = concat(" ? ", ifTrue, " : ", ifFalse);
  if (llvm::isa<clang::CStyleCastExpr>(cast)) return ast.file.wrapping(range, "(", choice + ")");
  return {ast.file.after(range.end - 1, choice)};
}

std::optional<Findings> judge(const Ast& ast, Index site) {
  if (ast.statementsAt(site).empty() && ast.typesAt(site).empty()) return std::nullopt;
  Findings found;
  const auto report = [&](const Expr* where, const RenumberedEnum& renumbered, Edits edits = {}) {
    Hazard hazard{ast.placeOf(where),
                  concat("this treats a ", renumbered.names.back(),
                         " as a number, but ROCm gives that enum other values"),
                  "name the enumerators, in a switch or a conditional"};
    if (edits.empty()) return found.warn(std::move(hazard));
    found.repair(std::move(hazard), {.edits = std::move(edits)}, "the enumerators are named");
  };
  for (const auto* cast : ast.all<clang::CastExpr>()) {
    const Expr* operand = cast->getSubExpr();
    const RenumberedEnum* from = enumOf(ast, operand);
    const RenumberedEnum* to = enumOf(ast, cast);
    const auto isNumber = [](const Expr* one) {
      return one->getType()->isIntegralOrEnumerationType();
    };
    if (from == to || !isNumber(cast) || !isNumber(operand) || (from && to)) continue;
    const bool isWrong =
        from ? dependsOnNumber(ast, *from, *cast)
             : !staysInStep(ast, *to, operand) && (!to->isStatus() || valueOf(ast, operand));
    if (isWrong && from) report(cast, *from);
    if (isWrong && to) report(cast, *to, chooseByName(ast, *to, *cast));
  }
  for (const auto* element : ast.all<clang::ArraySubscriptExpr>()) {
    const RenumberedEnum* index = enumOf(ast, element->getIdx());
    if (index && !keepsValue(ast, *index, element->getIdx())) report(element->getIdx(), *index);
  }
  return found;
}

bool isNonZeroNumber(const Tokens& tokens, Index i) {
  return tokens.is(i, tok::numeric_constant) && tokens[i] != "0";
}

// The whole of an argument of one of CUDA's functions.
bool isPassedToCuda(const Tokens& tokens, Index i) {
  if (!tokens.is(i - 1, tok::l_paren, tok::comma) || !tokens.is(i + 1, tok::r_paren, tok::comma))
    return false;
  Index close = i + 1;
  while (tokens.is(close, tok::comma)) close = endOfExpression(tokens, close + 1);
  return tokens.is(close, tok::r_paren) && findMapping(tokens[tokens.partner(close) - 1]);
}

// Nearly every file names a status, so one counts only where a number comes near it.
void addNumberedStatuses(const File& file, const std::set<std::string_view>& variables,
                         std::vector<Index>& picked) {
  const Tokens& tokens = file.tokens;
  for (Index i = 0; i < tokens.size(); ++i) {
    if (tokens.is(i, tok::equalequal, tok::exclaimequal) && isNonZeroNumber(tokens, i + 1)) {
      const Index name = tokens.is(i - 1, tok::r_paren) ? tokens.partner(i - 1) - 1 : i - 1;
      if (variables.contains(tokens[name]) ||
          (tokens[name].starts_with("cu") && findMapping(tokens[name])))
        picked.push_back(i);
    } else if (!variables.empty() && tokens.is(i, tok::l_square, tok::l_paren) &&
               tokens.partner(i) == i + 2 &&
               (tokens.is(i, tok::l_square) || tokens[i - 1] == "switch") &&
               variables.contains(tokens[i + 1])) {
      picked.push_back(i + 1);
    }
  }
}

std::vector<Index> select(const File& file, Sites sites) {
  const Tokens& tokens = file.tokens;
  std::set<std::string_view> statuses;
  std::vector<Index> picked = sitesWhere(sites, [&](Index i) {
    const RenumberedEnum* renumbered = tokens.isName(i) ? findRenumberedEnum(tokens[i]) : nullptr;
    if (!renumbered) return false;
    const auto named =
        std::ranges::find(renumbered->enumerators, tokens[i], &RenumberedEnum::Enumerator::name);
    if (named != renumbered->enumerators.end())
      return !named->keepsValue && !renumbered->isStatus() && tokens[i - 1] != "case" &&
             !isPassedToCuda(tokens, i);
    if (!renumbered->isStatus()) return true;
    if (tokens.isName(i + 1)) statuses.insert(tokens[i + 1]);
    return isNonZeroNumber(tokens, i + 2) ||
           (tokens.is(i + 1, tok::greater) && isNonZeroNumber(tokens, i + 3));
  });
  addNumberedStatuses(file, statuses, picked);
  return firstOfEachBranch(file, picked);
}

}  // namespace

extern const Rule kEnumValue{
    .id = "enum-value",
    .summary = "an enum that ROCm numbers otherwise is used as a number",
    .triggers = "<renumbered> <file>",
    .inquiry = {select, judge,
                "whether the program uses this enum as a number, which ROCm would change"}};

}  // namespace hipify::rules
