#pragma once

#include <map>
#include <string>
#include <vector>

#include "hipify/build_files/make/syntax.h"

namespace hipify::make {

/// One word that an expansion may give. What cannot be known stays in it as `$(...)`.
struct Value {
  std::string text;
  bool isCertain = true;  ///< No condition decides whether it is there.
  bool isFirst = false;   ///< It may be the expansion's first word.
};

using Values = std::vector<Value>;

/// The variables of one run of make. No condition is evaluated, so a variable holds all that any
/// branch gives it.
class Variables {
 public:
  void add(const Assignment& assignment);
  /// Adds those that it lacks, as a make that another one has started gets them.
  void inherit(const Variables& parent);
  [[nodiscard]] bool has(std::string_view name) const { return assignments_.contains(name); }

  /// `rule` gives `$<` and its kin their values. Each word that is read on the way, in any file, is
  /// added to `reached`.
  Values expand(const Word& word, const Rule* rule = nullptr,
                std::vector<const Word*>* reached = nullptr) const;

 private:
  class Expander;

  std::map<std::string_view, std::vector<const Assignment*>> assignments_;
};

}  // namespace hipify::make
