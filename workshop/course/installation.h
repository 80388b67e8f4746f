#pragma once

#include <string>
#include <string_view>

// Everything is found relative to the executable, so an installation can be moved.
namespace hiplab {

std::string_view version();
/// This program.
const std::string& executablePath();
/// A path under PREFIX/share/hiplab, with links resolved. It need not exist.
std::string sharePath(std::string_view relative = "");
/// The file under `sharePath` that marks a package without solutions.
inline constexpr const char* kWithheldMark = "solutions-withheld.json";
/// A program beside this one, or else on PATH; an empty string if there is none.
std::string findTool(const std::string& name);
/// PATH with this program's folder first.
std::string pathWithTools();

}  // namespace hiplab
