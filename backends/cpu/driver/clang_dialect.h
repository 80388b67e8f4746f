// Where HIP's compiler, which is Clang, reads a source otherwise than the host compiler would.
#pragma once

#include <optional>
#include <string_view>

#include "backends/cpu/driver/options.h"
#include "backends/cpu/driver/unit.h"

namespace hipcc_cpu {

void followClang(const Unit& unit, Dialect dialect, Edits& edits);

/// The options for another attempt, if these errors may be ones that Clang would not give.
std::optional<Options> moreLenient(Options options, Dialect dialect, std::string_view diagnostics);

}  // namespace hipcc_cpu
