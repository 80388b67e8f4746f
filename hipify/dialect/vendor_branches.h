#pragma once

#include <vector>

#include "hipify/dialect/evidence.h"

namespace hipify {

/// Fills `hipOnly` and `nvidiaOnly`, given the tokens that only HIP has and those that only CUDA
/// has. A branch is a vendor's if its condition tests a macro of HIP's, or if it holds one dialect
/// while the branch beside it holds the other.
void findVendorBranches(const Source& source, const std::vector<Index>& hipTokens,
                        const std::vector<Index>& cudaTokens, Evidence& evidence);

}  // namespace hipify
