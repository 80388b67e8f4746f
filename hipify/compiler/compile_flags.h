#pragma once

#include <map>
#include <string>
#include <vector>

#include "hipify/compiler/toolchain.h"

namespace hipify {

/// The flags that decide what a file's text means: include folders, macros and the standard.
/// All else in an nvcc command line is left out, since Clang would refuse it.
class CompileFlags {
 public:
  /// Throws `Failure` if the compilation database cannot be read.
  explicit CompileFlags(const Toolchain& toolchain);

  /// A file that the database lacks, such as a header, gets the flags of its nearest entry.
  [[nodiscard]] std::vector<std::string> of(const std::string& realPath) const;
  /// The same without the include folders, and as Clang's front end takes them.
  [[nodiscard]] std::vector<std::string> forParse(const std::string& realPath) const;
  /// Of all files together.
  [[nodiscard]] std::vector<std::string> includeFolders() const;

 private:
  std::vector<std::string> common_;
  std::map<std::string, std::vector<std::string>> files_;
};

}  // namespace hipify
