// From code addresses to the program's own source lines.
#pragma once

#include <string>
#include <vector>

namespace hipcpu {

/// A return address.
using Site = const void*;

struct SourceLine {
  std::string file;
  int line = 0;  ///< 0 if the site is not in the program's own sources.
};

/// "file:line", or the tool's name where the line is unknown.
std::string diagnosticPrefix(const SourceLine& place);

/// The innermost line of each site that is in neither a system header nor this back end.
std::vector<SourceLine> sourceLines(const std::vector<Site>& sites);

/// Machine code of a GPU, in which sites may lie too.
class DeviceCode {
 public:
  virtual ~DeviceCode() = default;
  /// The path of an ELF file with its debug information.
  [[nodiscard]] virtual std::string debugFile() const = 0;
  /// The function, and the instruction that ends at `site`.
  [[nodiscard]] virtual std::string describe(Site site) const = 0;
};
/// `image` is where the file's address zero lies. The code must live as long as the process.
void registerDeviceCode(const void* image, std::size_t bytes, const DeviceCode& code);
/// Empty for a site in the host's code.
std::string instructionAt(Site site);

/// The return addresses of the calling thread, innermost first.
std::vector<Site> callStack();

}  // namespace hipcpu
