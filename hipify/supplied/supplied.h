#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

// The small functions that CUDA has and HIP lacks. They are written in the .hip files here, each
// under a line `// hipify_NAME: what it does`, and copied into the files that need them.
namespace hipify {

/// The definitions of what `uses` name, such as `hipify_vadd<short>`, and of what those call, each
/// behind a guard of its own. Without `afterRuntimeHeader`, each includes that header, and only a
/// HIP compiler sees it.
std::string suppliedFunctions(const std::set<std::string_view>& uses, bool afterRuntimeHeader);

std::vector<std::string_view> suppliedNames();
/// `name` in a string that lasts; empty if there is no such function.
std::string_view suppliedName(std::string_view name);

/// The macro that guards the definition of `name`, and tells a later run to skip it.
std::string supplyGuard(std::string_view name);
bool isSupplyGuard(std::string_view macro);

}  // namespace hipify
