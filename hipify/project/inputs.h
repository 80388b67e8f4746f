#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "hipify/project/files.h"

namespace hipify {

/// A `link` leads nowhere, or to a folder above it. Other links are followed. What is `added`
/// exists only in the output.
enum class FileKind { source, buildFile, other, folder, link, added };

/// By the file's name.
FileKind kindOf(const std::string& path);

struct Input {
  std::string path;  ///< As the user would write it.
  std::string realPath;
  std::string output;  ///< Its place below `-o-dir`.
  FileKind kind = FileKind::source;
  std::uint64_t bytes = 0;
  std::optional<Ownership> ownership;  ///< Of what was found in a folder, and of that folder.
  std::string failure;                 ///< Set if it could not even be listed.
  std::size_t depth = 0;  ///< 1 in a folder that was named, and so on; 0 if it was named itself.
};

struct Selection {
  std::vector<std::string> paths;
  /// Names, paths or glob patterns.
  std::vector<std::string> excludedFolders;
  std::vector<std::string> excludedFiles;
  /// Where a whole tree is to be written; then its folders are inputs too.
  std::string outputFolder;
  /// Without this, a symbolic link in a folder is passed over.
  bool followLinks = true;
};

/// The files named, and those below the folders named, in order.
std::vector<Input> findInputs(const Selection& selection);

}  // namespace hipify
