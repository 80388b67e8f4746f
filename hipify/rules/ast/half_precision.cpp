#include "hipify/ast/queries.h"
#include "hipify/rules/sites.h"

namespace hipify::rules {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;

// In the order in which one operand's kind decides for both.
enum class Kind { unknown, half, pair, other };

Kind kindOf(const Ast& ast, const Expr* operand) {
  if (operand->isTypeDependent()) return Kind::unknown;
  const std::string_view type = cudaTypeName(ast, operand->getType());
  if (isOneOf(type, {"__half", "__nv_bfloat16"})) return Kind::half;
  return isOneOf(type, {"__half2", "__nv_bfloat162"}) ? Kind::pair : Kind::other;
}

std::pair<const Expr*, const Expr*> operandsOf(const Stmt* node) {
  if (const auto* binary = dyn_cast<clang::BinaryOperator>(node))
    return {binary->getLHS(), binary->getRHS()};
  const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(node);
  if (!call || call->getNumArgs() != 2) return {};
  return {call->getArg(0), call->getArg(1)};
}

// `isGeneral`: the same text also compares other types, or may in another file.
std::optional<Fix> exactComparison(const Ast& ast, const Stmt* comparison, Index site, Kind kind,
                                   bool isGeneral) {
  const File& file = ast.file;
  const auto [leftOperand, rightOperand] = operandsOf(comparison);
  const clang::SourceLocation anchor = llvm::cast<Expr>(comparison)->getExprLoc();
  const Range left = ast.tokensOf(leftOperand, anchor);
  const Range right = ast.tokensOf(rightOperand, anchor);
  if (left.empty() || right.empty()) return std::nullopt;
  const std::string_view operation = file.tokens[site];
  if (kind == Kind::pair) {
    if (isGeneral) return std::nullopt;
    const std::string_view test = operation == "!=" ? "neu" : operation == "<=" ? "le" : "ge";
    return Fix{.edits = {file.before(left.begin, concat("hipify_compare_both<hipify_", test, ">(")),
                         file.between(site - 1, site + 1, ", "), file.after(right.end - 1, ")")},
               .supplied = {"hipify_compare_both"}};
  }
  if (!isGeneral) {
    Edits edits = file.wrapping(left, "float(", ")");
    llvm::append_range(edits, file.wrapping(right, "float(", ")"));
    return Fix{.edits = std::move(edits)};
  }
  return Fix{
      .edits = {file.before(left.begin, operation == "<=" ? "hipify_at_most(" : "hipify_at_least("),
                file.between(site - 1, site + 1, ", "), file.after(right.end - 1, ")")},
      .supplied = {operation == "<=" ? "hipify_at_most" : "hipify_at_least"}};
}

std::optional<Findings> judgeComparison(const Ast& ast, Index site) {
  const Stmt* inexact = nullptr;
  Kind inexactKind = Kind::other;
  bool isKnown = false;
  for (const Stmt* node : ast.statementsAt(site)) {
    const auto [left, right] = operandsOf(node);
    if (!left) continue;
    const Kind kind = std::max(kindOf(ast, left), kindOf(ast, right));
    if (kind == Kind::unknown) return std::nullopt;
    isKnown = true;
    const auto* call = dyn_cast<clang::CallExpr>(node);
    if (call && call->getDirectCallee() && !ast.isCudas(call->getDirectCallee())) continue;
    if (kind == Kind::pair || (kind == Kind::half && ast.file.tokens[site] != "!=")) {
      inexact = node;
      inexactKind = kind;
    }
  }
  Findings found;
  if (!inexact) return isKnown ? std::optional(found) : std::nullopt;
  const clang::FunctionDecl* function = ast.functionOf(inexact);
  const bool isGeneral =
      ast.file.tokens.inDirective(site) ||
      (function && (function->isTemplated() || function->isTemplateInstantiation()));
  Hazard hazard{
      Range::of(site),
      inexactKind == Kind::pair
          ? "CUDA makes this comparison for both halves of a pair, and HIP negates its opposite"
          : "for halves this comparison is true for NaN in HIP, and false in CUDA",
      "compare the values as floats"};
  if (auto fix = exactComparison(ast, inexact, site, inexactKind, isGeneral)) {
    found.repair(std::move(hazard), std::move(*fix), "it now compares as CUDA does");
  } else {
    found.warn(std::move(hazard));
  }
  return found;
}

Findings judgeRawPairs(const Ast& ast) {
  Findings found;
  for (const auto* member : ast.all<clang::MemberExpr>()) {
    const auto* owner = dyn_cast<clang::RecordDecl>(member->getMemberDecl()->getDeclContext());
    const Range whole = ast.tokensOf(member, member->getMemberLoc());
    if (!ast.isCudas(owner) || owner->getName() != "__half2_raw" || whole.empty()) continue;
    found.repair(
        {whole, "the members of __half2_raw are integers in CUDA, and structures in ROCm",
         "copy their bits with memcpy"},
        {.edits = ast.file.wrapping(whole, "hipify_bits(", ")"), .supplied = {"hipify_bits"}},
        "it is read as its bits");
  }
  return found;
}

std::optional<Findings> judge(const Ast& ast, Index site) {
  return ast.file.tokens.isName(site) ? judgeRawPairs(ast) : judgeComparison(ast, site);
}

// CUDA refuses to compare a half with a plain number, as ambiguous.
bool mayCompareHalves(const Tokens& tokens, Index i) {
  const bool isInCondition = tokens.inDirective(i) && !macroOf(tokens, tokens.directiveAt(i));
  const bool isCudasConstant = tokens.isName(i + 1) && !tokens[i + 1].starts_with("__") &&
                               !tokens.is(i + 2, tok::l_paren) && findMapping(tokens[i + 1]);
  return !isInCondition && !isCudasConstant && tokens[i - 1] != "operator" &&
         !tokens.is(i - 1, tok::numeric_constant) &&
         !tokens.is(i + 1, tok::numeric_constant, tok::char_constant);
}

std::vector<Index> select(const File& file, Sites sites) {
  if (!mayUseHalves(file.unit)) return {};
  const Tokens& tokens = file.tokens;
  std::vector<Index> picked = firstOfEachBranch(
      file, sitesWhere(sites, [&](Index i) { return tokens[i] == "__half2_raw"; }));
  const bool hasPairs = file.unit.mentions({"half2", "__half2", "__nv_bfloat162", "nv_bfloat162"});
  for (Index i = 0; i < tokens.size(); ++i) {
    if ((tokens.is(i, tok::lessequal, tok::greaterequal) ||
         (hasPairs && tokens.is(i, tok::exclaimequal))) &&
        mayCompareHalves(tokens, i))
      picked.push_back(i);
  }
  return picked;
}

std::optional<Findings> withoutAst(const File& file, Index site) {
  return file.tokens.isName(site) ? std::optional(Findings()) : std::nullopt;
}

}  // namespace

extern const Rule kHalfPrecision{
    .id = "half-precision",
    .summary = "an operator or a member of a half means something else in ROCm",
    .triggers = "<file> __half2_raw",
    .inquiry = {select, judge, "whether this compares halves, for which HIP gives true on NaN",
                withoutAst}};

}  // namespace hipify::rules
