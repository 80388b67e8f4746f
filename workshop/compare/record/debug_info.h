// The symbols, source lines and types in a program's file.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "workshop/compare/record/types.h"

namespace hiplab::compare {

/// A file that is missing, stripped or no ELF file simply knows nothing.
class DebugInfo {
 public:
  explicit DebugInfo(const std::string& path);
  DebugInfo(const DebugInfo&) = delete;
  DebugInfo& operator=(const DebugInfo&) = delete;
  ~DebugInfo();

  struct Call {
    std::string function;  ///< Without its scope and its parameters.
    std::string file;
    unsigned line;
  };

  [[nodiscard]] bool hasSection(std::string_view name) const;
  /// The symbols of functions, by address.
  [[nodiscard]] const std::map<Size, std::string_view>& functions();
  /// The inlined calls first, and their caller last.
  std::vector<Call> callsAt(Size address);
  /// These two add to `types`, and give nothing for what they do not find.
  std::vector<int> parametersOf(Size function, Types& types);
  std::map<std::string, int> elementsOf(const std::set<std::string>& variables, Types& types);

 private:
  struct File;
  std::unique_ptr<File> file_;
  std::map<Size, std::string_view> functions_;
};

}  // namespace hiplab::compare
