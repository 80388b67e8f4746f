#include <set>

#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

Findings check(const File& file, Sites sites) {
  Findings found;
  const Tokens& tokens = file.tokens;
  // Where an `#if` or its `#elif`s test for HIP too, the author tells the two compilers apart.
  std::set<Index> ported;
  for (const Conditional& conditional : file.source.conditionals()) {
    if (std::ranges::none_of(conditional.branches,
                             [&](Range branch) { return contains(tokens[branch], "__HIP"); }))
      continue;
    for (const Range branch : conditional.branches) ported.insert(branch.begin);
  }
  for (const Index i : sites) {
    if (file.isUsersName(i) ||
        (tokens.inDirective(i) && ported.contains(tokens.directiveAt(i).begin)))
      continue;
    // The include guard of cuda.h, by which helpers tell that the driver's calls are declared.
    if (tokens[i] == "__cuda_cuda_h__") {
      // HIP has one type of status, so a file's part for the runtime serves the driver's calls too.
      if (!file.source.mentions("__DRIVER_TYPES_H__") &&
          !file.source.mentions("HIP_INCLUDE_HIP_HIP_RUNTIME_API_H"))
        found.edit({{file.replacing(Range::of(i), "HIP_INCLUDE_HIP_HIP_RUNTIME_API_H")}});
      continue;
    }
    const std::string_view cuda = tokens[i] == "__NVCC__" ? "__NVCC__" : "__CUDACC__";
    found.edit({.edits = {file.replacing(Range::of(i), "__HIPCC__")},
                .references = {{cuda, "__HIPCC__", "define", Library::runtime, 1}}});
  }
  return found;
}

}  // namespace

extern const Rule kCompilerGuard{"compiler-guard", "a test for CUDA's compiler fails under HIP's",
                                 "__CUDACC__ __NVCC__ __cuda_cuda_h__", check};

}  // namespace hipify::rules
