#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/files.h"

namespace hiplab {

/// A file somewhere in a tree of folders and archives, or the reason why it could not be read.
struct Entry {
  /// An archive counts as a folder.
  Strings path;
  std::string contents;
  std::string problem;
};

/// Whether the contents of a file with this name are needed.
using Wanted = std::function<bool(const std::string& name)>;

/// The files in a folder or archive, and in the archives within. Nothing is unpacked to disk and
/// no link is followed. Hidden files, macOS's litter and the absolute paths in `skip` are left out.
std::vector<Entry> readTree(const std::string& path, const Wanted& wanted,
                            const Strings& skip = {});

/// "alice" for "alice.tar.gz"; any other name as it is.
std::string withoutArchiveSuffix(const std::string& name);

/// The bytes of a zip file.
std::string makeZip(const Files& files);

}  // namespace hiplab
