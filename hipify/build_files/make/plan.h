#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "hipify/build_files/build_file.h"
#include "hipify/build_files/make/commands.h"
#include "hipify/build_files/sources.h"

namespace hipify::make {

struct ParsedFile {
  BuildFile& file;
  Makefile syntax;
};

/// One run of make: the file that it starts from, and then those that this includes.
struct Run {
  std::vector<const ParsedFile*> files;
  Variables variables;
};

/// What the commands that read a word are.
struct Uses {
  bool nvcc = false;
  bool hostCompiler = false;
  bool hipcc = false;
  bool otherProgram = false;
  bool isPassedOn = false;   ///< It follows -Xcompiler.
  bool isTested = false;     ///< As the name of a file that must exist.
  bool isInToolkit = false;  ///< It expands to a path in CUDA's folder.
};

/// What the runs of make need of the words of their files, which several runs may share.
struct Plan {
  /// By where the word starts.
  std::map<const char*, Uses> uses;
  /// Flags to put after a word, by where it ends.
  std::map<const char*, std::vector<std::string>> additions;
  /// What is to stand for a word whose files must come in another order, by where it starts.
  std::map<const char*, std::string> reordered;
  /// Files in which make's own rules compile sources that use the runtime.
  std::set<const BuildFile*> implicitCompiles;
};

inline constexpr std::string_view kHostFlags = "-D__HIP_PLATFORM_AMD__ -I$(ROCM_PATH)/include";
inline constexpr std::string_view kTargetFlag = "--offload-arch=$(HIP_ARCH)";

/// Follows each command's variables. It gives the warnings that concern a whole command.
Plan planOf(const std::vector<Run>& runs, Sources& sources);

/// Calls `visit` with each list of words in the file, and with each function's arguments. It is
/// also given the function's call, or null.
void forEachList(const Makefile& file,
                 const std::function<void(const Words&, const Expansion*)>& visit);

}  // namespace hipify::make
