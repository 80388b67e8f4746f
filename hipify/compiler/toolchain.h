#pragma once

#include <string>
#include <vector>

namespace hipify {

/// What the command line says about compilers. An empty path is looked for.
struct Toolchain {
  std::string rocmPath;
  std::string hipCompiler;
  std::string buildFolder;         ///< With a compile_commands.json, or that file.
  std::vector<std::string> flags;  ///< For every file.
};

/// The command that compiles HIP; empty if there is none.
std::vector<std::string> findHipCompiler(const Toolchain& toolchain);

}  // namespace hipify
