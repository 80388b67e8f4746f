#include <set>

#include "hipify/ast/queries.h"
#include "hipify/rules/sites.h"
#include "hipify/tokens/launch.h"

namespace hipify::rules {
namespace {

using clang::Stmt;

bool isCheck(std::string_view name) {
  return isOneOf(name, {"cudaGetLastError", "cudaPeekAtLastError"});
}

// The two checks, and the functions and macros that lead to one.
std::set<std::string_view> namesThatCheck(const Unit& unit) {
  constexpr std::size_t kMaxNames = 16;
  std::vector<std::string_view> names{"cudaGetLastError", "cudaPeekAtLastError"};
  for (std::size_t next = 0; next < std::min(names.size(), kMaxNames); ++next) {
    for (const Source* source : unit.sources()) {
      for (const Index i : source->placesOf(names[next])) {
        const std::optional<Function> function = source->functionAt(i);
        if (function && !contains(source->tokens()[function->body], "<<<") &&
            !llvm::is_contained(names, source->tokens()[function->name]))
          names.push_back(source->tokens()[function->name]);
      }
    }
  }
  return {names.begin(), names.end()};
}

// The launches after which a check comes, but perhaps not first.
std::vector<Index> select(const File& file, Sites sites) {
  if (file.options.forRocm7 || !file.unit.mentions({"cudaGetLastError", "cudaPeekAtLastError"}))
    return {};
  const Tokens& tokens = file.tokens;
  const std::set<std::string_view> checks = namesThatCheck(file.unit);
  return sitesWhere(sites, [&](Index site) {
    const std::optional<Function> function = file.source.functionAt(site);
    if (!function || !launchAt(tokens, site)) return false;
    int statements = 0;
    for (Index i = site + 2; i < function->body.end && !tokens.is(i, tok::lesslessless); ++i) {
      if (tokens.isName(i) && checks.contains(tokens[i]))
        return statements > 1 || !isCheck(tokens[i]);
      statements += tokens.is(i, tok::semi);
    }
    return false;
  });
}

// The statements that run after `node` in its function, loops aside.
std::vector<const Stmt*> statementsAfter(const Ast& ast, const Stmt* node) {
  std::vector<const Stmt*> after;
  for (const Stmt* parent = ast.parentOf(node); parent;
       node = std::exchange(parent, ast.parentOf(parent))) {
    if (!llvm::isa<clang::CompoundStmt>(parent)) continue;
    for (auto next = std::next(llvm::find(parent->children(), node)); next != parent->child_end();
         ++next) {
      if (llvm::isa<clang::BreakStmt, clang::ContinueStmt>(*next)) break;
      after.push_back(*next);
      if (llvm::isa<clang::ReturnStmt>(*next)) return after;
    }
  }
  return after;
}

// Follows the calls after a launch, up to the first check or the next launch.
class Follower {
 public:
  explicit Follower(const Ast& ast) : ast_(ast) {}

  void follow(const Stmt* code, const Stmt* through = nullptr, int depth = 4) {
    forEachBelow(code, [&](const Stmt* node) {
      if (isDone_) return;
      const std::string_view callee = cudaCallee(ast_, node);
      const Mapping* mapping = callee.empty() ? nullptr : findMapping(callee);
      if (llvm::isa<clang::CUDAKernelCallExpr>(node) || isCheck(callee)) {
        isDone_ = true;
        if (isCheck(callee) && !overwriter.empty()) check = through ? through : node;
      } else if (mapping && mapping->library == Library::runtime &&
                 !callee.starts_with("cudaGetError") &&
                 !llvm::isa_and_nonnull<clang::CUDAKernelCallExpr>(ast_.parentOf(node))) {
        if (overwriter.empty()) overwriter = callee;
      } else if (const clang::FunctionDecl* own = ownCallee(ast_, node); own && depth > 0) {
        follow(own->getBody(), through ? through : node, depth - 1);
      }
    });
  }

  std::string_view overwriter;
  const Stmt* check = nullptr;

 private:
  const Ast& ast_;
  bool isDone_ = false;
};

std::optional<Findings> judge(const Ast& ast, Index site) {
  const auto launches = launchesAt(ast, site);
  if (launches.empty()) return std::nullopt;
  Findings found;
  Follower follower(ast);
  for (const Stmt* statement : statementsAfter(ast, launches[0])) follower.follow(statement);
  if (follower.check) {
    found.warn({ast.placeOf(follower.check),
                concat("before ROCm 7, ", follower.overwriter,
                       " overwrites the last error, so this check misses a launch that failed"),
                "check straight after the launch, or translate with --rocm-version 7"});
  }
  return found;
}

}  // namespace

extern const Rule kLastError{
    .id = "last-error",
    .summary = "a call stands between a launch and its check",
    .triggers = kLaunchTrigger,
    .inquiry = {select, judge,
                "whether a call overwrites this launch's error before it is checked"}};

}  // namespace hipify::rules
