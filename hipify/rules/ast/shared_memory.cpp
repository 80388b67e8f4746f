#include "hipify/ast/queries.h"
#include "hipify/rules/sites.h"
#include "hipify/tokens/launch.h"
#include "support/devices.h"

namespace hipify::rules {
namespace {

constexpr std::int64_t kKiB = 1024;
// Without an opt-in, CUDA itself refuses more.
constexpr std::int64_t kCudaDefault = 48 * kKiB;
// What every AMD GPU gives a block at least.
constexpr std::int64_t kAmdDefault = 64 * kKiB;

std::int64_t limitOf(std::string_view target) {
  for (const hiplab::devices::Device& device : hiplab::devices::kDevices) {
    if (target.starts_with(device.architecture))
      return static_cast<std::int64_t>(device.maxSharedBytes);
  }
  return kAmdDefault;
}

void checkSize(const File& file, Range where, Value bytes, Findings& found) {
  const std::string& target = *std::ranges::min_element(file.options.targets, {}, limitOf);
  if (!bytes || *bytes <= limitOf(target)) return;
  found.warn({where,
              concat("this needs ", std::to_string(*bytes), " bytes of shared memory, but ", target,
                     " gives a block ", std::to_string(limitOf(target))),
              "use smaller tiles, or fewer stages"});
}

// The tokens that give the dynamic size, in a launch or an opt-in; else none.
Range dynamicSizeAt(const File& file, Index i) {
  if (const auto launch = launchAt(file.tokens, i))
    return launch->configuration.size() > 2 ? launch->configuration[2] : Range{};
  const auto arguments = file.callAt(i);
  const bool optsIn =
      arguments && arguments->size() == 3 &&
      isOneOf(file.tokens[(*arguments)[1]], {"cudaFuncAttributeMaxDynamicSharedMemorySize",
                                             "CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES"});
  return optsIn ? (*arguments)[2] : Range{};
}

Range declarationAfter(const Tokens& tokens, Index keyword) {
  return {keyword + 1, statementAround(tokens, keyword).end};
}

bool mayHaveConstructor(const Unit& unit, std::string_view type) {
  return unit.any({concat("constructs ", type), [type](const Source& source) {
                     const Tokens& tokens = source.tokens();
                     return std::ranges::any_of(source.placesOf(type), [&](Index i) {
                       return isOneOf(tokens[i - 1], {"struct", "class"});
                     });
                   }});
}

bool needsLook(const File& file, Index keyword) {
  constexpr std::int64_t kLargestElement = 16;
  const Tokens& tokens = file.tokens;
  if (tokens[keyword - 1] == "extern") return false;
  const Range declaration = declarationAfter(tokens, keyword);
  double elements = 1;
  for (Index i = declaration.begin; i < declaration.end; ++i) {
    if (tokens.is(i, tok::l_square))
      elements *= static_cast<double>(file.unit.valueOf({i + 1, tokens.partner(i)}).value_or(1));
  }
  const std::string_view type = tokens[keyword + 1];
  return file.options.analysis == Analysis::always || elements * kLargestElement > kAmdDefault ||
         (!isOneOf(type, {"float", "double", "int", "unsigned", "char"}) &&
          mayHaveConstructor(file.unit, type));
}

std::vector<Index> select(const File& file, Sites sites) {
  return sitesWhere(sites, [&](Index i) {
    if (file.tokens[i] == "__shared__") return needsLook(file, i);
    const Range size = dynamicSizeAt(file, i);
    return !size.empty() && (file.tokens.isName(i) || file.unit.valueOf(size) > kCudaDefault ||
                             file.unit.mentions({"cudaFuncSetAttribute"}));
  });
}

bool doesWork(const clang::CXXConstructorDecl& constructor) {
  if (constructor.isTrivial()) return false;
  const auto* body = llvm::dyn_cast_or_null<clang::CompoundStmt>(constructor.getBody());
  return (body && !body->body_empty()) ||
         llvm::any_of(constructor.inits(), [](const clang::CXXCtorInitializer* member) {
           const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(member->getInit());
           return !made || doesWork(*made->getConstructor());
         });
}

void checkVariable(const Ast& ast, const clang::VarDecl& variable, Range where, Findings& found) {
  const clang::QualType type = variable.getType();
  if (variable.isInvalidDecl() || type->isDependentType() || type->isIncompleteType()) return;
  checkSize(ast.file, where, ast.context.getTypeSizeInChars(type).getQuantity(), found);
  const auto* made = llvm::dyn_cast_or_null<clang::CXXConstructExpr>(variable.getInit());
  if (made && doesWork(*made->getConstructor())) {
    found.reject(
        {where, "nvcc skips the constructor of a __shared__ object, and Clang refuses it",
         "give the type an empty default constructor, and initialise the object in the kernel"});
  }
}

std::optional<Findings> judgeSize(const File& file, Index site, Value bytes) {
  Findings found;
  checkSize(file, dynamicSizeAt(file, site), bytes, found);
  if (!bytes && file.tokens.isName(site)) {
    found.warn({dynamicSizeAt(file, site),
                "this asks for a large amount of shared memory, and most AMD GPUs give a block at "
                "most 65536 bytes",
                "check that the size stays within sharedMemPerBlock"});
  }
  return found;
}

std::optional<Findings> judge(const Ast& ast, Index site) {
  if (ast.file.tokens[site] != "__shared__") {
    std::vector<const clang::CallExpr*> calls = callsAt(ast, site);
    for (const auto* launch : launchesAt(ast, site)) calls.push_back(launch->getConfig());
    Value largest;
    for (const clang::CallExpr* call : calls)
      largest = std::max(largest, valueOf(ast, call->getArg(2)));
    return calls.empty() ? std::nullopt : judgeSize(ast.file, site, largest);
  }
  Findings found;
  const Range declaration = declarationAfter(ast.file.tokens, site);
  for (Index i = declaration.begin; i < declaration.end; ++i) {
    for (const clang::NamedDecl* declared : ast.declarationsAt(i)) {
      if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declared))
        checkVariable(ast, *variable, Range::of(i), found);
    }
  }
  return found;
}

// The compiler refuses a variable that is too large, or that has a constructor.
std::optional<Findings> withoutAst(const File& file, Index site) {
  if (file.tokens[site] == "__shared__") return Findings();
  return judgeSize(file, site, file.unit.valueOf(dynamicSizeAt(file, site)));
}

}  // namespace

extern const Rule kSharedMemory{
    .id = "shared-memory",
    .summary = "shared memory that is too large, or has a constructor",
    .triggers = "cudaFuncSetAttribute cuFuncSetAttribute __shared__ <<<",
    .inquiry = {select, judge, "", withoutAst}};

}  // namespace hipify::rules
