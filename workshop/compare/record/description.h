// What a record says about its program: how it ended, its source lines and its types.
#pragma once

#include <map>

#include "workshop/compare/record/types.h"

namespace hiplab::compare {

struct KernelDescription {
  std::string name;             ///< With its namespaces, but without template arguments.
  std::vector<int> parameters;  ///< Their types. Empty if they are not known.
};

struct Description {
  int status = 0;                  ///< The exit status, or 128 plus the signal.
  std::vector<std::string> lines;  ///< "file:line" for each call stack, or nothing.
  std::vector<KernelDescription> kernels;
  std::map<std::string, int> variables;  ///< The types of their elements.
  std::map<std::string, int, std::less<>> operands;
  Types types;
};

std::string formatDescription(const Description& description);
/// Throws an `Error` unless each type is sound, and each reference to one leads to a type.
Description parseDescription(std::string_view text, const std::string& path);

}  // namespace hiplab::compare
