#include "hipify/ast/queries.h"
#include "hipify/rules/sites.h"
#include "hipify/tokens/launch.h"

namespace hipify::rules {
namespace {

// A block has at most 2^10 threads, so a constant grid that is too large needs a large number.
bool hasLargeNumber(const Source& source) {
  constexpr std::uint64_t kLeastBlocks = 1 << 22;
  const Tokens& tokens = source.tokens();
  for (Index i = 0; i < tokens.size(); ++i) {
    if (!tokens.is(i, tok::numeric_constant)) continue;
    llvm::StringRef text = tokens[i];
    std::uint64_t value = 0;
    if (text.consumeInteger(0, value) || !text.ltrim("uUlL").empty()) continue;
    const bool isMask = value >= 0xffffff && ((value & (value + 1)) == 0 || value > 0x7fffffff) &&
                        tokens[i].starts_with("0x");
    if ((value >= kLeastBlocks && !isMask) || (value >= 22 && tokens.is(i - 1, tok::lessless)) ||
        (value >= 1000 && tokens.is(i - 1, tok::star) && tokens.is(i - 2, tok::numeric_constant) &&
         tokens.is(i - 3, tok::star)))
      return true;
  }
  return false;
}

std::vector<Index> select(const File& file, Sites sites) {
  if (!file.unit.any({"has a large number", hasLargeNumber})) return {};
  return sitesWhere(sites, [&](Index i) { return launchAt(file.tokens, i).has_value(); });
}

void checkAxis(Value blocks, Value threads, Index site, Findings& found) {
  constexpr std::int64_t kMaxThreads = std::int64_t{1} << 32;
  if (!blocks || !threads || *threads < 1 || *blocks <= (kMaxThreads - 1) / *threads) return;
  found.warn({Range::of(site),
              "this grid has 2^32 threads or more along one axis, which HIP refuses",
              "launch fewer blocks, and let each thread loop over several elements"});
}

std::optional<Findings> judge(const Ast& ast, Index site) {
  const auto launches = launchesAt(ast, site);
  if (launches.empty()) return std::nullopt;
  Findings found;
  for (const clang::CUDAKernelCallExpr* launch : launches) {
    const clang::CallExpr& sizes = *launch->getConfig();
    checkAxis(extentOf(ast, sizes.getArg(0), 0), extentOf(ast, sizes.getArg(1), 0), site, found);
  }
  return found;
}

// A size that only the run knows is never reported, so neither is one that the tokens cannot tell.
std::optional<Findings> withoutAst(const File& file, Index site) {
  Findings found;
  if (const auto launch = launchAt(file.tokens, site);
      launch && launch->configuration.size() >= 2) {
    checkAxis(file.unit.valueOf(launch->configuration[0]),
              file.unit.valueOf(launch->configuration[1]), site, found);
  }
  return found;
}

}  // namespace

extern const Rule kGridSize{.id = "grid-size",
                            .summary = "a grid has 2^32 threads or more",
                            .triggers = kLaunchTrigger,
                            .inquiry = {select, judge, "", withoutAst}};

}  // namespace hipify::rules
