#pragma once

#include <filesystem>

#include "support/files.h"

namespace hiplab {

/// Makes `folder`, which must not exist, with what `fill` puts in the path that it is given. The
/// folder appears whole, or not at all.
template <typename Fill>
void makeNewFolder(const std::string& folder, const Fill& fill) {
  const std::string path = absolutePath(folder);
  if (isFile(path) || isFolder(path)) throw Error(folder, " exists; choose a new name");
  const TemporaryFolder draft(parentPath(path));
  makeFolders(draft / "new");
  fill(draft / "new");
  std::error_code error;
  std::filesystem::rename(draft / "new", path, error);
  if (error) throw Error(folder, ": cannot make this folder: ", error.message());
}

}  // namespace hiplab
