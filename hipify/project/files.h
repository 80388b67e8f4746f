#pragma once

#include <optional>
#include <string>
#include <string_view>

// Each of these throws `Failure`, and leaves the old file whole if it does or is killed.
namespace hipify {

struct Ownership {
  unsigned mode;
  unsigned user;
  unsigned group;
};

/// Writes through a temporary file, creating folders as needed. `ownership` is for a new file; one
/// that is there keeps its own.
void writeAtomically(const std::string& path, std::string_view text,
                     std::optional<Ownership> ownership = std::nullopt);

/// Keeps a file that holds `text` under its name and `suffix`. If another file has that name, ".1"
/// or a higher number follows. Returns the name.
std::string keepCopy(const std::string& path, std::string_view text, std::string_view suffix);

/// Rewrites a file that held `original`. With `backup` that stays as PATH.prehip.
void replaceInPlace(const std::string& path, std::string_view original, std::string_view text,
                    bool backup);

/// Absolute, and without symbolic links as far as it exists.
std::string realPath(const std::string& path);

}  // namespace hipify
