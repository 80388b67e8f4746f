#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "hipify/translate/options.h"
#include "hipify/translate/result.h"

namespace hipify {

bool isCMakePath(std::string_view path);
/// Whether its name alone shows it to be a build file that can be translated.
bool isBuildPath(std::string_view path);

/// All the files of a run, by their real paths.
struct Tree {
  /// With the names that they were found by, which tell their kinds.
  std::map<std::string, std::string> buildFiles;
  std::vector<std::string> sources;
  std::vector<std::string> otherFiles;
  /// Throws `Failure`.
  std::function<std::string(const std::string& realPath)> read;
  /// Whether the output can have files that the input lacks.
  bool mayAddFiles = false;
};

struct TranslatedBuildFile {
  std::string original;
  Translation translation;
};

struct TranslatedBuild {
  /// Each of `Tree::buildFiles` that can be read, and each other file that proves to be a build
  /// file with something to change or to warn of.
  std::map<std::string, TranslatedBuildFile> files;
  std::map<std::string, std::string> addedFiles;
};

/// Translates the build files together, since a flag's meaning depends on the command that reads
/// it.
TranslatedBuild translateBuild(const Tree& tree, const Options& options);

}  // namespace hipify
