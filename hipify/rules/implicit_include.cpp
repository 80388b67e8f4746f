#include "hipify/rules/vector_types.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

// Host code often includes such a file, after it has defined the vector types in its own way.
bool onlyDeclaresTypes(const File& file) {
  return isCudaPath(file.source.path()) && file.source.includes().empty() &&
         !file.dialect.evidence.hasGpuCode && file.source.mentions("struct") &&
         file.source.functions().empty();
}

Findings check(const File& file, Sites sites) {
  Findings found;
  if (onlyDeclaresTypes(file)) {
    found.edit(
        {.lines = "// The vector types come from there, or else from this file's includer.\n"});
    return found;
  }
  const Tokens& tokens = file.tokens;
  const bool isCuda = isCudaPath(file.source.path());
  for (const Index i : sites) {
    // A macro's body needs no header yet, and `#define __host__` is for a build without a GPU.
    const bool isUse =
        !tokens.inDirective(i) || (isCuda && tokens[tokens.directiveAt(i).begin + 1] == "define" &&
                                   !isDeclaration(tokens, i));
    // Plain C++ often has a float3 of its own.
    const bool isPlainType = !tokens[i].starts_with("__") && !tokens[i].ends_with("Idx");
    const bool isVariable = tokens[i].ends_with("Idx") && !tokens.is(i + 1, tok::period);
    if (!isUse || (!isCuda && (isPlainType || isVariable))) continue;
    found.edit({.usesRuntimeAt = i});
    if (!file.source.isConditional(i)) break;
  }
  return found;
}

}  // namespace

extern const Rule kImplicitInclude{
    "implicit-include", "nvcc includes its runtime header unasked",
    "__global__ __device__ __host__ __shared__ __constant__ __managed__ __forceinline__ __align__ "
    "threadIdx blockIdx dim3 " HIPIFY_VECTOR_TYPES,
    check};

}  // namespace hipify::rules
