#pragma once

#include <string>
#include <string_view>
#include <vector>

// The files of `--mappings`. docs/translator.md describes their format.
namespace hipify {

struct UserMapping {
  std::string cuda;
  std::string hip;     ///< Empty if it has no counterpart.
  std::string advice;  ///< Then, what to do instead.
  std::string place;   ///< "path:line:column".

  [[nodiscard]] bool isHeader() const { return cuda.find_first_of("./") != std::string::npos; }
};

/// Appends the rows of one file to those of the earlier ones. Throws `Failure` at a bad row.
void parseUserMappings(const std::string& path, std::string_view text,
                       std::vector<UserMapping>& rows);

/// Reads the files, and adds their rows to the tables. Call it once, before any translation.
void loadUserMappings(const std::vector<std::string>& paths);

}  // namespace hipify
