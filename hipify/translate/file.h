#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "hipify/dialect/dialect.h"
#include "hipify/source/words.h"
#include "hipify/translate/findings.h"
#include "hipify/translate/options.h"

namespace hipify {

/// The file under translation, as the rules read it.
class File {
 public:
  File(const Source& input, const Options& settings, Headers& headers, Includers& includers);

  const Source& source;
  const Tokens& tokens;
  const Options& options;
  const Unit unit;
  const Dialect dialect;
  /// Where a name that CUDA also has is the program's own, as the parse has shown.
  std::unordered_set<Index> usersNames;

  [[nodiscard]] bool isCuda() const { return dialect.kind == Dialect::Kind::cuda; }
  /// Whether its warps become groups of 32 lanes. Otherwise a warp is the whole wavefront.
  [[nodiscard]] bool keeps32Lanes() const { return keeps32Lanes_; }
  /// Whether the name at `i`, which CUDA also has, is to be left as the program's own.
  [[nodiscard]] bool isUsersName(Index i) const;
  /// The arguments of the call whose name is at `i`, if it is a call and no declaration.
  [[nodiscard]] std::optional<std::vector<Range>> callAt(Index i) const;

  [[nodiscard]] Edit replacing(Range range, std::string text) const;
  [[nodiscard]] Edit before(Index i, std::string text) const;
  [[nodiscard]] Edit after(Index i, std::string text) const;
  /// Replaces all from the end of token `left` to the start of token `right`.
  [[nodiscard]] Edit between(Index left, Index right, std::string text) const;
  [[nodiscard]] Edits wrapping(Range range, std::string opening, std::string closing) const;

 private:
  bool keeps32Lanes_;
};

/// Whether the unit names a half or bfloat16 type, or their headers.
bool mayUseHalves(const Unit& unit);
bool mayUseBfloat16(const Unit& unit);

}  // namespace hipify
