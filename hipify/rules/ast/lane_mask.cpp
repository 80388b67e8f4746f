#include "hipify/dialect/lane_calls.h"
#include "hipify/rules/ast/threads.h"
#include "hipify/rules/sites.h"
#include "hipify/supplied/supplied.h"
#include "hipify/translate/names.h"

namespace hipify::rules {
namespace {

using clang::Stmt;

// `__any_sync` and `__any` both become hipify_any.
std::string_view suppliedFor(std::string_view cuda) {
  if (cuda.ends_with("_sync")) cuda.remove_suffix(5);
  return suppliedName(concat("hipify_", cuda.substr(2)));
}

std::string_view masklessName(std::string_view cuda) {
  for (const std::string_view name :
       {"__shfl_up", "__shfl_down", "__shfl_xor", "__shfl", "__ballot", "__any", "__all"}) {
    if (cuda.starts_with(name)) return name;
  }
  return {};
}

Fix renamed(const File& file, Index i, std::string_view hip) {
  Fix fix = renaming(file, i, *findMapping(file.tokens[i]), hip);
  // An old form has been counted as keeping its name.
  if (findMapping(file.tokens[i])->hip.name) fix.references.clear();
  fix.usesRuntimeAt = i;
  return fix;
}

bool hasFullMask(const File& file, const LaneCall& call) {
  return call.mask.empty() || isFullMask(file.unit.valueOf(call.mask));
}

bool mayHaveSideEffect(const Tokens& tokens, Range mask) {
  for (Index i = mask.begin; i < mask.end; ++i) {
    if ((tokens.isName(i) && tokens.is(i + 1, tok::l_paren) && !isLaneFunction(tokens[i])) ||
        tokens.is(i, tok::equal, tok::plusplus, tok::minusminus))
      return true;
  }
  return false;
}

// HIP's own function is the plainer text, wherever it means the same.
bool canDropMask(const File& file, const LaneCall& call) {
  if (masklessName(file.tokens[call.name]).empty() || (call.isShuffle && mayUseBfloat16(file.unit)))
    return false;
  if (file.keeps32Lanes()) return call.isShuffle && hasFullMask(file, call);
  return !mayHaveSideEffect(file.tokens, call.mask);
}

Fix withoutMask(const File& file, const LaneCall& call) {
  Fix fix{.usesRuntimeAt = call.name};
  if (!call.mask.empty()) {
    fix = renamed(file, call.name, masklessName(file.tokens[call.name]));
    fix.edits.push_back(file.between(call.mask.begin - 1, call.arguments[0].begin, ""));
  }
  if (file.keeps32Lanes() && !call.hasWidth())
    fix.edits.push_back(file.after(call.arguments.back().end - 1, ", 32"));
  return fix;
}

void translateUse(const File& file, Index i, Findings& found) {
  const Tokens& tokens = file.tokens;
  std::optional<LaneCall> call = laneCallAt(tokens, i);
  if (call && mentions(tokens, {i, tokens.partner(i + 1)}, {"__VA_ARGS__"})) call.reset();
  if (call && canDropMask(file, *call)) return found.edit(withoutMask(file, *call));
  const bool isOldForm = !masklessName(tokens[i]).empty() && !tokens[i].ends_with("_sync");
  if (isOldForm && (!file.keeps32Lanes() || !tokens.is(i + 1, tok::l_paren))) return;

  if (call && tokens[i] == "__activemask" && !file.keeps32Lanes()) {
    Fix fix = renamed(file, i, "__ballot");
    fix.edits.push_back(file.after(i + 1, "1"));
    return found.edit(std::move(fix));
  }
  Fix fix = renamed(file, i, suppliedFor(tokens[i]));
  if (isOldForm) fix.edits.push_back(file.after(i + 1, "0xffffffff, "));
  if (call && call->isShuffle && !file.keeps32Lanes()) {
    if (!call->hasWidth())
      fix.edits.push_back(file.after(call->arguments.back().end - 1, ", warpSize"));
  } else if (!file.keeps32Lanes()) {
    return found.warn(
        {Range::of(i), "this still works on groups of 32 lanes, and not on the whole wavefront",
         "write it with __ballot and __shfl"},
        std::move(fix));
  }
  found.edit(std::move(fix));
}

Findings check(const File& file, Sites sites) {
  Findings found;
  const Tokens& tokens = file.tokens;
  for (const Index i : sites) {
    const bool isTested = tokens.inDirective(i) && !macroOf(tokens, tokens.directiveAt(i));
    if (!file.isUsersName(i) && !isDeclaration(tokens, i) && !isMember(tokens, i) && !isTested)
      translateUse(file, i, found);
  }
  return found;
}

bool hasPlainMask(const File& file, Index i) {
  const std::optional<LaneCall> call = laneCallAt(file.tokens, i);
  return !call || hasFullMask(file, *call) || file.tokens[call->mask] == "__activemask()";
}

std::vector<Index> select(const File& file, Sites sites) {
  const std::vector<Index>& elses = file.source.placesOf("else");
  return sitesWhere(sites, [&](Index i) {
    if (!file.tokens[i].ends_with("_sync")) return false;
    const std::optional<Function> function = file.source.functionAt(i);
    const auto next = std::ranges::lower_bound(elses, i);
    return !hasPlainMask(file, i) ||
           (function && next != elses.end() && *next < function->body.end);
  });
}

// All lanes, or those that a warp function has just found to be together.
bool namesLanesTogether(const Ast& ast, const clang::Expr* mask, int depth = 6) {
  if (isFullMask(valueOf(ast, mask))) return true;
  if (isOneOf(cudaCallee(ast, bare(mask)), {"__activemask", "__ballot_sync", "__match_any_sync"}))
    return true;
  const auto values = valuesOf(ast, declarationOf(mask));
  return depth > 0 && !values.empty() && llvm::all_of(values, [&](const clang::Expr* value) {
           return value && namesLanesTogether(ast, value, depth - 1);
         });
}

// CUDA lets the lanes in an `if` meet those in its `else`, at two calls of one function.
bool meetsOtherBranch(const Ast& ast, const clang::CallExpr* call) {
  const auto isTwin = [&](const Stmt* node) {
    return cudaCallee(ast, node) == cudaCallee(ast, call);
  };
  for (const Stmt* node = call; ast.parentOf(node); node = ast.parentOf(node)) {
    const auto* branch = llvm::dyn_cast<clang::IfStmt>(ast.parentOf(node));
    if (branch && node == branch->getThen() && anyBelow(branch->getElse(), isTwin) &&
        variesByLane(ast, branch->getCond()))
      return true;
  }
  return false;
}

std::optional<Findings> judge(const Ast& ast, Index site) {
  const auto calls = callsAt(ast, site);
  if (calls.empty()) return std::nullopt;
  Findings found;
  for (const clang::CallExpr* call : calls) {
    const std::optional<LaneCall> written = laneCallAt(ast.file.tokens, site);
    if (!written || call->getNumArgs() == 0) continue;
    if (!namesLanesTogether(ast, call->getArg(0))) {
      found.warn(
          {written->mask,
           "this mask may name only some lanes, and AMD GPUs do not wait for the lanes of a mask",
           "check that all the lanes it names reach this same call together"});
    } else if (isFullMask(valueOf(ast, call->getArg(0))) && meetsOtherBranch(ast, call)) {
      found.warn({Range::of(site),
                  "this call may wait for the lanes in the 'else' branch, but a wavefront runs one "
                  "branch after the other",
                  "make one call for all lanes, outside the 'if'"});
    }
  }
  return found;
}

std::optional<Findings> withoutAst(const File& file, Index site) {
  return hasPlainMask(file, site) ? std::optional(Findings()) : std::nullopt;
}

}  // namespace

extern const Rule kLaneMask{
    "lane-mask",
    "HIP's warp functions take no 32-bit mask",
    HIPIFY_LANE_FUNCTIONS,
    check,
    {select, judge, "whether all the lanes of this mask reach this call together", withoutAst}};

}  // namespace hipify::rules
