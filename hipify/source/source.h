#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "hipify/source/lines.h"
#include "hipify/source/outline.h"
#include "hipify/tokens/tokens.h"

namespace hipify {

struct Include {
  Range directive;
  std::string_view path;
  bool quoted = false;
  bool conditional = false;  ///< Inside an `#if` other than the file's include guard.

  [[nodiscard]] Index pathToken() const { return directive.begin + 2; }
};

/// One file and its structure. Each part is worked out on first use, so one thread uses it at a
/// time.
class Source {
 public:
  Source(std::string path, std::string text);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const Tokens& tokens() const { return tokens_; }
  [[nodiscard]] const std::vector<Include>& includes() const { return includes_; }
  [[nodiscard]] const std::vector<Conditional>& conditionals() const { return conditionals_; }
  /// The first token behind the include guard or `#pragma once`.
  [[nodiscard]] Index firstToken() const { return firstToken_; }
  [[nodiscard]] bool isConditional(Index i) const;
  /// The innermost branch whose body holds token `i`. The include guard does not count.
  [[nodiscard]] std::optional<Branch> branchAt(Index i) const;

  [[nodiscard]] const Lines& lines() const;
  [[nodiscard]] const std::vector<Function>& functions() const;
  /// The macro, or else the function, whose definition holds token `i`.
  [[nodiscard]] std::optional<Function> functionAt(Index i) const;
  /// The definitions of the macro `name`, in order.
  [[nodiscard]] std::span<const Macro> macrosNamed(std::string_view name) const;
  /// The tokens that spell `name`. This searches the text, so it suits a few fixed names.
  [[nodiscard]] const std::vector<Index>& placesOf(std::string_view name) const;
  [[nodiscard]] bool mentions(std::string_view name) const { return !placesOf(name).empty(); }
  /// Whether it declares or defines `name`, in any scope.
  [[nodiscard]] bool declares(std::string_view name) const;
  /// The names of the mapping tables that it declares or defines itself.
  [[nodiscard]] const std::set<std::string_view>& declaredCudaNames() const;

 private:
  void skipGuard();

  std::string path_;
  std::string text_;
  Tokens tokens_;
  std::vector<Conditional> conditionals_;
  std::vector<Range> outermostConditionals_;
  std::vector<Include> includes_;
  Index firstToken_ = 0;
  // From each of these tokens on, this is the innermost branch.
  mutable std::map<Index, std::optional<Branch>> branchesFrom_;
  mutable std::optional<Lines> lines_;
  mutable std::optional<std::vector<Function>> functions_;
  mutable std::optional<std::unordered_map<std::string_view, std::vector<Macro>>> macros_;
  mutable std::map<std::string, std::vector<Index>, std::less<>> places_;
  mutable std::map<std::string, bool, std::less<>> declares_;
  mutable std::optional<std::set<std::string_view>> declaredCudaNames_;
};

/// The text of a source file. Throws `Failure` if it is unreadable, too large, binary or UTF-16.
std::string readSourceText(const std::string& path);

/// By its name: .cu, .cuh and their like, which nvcc compiles with its runtime header included.
bool isCudaPath(std::string_view path);
/// By its name: a file that a compiler is given, and not a header.
bool isCompiledPath(std::string_view path);
/// By its name: any C, C++, CUDA or HIP source or header.
bool isSourcePath(std::string_view path);

}  // namespace hipify
