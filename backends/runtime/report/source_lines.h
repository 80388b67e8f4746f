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

/// The return addresses of the calling thread, innermost first.
std::vector<Site> callStack();

}  // namespace hipcpu
