#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "hipify/build_files/cmake/syntax.h"

namespace hipify::cmake {

/// Where a piece of a command ends up.
struct Role {
  bool nvcc = false;
  bool hostCompiler = false;
  bool library = false;
  bool commandLine = false;  ///< Of a custom command.
  bool inString = false;     ///< Spaces separate its flags, and not semicolons.

  bool operator==(const Role&) const = default;
  Role& operator|=(const Role& other);
};

/// Follows values through the variables, macros and functions of all of a project's files. It
/// evaluates no condition, and takes variables of one name for the same.
class Flow {
 public:
  explicit Flow(const std::vector<std::span<const Command>>& files);

  [[nodiscard]] Role roleOf(const Command& command, const Piece& piece) const;
  /// Whether the project makes a target, a macro or a function of this name.
  [[nodiscard]] bool defines(std::string_view name) const { return defined_.contains(name); }
  /// Whether the variable holds the folder of CUDA's headers.
  [[nodiscard]] bool holdsHeaders(std::string_view name) const { return headers_.contains(name); }
  /// Whether the argument is the program of a custom command, and is nvcc.
  [[nodiscard]] bool runsNvcc(const Command& command, std::size_t argument) const;

 private:
  void learnNames(const Command& command);
  bool spread(std::span<const Command> file);
  [[nodiscard]] Role roleOf(std::string_view variable) const;
  [[nodiscard]] Role roleOfArgument(const Command& command, std::size_t argument) const;

  std::map<std::string, Role, std::less<>> roles_;  // Of variables, and of "macro()"'s arguments.
  std::set<std::string, std::less<>> defined_;
  std::set<std::string_view> compilers_{"CMAKE_CUDA_COMPILER", "CUDA_NVCC_EXECUTABLE",
                                        "CUDAToolkit_NVCC_EXECUTABLE"};
  std::set<std::string_view> headers_{"CUDAToolkit_INCLUDE_DIRS", "CUDA_INCLUDE_DIRS",
                                      "CUDA_TOOLKIT_INCLUDE",
                                      "CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES"};
};

/// The variable that the command gives a value, or nothing.
std::string_view assignedBy(const Command& command);

bool setsProperties(const Command& command);

}  // namespace hipify::cmake
