#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "hipify/source/evaluate.h"
#include "hipify/source/headers.h"

namespace hipify {

/// What the command line says about the program's surroundings.
struct Environment {
  std::vector<std::string> includeFolders;
  std::unordered_map<std::string, std::int64_t> definedValues;
  std::vector<std::string> flags;  ///< Its -D, -U and -std, for the parse.
};

/// A source with the program's own headers that it includes.
class Unit {
 public:
  Unit(const Source& main, const Environment& environment, Headers& headers);

  [[nodiscard]] const Source& main() const { return main_; }
  [[nodiscard]] Headers& headers() const { return headers_; }
  /// The main source first. To ask each of them something, `any` is faster.
  [[nodiscard]] const std::vector<const Source*>& sources() const;
  [[nodiscard]] bool isLocal(const Include& include) const;

  [[nodiscard]] bool any(const Question& question) const;
  [[nodiscard]] bool anyHeader(const Question& question) const;
  [[nodiscard]] bool declares(std::string_view name) const;
  [[nodiscard]] bool definesMacro(std::string_view name) const;
  [[nodiscard]] bool mentions(std::initializer_list<std::string_view> names) const;

  /// The value of an expression of literals and macros, as the preprocessor would know it. A macro
  /// counts only if all its definitions agree.
  [[nodiscard]] Value valueOf(Range expression) const;

 private:
  [[nodiscard]] Value valueOf(const Source& source, Range expression, int& budget) const;

  const Source& main_;
  const Environment& environment_;
  Headers& headers_;
  std::vector<const Source*> included_;
  mutable std::vector<const Source*> sources_;
  mutable std::optional<bool> headersDeclareCudaNames_;
};

}  // namespace hipify
