#include <llvm/ADT/StringExtras.h>

#include "hipify/ast/queries.h"
#include "hipify/rules/sites.h"

namespace hipify::rules {
namespace {

// PCIe carries only an add, an exchange and a compare-and-swap.
bool isBeyondPcie(std::string_view code) {
  return llvm::any_of(
      llvm::split("atomicMin atomicMax atomicAnd atomicOr atomicXor atomicInc atomicDec", ' '),
      [&](llvm::StringRef atomic) { return contains(code, atomic); });
}

std::vector<Index> select(const File& file, Sites sites) {
  if (!file.unit.any({"atomics beyond PCIe",
                      [](const Source& source) { return isBeyondPcie(source.text()); }}))
    return {};
  return sitesWhere(sites, [&](Index i) { return file.callAt(i).has_value(); });
}

std::optional<Findings> judge(const Ast& ast, Index site) {
  const auto calls = callsAt(ast, site);
  if (calls.empty() || calls[0]->getNumArgs() == 0) return std::nullopt;
  const clang::ValueDecl* memory = rootOf(calls[0]->getArg(0));
  const auto isMemory = [&](const clang::Stmt* node) {
    return memory && declarationOf(llvm::dyn_cast<clang::Expr>(node)) == memory;
  };
  const auto isNumber = [](const clang::Stmt* node) {
    const auto* value = llvm::dyn_cast<clang::Expr>(node);
    return value && value->isPRValue() && value->getType()->isArithmeticType();
  };
  Findings found;
  for (const auto* call : ast.all<clang::CallExpr>()) {
    const std::string_view atomic = cudaCallee(ast, call);
    if (!isBeyondPcie(atomic) || call->getNumArgs() == 0 ||
        !dependsOn(ast, call->getArg(0), isMemory, isNumber))
      continue;
    found.warn({Range::of(site),
                concat("a kernel uses ", atomic,
                       " on this host memory, and over PCIe an AMD GPU drops that atomic"),
                "keep the value in device memory, and copy it back"});
    break;
  }
  return found;
}

}  // namespace

extern const Rule kHostAtomic{
    .id = "host-atomic",
    .summary = "a kernel uses an atomic on host memory that PCIe cannot carry",
    .triggers = "cudaHostAlloc cudaMallocHost cudaHostRegister cudaHostGetDevicePointer",
    .inquiry = {select, judge, "whether a kernel uses atomics on this host memory"}};

}  // namespace hipify::rules
