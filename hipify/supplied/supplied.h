#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

// The small functions that CUDA has and HIP lacks. They are written in the .hip files here, each
// under a line `// hipify_NAME: what it does`, and copied into the file or tree that needs them.
namespace hipify {

/// The definitions of what `uses` name, such as `hipify_vadd<short>`, and of what those call, each
/// behind a guard of its own.
std::string suppliedFunctions(const std::set<std::string_view>& uses);
/// False if they are all for the host, and bring their own headers.
bool needsRuntimeHeader(const std::set<std::string_view>& uses);

/// The file that holds those definitions for a whole tree.
inline constexpr std::string_view kSupportHeader = "hipify_support.h";
/// The lines that take what `uses` name from the support header at `path`.
std::string supportInclude(const std::set<std::string_view>& uses, std::string_view path);
/// `header`, which may be empty, and after it those definitions for `uses` that it lacks.
std::string extendedSupportHeader(std::string header, const std::set<std::string_view>& uses);
/// What a translated source or a support header names, in strings that last.
std::set<std::string_view> suppliedNamesIn(std::string_view text);

std::vector<std::string_view> suppliedNames();
/// `name` in a string that lasts; empty if there is no such function.
std::string_view suppliedName(std::string_view name);

/// The macro that guards the definition of `name`, and tells a later run to skip it.
std::string supplyGuard(std::string_view name);
bool isSupplyGuard(std::string_view macro);

}  // namespace hipify
