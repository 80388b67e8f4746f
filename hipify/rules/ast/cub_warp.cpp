#include <clang/AST/DeclTemplate.h>

#include <array>

#include "hipify/ast/queries.h"
#include "hipify/rules/sites.h"

namespace hipify::rules {
namespace {

constexpr const char* kDiffers = "hipCUB's warp is the wavefront, which may have 64 lanes";

// What to add to a warp class that is given this many template arguments.
struct DefaultWidth {
  std::string_view name;
  std::size_t given;
  std::string_view rest;
};

constexpr std::array kDefaultWidths{DefaultWidth{"WarpReduce", 1, ", 32"},
                                    DefaultWidth{"WarpScan", 1, ", 32"},
                                    DefaultWidth{"WarpExchange", 2, ", 32"},
                                    DefaultWidth{"WarpMergeSort", 2, ", 32"},
                                    DefaultWidth{"WarpLoad", 2, ", hipcub::WARP_LOAD_DIRECT, 32"},
                                    DefaultWidth{"WarpLoad", 3, ", 32"},
                                    DefaultWidth{"WarpStore", 2, ", hipcub::WARP_STORE_DIRECT, 32"},
                                    DefaultWidth{"WarpStore", 3, ", 32"}};

bool isQualified(const Tokens& tokens, Index i) {
  return tokens.is(i - 1, tok::coloncolon) && tokens[i - 2] == "cub";
}

bool isWarpClass(std::string_view name) {
  return std::ranges::count(kDefaultWidths, name, &DefaultWidth::name) != 0;
}

void giveWidth(const File& file, Index i, Findings& found) {
  const Tokens& tokens = file.tokens;
  const Index close = tokens.templateClose(i + 1);
  if (!tokens.is(i + 1, tok::less) || !file.keeps32Lanes()) return;
  Hazard hazard{Range::of(i), kDiffers, "give it a width of 32"};
  if (close == kNoToken || mentions(tokens, {i, close}, {"__VA_ARGS__", "..."}))
    return found.warn(std::move(hazard));
  // In `WarpScan<Pair<int>>` one token closes two lists, and the second is ours.
  std::uint32_t inner = 0;
  for (Index open = i + 2; open < close; ++open)
    inner += tokens.is(open, tok::less) && tokens.templateClose(open) == close;
  const std::size_t given = tokens.splitAtCommas({i + 2, close}).size();
  for (const DefaultWidth& row : kDefaultWidths) {
    if (row.name != tokens[i] || row.given != given) continue;
    return found.repair(std::move(hazard),
                        {.edits = {{tokens.offset(close) + inner, 0, std::string(row.rest)}}},
                        "its width is now 32");
  }
}

void checkFunction(const File& file, Index i, Findings& found) {
  const Tokens& tokens = file.tokens;
  if (!file.keeps32Lanes() || file.unit.declares(tokens[i])) return;
  Hazard hazard{Range::of(i), kDiffers, "compute this from threadIdx, with 32 lanes to a warp"};
  const bool isPlainCall = tokens.is(i + 1, tok::l_paren) && tokens.partner(i + 1) != kNoToken;
  if (tokens[i].starts_with("CUB_")) {
    const Range use{i,
                    isPlainCall && !contains(tokens[i], "PTX") ? tokens.partner(i + 1) + 1 : i + 1};
    found.repair(std::move(hazard),
                 {.edits = {file.replacing(use, contains(tokens[i], "LOG") ? "5" : "32")}},
                 "it now counts 32 lanes");
  } else if (tokens[i] == "LaneId" && isQualified(tokens, i) && isPlainCall &&
             !tokens.is(i - 3, tok::coloncolon)) {
    found.repair(std::move(hazard), {.edits = file.wrapping({i - 2, i + 3}, "(", " % 32)")},
                 "it now counts 32 lanes");
  } else {
    found.warn(std::move(hazard));
  }
}

bool isBlockClass(std::string_view name) { return isOneOf(name, {"BlockLoad", "BlockStore"}); }

Findings check(const File& file, Sites sites) {
  Findings found;
  for (const Index i : sites) {
    const std::string_view name = file.tokens[i];
    if (file.isUsersName(i) || isBlockClass(name)) continue;
    if (isWarpClass(name)) {
      if (isQualified(file.tokens, i)) giveWidth(file, i, found);
    } else if (name.starts_with("CUB_") || file.unit.mentions({"cub"})) {
      checkFunction(file, i, found);
    }
  }
  return found;
}

std::vector<Index> select(const File& file, Sites sites) {
  if (!file.unit.mentions({"cub"})) return {};
  const bool transposes = file.unit.any({"transposes by warp", [](const Source& source) {
                                           return contains(source.text(), "_WARP_TRANSPOSE");
                                         }});
  return sitesWhere(sites, [&](Index i) {
    const std::string_view name = file.tokens[i];
    return file.tokens.is(i + 1, tok::less) &&
           (isBlockClass(name)
                ? transposes
                : isWarpClass(name) && file.keeps32Lanes() && !isQualified(file.tokens, i));
  });
}

Hazard transposeHazard(Index site, const std::string& block) {
  return {
      Range::of(site),
      "a transpose by warps needs a block that is a multiple of the wavefront's 64 lanes, and " +
          block,
      "use the plain TRANSPOSE algorithm, which gives the same result"};
}

// False unless the algorithm is named among the template's arguments.
bool repairTranspose(const File& file, Index site, Hazard hazard, Findings& found) {
  const Index algorithm = findName(
      file.tokens, {site, std::min(file.tokens.templateClose(site + 1), file.tokens.size())},
      {"BLOCK_LOAD_WARP_TRANSPOSE", "BLOCK_STORE_WARP_TRANSPOSE"});
  if (algorithm == kNoToken) return false;
  const char* plain =
      file.tokens[site] == "BlockLoad" ? "BLOCK_LOAD_TRANSPOSE" : "BLOCK_STORE_TRANSPOSE";
  found.repair(std::move(hazard), {.edits = {file.replacing(Range::of(algorithm), plain)}},
               "it is now a plain transpose");
  return true;
}

// False if the template's arguments are not known. They are the type, then the block's width, the
// items of a thread, the algorithm, and the block's height and depth.
bool checkTranspose(const File& file, const clang::Type& type, Index site, Findings& found) {
  constexpr int kFirstWarpTranspose = 4;
  const auto* record =
      llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type.getAsCXXRecordDecl());
  if (!record) return false;
  std::vector<std::int64_t> values;
  for (const clang::TemplateArgument& argument : record->getTemplateArgs()[1].pack_elements()) {
    if (argument.getKind() != clang::TemplateArgument::Integral) return false;
    values.push_back(argument.getAsIntegral().getExtValue());
  }
  values.resize(5, 1);
  const std::int64_t threads = values[0] * values[3] * values[4];
  if (values[2] < kFirstWarpTranspose || threads % 64 == 0) return true;
  Hazard hazard = transposeHazard(site, "this one is not");
  if (!repairTranspose(file, site, hazard, found)) found.reject(std::move(hazard));
  return true;
}

std::optional<Findings> judge(const Ast& ast, Index site) {
  Findings found;
  bool isKnown = !ast.declarationsAt(site).empty() || !ast.statementsAt(site).empty();
  bool isCubs = false;
  for (const clang::TypeLoc written : ast.typesAt(site)) {
    const auto type = written.getAs<clang::TemplateSpecializationTypeLoc>();
    if (!type) continue;
    if (!ast.isCudas(type.getTypePtr()->getTemplateName().getAsTemplateDecl())) return found;
    if (isBlockClass(ast.file.tokens[site])) {
      isCubs = true;
      isKnown = checkTranspose(ast.file, *type.getTypePtr(), site, found) || isKnown;
    } else {
      giveWidth(ast.file, site, found);
      return found;
    }
  }
  // The plain transpose is right for a block of any size.
  if (!isKnown && isCubs)
    isKnown = repairTranspose(ast.file, site, transposeHazard(site, "this one may not be"), found);
  return isKnown ? std::optional(found) : std::nullopt;
}

}  // namespace

extern const Rule kCubWarp{
    "cub-warp",
    "hipCUB's warps have the wavefront's width",
    "WarpReduce WarpScan WarpExchange WarpMergeSort WarpLoad WarpStore BlockLoad BlockStore "
    "CUB_PTX_WARP_THREADS CUB_PTX_LOG_WARP_THREADS CUB_WARP_THREADS CUB_LOG_WARP_THREADS LaneId "
    "WarpId "
    "LaneMaskLt LaneMaskLe LaneMaskGt LaneMaskGe LoadDirectWarpStriped StoreDirectWarpStriped "
    "BlockedToWarpStriped WarpStripedToBlocked",
    check,
    {select, judge, "whether this is a CUB class that needs warps of 32 lanes"}};

}  // namespace hipify::rules
