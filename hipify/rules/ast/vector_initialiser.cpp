#include "hipify/ast/queries.h"
#include "hipify/rules/sites.h"
#include "hipify/rules/vector_types.h"

namespace hipify::rules {
namespace {

std::vector<Range> elementsAt(const Tokens& tokens, Index open) {
  std::vector<Range> given = tokens.splitAtCommas({open + 1, tokens.partner(open)});
  if (!given.empty() && given.back().empty()) given.pop_back();
  return given;
}

// The vector type of `float4 name = {`, `float4 name{` or `float4{`; else nothing.
std::string_view writtenType(const Tokens& tokens, Index open) {
  const Index name = tokens.is(open - 1, tok::equal) ? open - 2 : open - 1;
  const Index type = name == open - 1 && elementsOf(tokens[name]) != 0 ? name : name - 1;
  return tokens.isName(name) && elementsOf(tokens[type]) != 0 &&
                 !tokens.is(type - 1, tok::arrow, tok::colon) &&
                 !isOneOf(tokens[type - 1], {"struct", "union", "class", "public"})
             ? tokens[type]
             : "";
}

Findings writeZeros(const File& file, Index open, std::string_view type, std::size_t given) {
  Findings found;
  std::string zeros;
  for (auto element = static_cast<int>(given); element < elementsOf(type); ++element)
    zeros += ", 0";
  if (zeros.empty()) return found;
  found.repair({{open, file.tokens.partner(open) + 1},
                concat("CUDA sets the other elements of this ", type, " to 0, and HIP does not"),
                "give every element"},
               {.edits = {file.after(elementsAt(file.tokens, open).back().end - 1, zeros)}},
               "the zeros are written out");
  return found;
}

// Each braced list that is shorter than a vector type of the file.
std::vector<Index> select(const File& file, Sites sites) {
  constexpr Index kLongestList = 64;
  const Tokens& tokens = file.tokens;
  std::size_t longest = 0;
  for (const Index i : sites) longest = std::max<std::size_t>(longest, elementsOf(tokens[i]));
  std::vector<Index> lists;
  for (Index i = 0; i < tokens.size(); ++i) {
    if (!tokens.is(i, tok::l_brace) || tokens.partner(i) - i > kLongestList ||
        tokens.is(tokens.partner(i) - 1, tok::semi, tok::l_brace, tok::r_brace) ||
        tokens.is(i + 1, tok::period))
      continue;
    const std::string_view type = writtenType(tokens, i);
    const bool isValue = tokens.is(i - 1, tok::equal, tok::comma, tok::l_brace, tok::l_paren) ||
                         tokens[i - 1] == "return";
    const std::size_t room = !type.empty() ? elementsOf(type) : isValue ? longest : 0;
    if (elementsAt(tokens, i).size() < room) lists.push_back(i);
  }
  return lists;
}

std::optional<Findings> judge(const Ast& ast, Index site) {
  for (const clang::Stmt* node : ast.statementsAt(site)) {
    if (llvm::isa<clang::CXXConstructExpr>(node)) return Findings();
    const auto* list = llvm::dyn_cast<clang::InitListExpr>(node);
    if (!list || list->isTypeDependent()) continue;
    const clang::InitListExpr& written =
        list->getSyntacticForm() ? *list->getSyntacticForm() : *list;
    const clang::InitListExpr& meant = list->getSemanticForm() ? *list->getSemanticForm() : *list;
    if (written.getNumInits() == 0 ||
        written.getInit(0)->IgnoreImplicit()->getType()->isRecordType())
      return Findings();
    const std::string_view type = cudaTypeName(ast, meant.getType());
    if (elementsOf(type) == 0) return Findings();
    const clang::FunctionDecl* function = ast.functionOf(list);
    if (!writtenType(ast.file.tokens, site).empty() || !function ||
        !function->isTemplateInstantiation())
      return writeZeros(ast.file, site, type, written.getNumInits());
    Findings found;
    if (valueOf(ast, written.getInit(0)) != 0 &&
        static_cast<int>(written.getNumInits()) < elementsOf(type)) {
      found.warn({Range::of(site),
                  concat("for a ", type, " CUDA sets the other elements to 0, and HIP does not"),
                  "give every element"});
    }
    return found;
  }
  return std::nullopt;
}

// Only a lone value is wrong in silence, since HIP copies it to each element. It may also be a
// whole vector, unless it is a number.
std::optional<Findings> withoutAst(const File& file, Index site) {
  const Tokens& tokens = file.tokens;
  const std::vector<Range> given = elementsAt(tokens, site);
  const std::string_view type = writtenType(tokens, site);
  const bool isNumber = given[0].size() <= 2 && tokens.is(given[0].end - 1, tok::numeric_constant);
  if (type.empty() || file.unit.declares(type)) {
    const bool mayBeSpread = given.size() == 1 && isNumber &&
                             tokens[given[0]].find_first_of("123456789") != std::string_view::npos;
    return mayBeSpread ? std::nullopt : std::optional(Findings());
  }
  if (given.size() == 1 && !isNumber) return std::nullopt;
  return writeZeros(file, site, type, given.size());
}

}  // namespace

extern const Rule kVectorInitialiser{
    .id = "vector-initialiser",
    .summary = "a vector's initialiser leaves elements out",
    .triggers = HIPIFY_VECTOR_TYPES,
    .inquiry = {select, judge,
                "whether this gives a vector one element, which HIP would copy to all",
                withoutAst}};

}  // namespace hipify::rules
