#include "hipify/rules/ast/threads.h"
#include "hipify/rules/sites.h"
#include "hipify/translate/names.h"

namespace hipify::rules {
namespace {

constexpr const char* kDiffers = "the warp size is 32 in CUDA, and 64 on most AMD GPUs";
constexpr const char* kHelp = "write 32, or port all the warp code with --warp-size=native";

void replaceBuiltin(const File& file, Index i, Findings& found) {
  const Range name{file.tokens.is(i - 1, tok::coloncolon) ? i - 1 : i, i + 1};
  if (file.keeps32Lanes()) {
    found.repair({name, kDiffers, kHelp}, {.edits = {file.replacing(name, "32")}}, "it is now 32");
  } else if (file.options.repair) {
    // In ROCm 7 it is an object, which printf, auto and templates refuse.
    found.edit({.edits = file.wrapping(name, "int(", ")")});
  }
}

// A call that may ask for the warp size goes through a function that answers 32 to that question.
void wrapAttributeQuery(const File& file, Index i, Findings& found) {
  const auto arguments = file.callAt(i);
  if (!file.keeps32Lanes() || !arguments || arguments->size() != 3) return;
  const std::string_view attribute = file.tokens[(*arguments)[1]];
  const bool asks = isOneOf(attribute, {"cudaDevAttrWarpSize", "CU_DEVICE_ATTRIBUTE_WARP_SIZE"});
  if (!asks && findMapping(attribute)) return;
  Fix fix = renaming(file, i, *findMapping(file.tokens[i]), "hipify_device_attribute");
  fix.usesRuntimeAt = i;
  if (!asks) return found.edit(std::move(fix));
  found.repair({(*arguments)[1], kDiffers, kHelp}, std::move(fix), "the answer is now 32");
}

// The program's own variables and members may have the same name.
bool needsScope(const File& file, Index i) {
  return isMember(file.tokens, i) || file.unit.declares("warpSize");
}

bool isUse(const File& file, Index i) {
  const Tokens& tokens = file.tokens;
  return tokens[i] == "warpSize" && !file.isUsersName(i) && !file.unit.definesMacro("warpSize") &&
         !isDeclaration(tokens, i) && !tokens.is(i - 1, tok::hashhash) &&
         !tokens.is(i + 1, tok::hashhash) &&
         (!tokens.inDirective(i) || macroOf(tokens, tokens.directiveAt(i)));
}

Findings check(const File& file, Sites sites) {
  Findings found;
  for (const Index i : sites) {
    if (file.tokens[i] != "warpSize") {
      wrapAttributeQuery(file, i, found);
    } else if (isUse(file, i) && !needsScope(file, i)) {
      replaceBuiltin(file, i, found);
    }
  }
  return found;
}

std::vector<Index> select(const File& file, Sites sites) {
  return sitesWhere(sites, [&](Index i) {
    return isUse(file, i) && needsScope(file, i) &&
           (file.keeps32Lanes() || !isMember(file.tokens, i));
  });
}

void replaceProperty(const Ast& ast, const clang::MemberExpr& member, Findings& found) {
  const clang::Stmt* user = userOf(ast, &member).first;
  if (user && writtenBy(user) == &member) return;
  const Range whole = ast.tokensOf(&member, member.getMemberLoc());
  Hazard hazard{ast.placeOf(&member), kDiffers, kHelp};
  const auto* unary = llvm::dyn_cast_or_null<clang::UnaryOperator>(user);
  if (whole.empty() || (unary && unary->getOpcode() == clang::UO_AddrOf))
    return found.warn(std::move(hazard));
  const bool isPlain = whole.size() == 3;
  found.repair(std::move(hazard),
               {.edits = isPlain ? Edits{ast.file.replacing(whole, "32")}
                                 : ast.file.wrapping(whole, "(void(", "), 32)")},
               "it is now 32");
}

std::optional<Findings> judge(const Ast& ast, Index site) {
  const auto uses = ast.statementsAt(site);
  if (uses.empty() && ast.declarationsAt(site).empty()) return std::nullopt;
  std::size_t cudas = 0;
  for (const clang::Stmt* use : uses) {
    const clang::ValueDecl* named = declarationOf(llvm::dyn_cast<clang::Expr>(use));
    if (!named) return std::nullopt;
    cudas += ast.isCudas(named);
  }
  Findings found;
  if (cudas == 0) return found;
  if (cudas != uses.size()) {
    found.warn(
        {Range::of(site), concat(kDiffers, "; this names it in only some of its uses"), kHelp});
  } else if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(uses[0])) {
    replaceProperty(ast, *member, found);
  } else {
    replaceBuiltin(ast.file, site, found);
  }
  return found;
}

}  // namespace

extern const Rule kWarpSizeValue{
    "warp-size-value",
    "the program reads the warp size",
    "warpSize cudaDeviceGetAttribute cuDeviceGetAttribute",
    check,
    {select, judge, "whether this is the GPU's warp size, which must stay 32"}};

}  // namespace hipify::rules
