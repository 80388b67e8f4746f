// A preprocessed source, and the GPU declarations in it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hipify/tokens/edits.h"
#include "hipify/tokens/tokens.h"

namespace hipcc_cpu {

using hipify::Index;
using hipify::kNoToken;
using hipify::Range;
namespace tok = hipify::tok;
using Edits = std::vector<hipify::Edit>;

struct Place {
  std::string_view file;  ///< As a line marker spells it, without the quotes.
  int line = 0;
};

/// A function or lambda that is marked `__global__` or `__device__`.
struct Function {
  Index name = kNoToken;        ///< None for a lambda or an operator.
  Index parameters = kNoToken;  ///< The parenthesis that opens them.
  Range head;                   ///< From its first marker up to its body or semicolon.
  Range body;                   ///< With the braces; empty for a declaration.
  bool kernel = false;
  bool alsoHost = false;
};

/// A declaration of `__shared__`, `__device__`, `__constant__` or `__managed__` variables.
struct Variables {
  Range declaration;  ///< Up to the semicolon.
  std::vector<Index> names;
};

class Unit {
 public:
  explicit Unit(std::string preprocessed);
  Unit(const Unit&) = delete;
  Unit& operator=(const Unit&) = delete;

  [[nodiscard]] const std::string& text() const { return text_; }
  /// The tokens of the code, without line markers and pragmas. Offsets are those of `text()`.
  [[nodiscard]] const hipify::Tokens& tokens() const { return tokens_; }
  /// The tokens that come from the program's own files.
  [[nodiscard]] const std::vector<Range>& programCode() const { return programCode_; }
  [[nodiscard]] const std::vector<std::string_view>& programFiles() const { return programFiles_; }
  [[nodiscard]] const std::vector<std::string_view>& systemFiles() const { return systemFiles_; }
  /// The tokens that come from files whose path contains `part`.
  [[nodiscard]] std::vector<Range> codeFrom(std::string_view part) const;

  [[nodiscard]] Place placeOf(Index token) const;
  /// A line marker that puts the text after it on the line of `token`.
  [[nodiscard]] std::string markerFor(Index token) const;
  /// The tokens on one line.
  [[nodiscard]] std::string spell(Range range) const;
  [[nodiscard]] bool has(Range range, std::string_view word) const;
  /// The outermost of `functions` whose body holds the token; null if there is none.
  [[nodiscard]] const Function* functionAround(Index token) const;
  [[nodiscard]] bool isConstexpr(const Function& function) const;
  [[noreturn]] void refuseAt(Index token, const std::string& reason) const;

  [[nodiscard]] hipify::Edit before(Index token, std::string text) const;
  [[nodiscard]] hipify::Edit after(Index token, std::string text) const;
  [[nodiscard]] hipify::Edit replace(Index token, std::string text) const;
  /// Puts code first in a function's body, where a debugger takes it for the first statement.
  [[nodiscard]] hipify::Edit atStartOf(const Function& function, std::string text) const;
  /// Blanks the tokens, so that the rest of the line keeps its columns.
  void erase(Range range, Edits& edits) const;

  std::vector<Function> functions;
  std::vector<Variables> variables;

 private:
  struct Marker {
    std::uint32_t offset;  // Of the line after it.
    Place place;
    bool system;
  };

  std::string withoutDirectives();
  void readMarker(std::string_view line, std::uint32_t next);
  [[nodiscard]] Range codeAfter(std::size_t marker) const;

  std::string text_;
  std::vector<Marker> markers_;
  std::vector<std::string_view> programFiles_, systemFiles_;
  std::string code_;
  hipify::Tokens tokens_;
  std::vector<Range> programCode_;
};

/// The bracket that closes the one at `i`, or `i` if none opens there.
inline Index endOfBracket(const hipify::Tokens& tokens, Index i) {
  return tokens.is(i, tok::l_paren, tok::l_square, tok::l_brace) ? tokens.partner(i) : i;
}

bool isGpuMarker(std::string_view word);
/// Fills `unit.functions` and `unit.variables`.
void findDeclarations(Unit& unit);
/// The names that the declaration starting at `begin` declares.
Variables variablesAt(const hipify::Tokens& tokens, Index begin);

}  // namespace hipcc_cpu
