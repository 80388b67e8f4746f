#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hipify/build_files/build_file.h"

// What becomes of a compiler's flags, libraries and paths, in any build system.
namespace hipify {

/// The program that a flag reaches. Where that is not known, only a flag that no other program has
/// is taken for nvcc's.
enum class Reader { nvcc, hostCompiler, unknown };

struct FlagChange {
  std::string flags;           ///< Separated by spaces. Empty if the flag just goes.
  bool takesNextWord = false;  ///< As its value.
  bool namesTargets = false;   ///< Each build system has its own way to name the GPUs.
  bool passesValueOn = false;  ///< To the host's compiler.
  std::string warning;
  std::string help;
};

/// Nothing if the word may stay. `next` is the word after it, if there is one.
std::optional<FlagChange> translateFlag(std::string_view word, std::string_view next, Reader reader,
                                        const Options& options);

/// `"-Wall,-O2"` passes on two flags, and `-Wl,x` one.
std::string flagsPassedOn(std::string_view value);

/// What replaces a library of CUDA's, such as `cublas`: an empty name if nothing needs to.
std::optional<std::string> translateLibrary(std::string_view name, const Options& options);

/// The part of `word` that is CUDA's usual folder, as in `-I/usr/local/cuda-12/include`.
std::string_view toolkitFolderIn(std::string_view word);

/// Replaces that folder with `rocm`. `isInToolkit` says that a variable in the word holds it.
void translatePath(BuildFile& file, std::string_view word, std::string_view rocm,
                   bool isInToolkit = false);

inline bool isNvcc(std::string_view path) { return isOneOf(baseName(path), {"nvcc", "nvcc.exe"}); }

/// Warns if `program` is one of the toolkit's other programs.
void warnOfTool(BuildFile& file, std::string_view word, std::string_view program);

/// Without the quotes around it, which may be escaped.
std::string_view unquoted(std::string_view word);

}  // namespace hipify
