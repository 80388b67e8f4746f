#pragma once

#include "hipify/translate/file.h"

/// The functions of which CUDA has overloads that HIP lacks.
#define HIPIFY_OVERLOADED_FUNCTIONS                                                    \
  "atomicAdd atomicAdd_block atomicAdd_system atomicCAS atomicAnd atomicOr atomicXor " \
  "atomicAnd_block atomicOr_block atomicXor_block atomicAnd_system atomicOr_system "   \
  "atomicXor_system __ldg sincos sincospi cudaMemAdvise cudaMemPrefetchAsync"

namespace hipify::rules {

/// The sections of supplied/overloads.hip that a call of `function` may need. An overload that is
/// never called does no harm, so it is enough that the unit names its type.
std::vector<std::string_view> overloadsFor(const File& file, std::string_view function);

}  // namespace hipify::rules
