// Most of a small program's compile goes into the headers at its top. Where many programs have the
// same ones, as in a class, g++ can load them precompiled from the folder HIPCC_CPU_HEADERS.
#pragma once

#include <optional>
#include <string>

#include "backends/cpu/driver/toolchain.h"

namespace hipcc_cpu {

/// Precompiles the headers at the top of `rewritten` into `folder`, if they are not there yet.
/// The program's own headers are left out, so that the folder gives none of its code away.
void saveHeaders(std::string_view rewritten, const Toolchain& tools, const std::string& folder);

/// `rewritten` with as many of those headers as `folder` has replaced by a pragma that loads them.
/// They are known by their text and the compiler's command, so a changed header is never mistaken.
std::optional<std::string> withSavedHeaders(std::string_view rewritten, const Toolchain& tools,
                                            const std::string& folder);

}  // namespace hipcc_cpu
