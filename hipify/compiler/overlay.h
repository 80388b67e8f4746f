#pragma once

#include <map>
#include <string>

#include "hipify/translate/translate.h"

namespace hipify {

/// The translations of a source and of its own headers, by real path: what a HIP compiler would
/// see once the whole project is ported.
using Overlay = std::map<std::string, Translation>;

Overlay translateUnit(const std::string& realPath, const Options& options, const Context& context);

}  // namespace hipify
