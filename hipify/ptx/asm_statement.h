#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hipify/translate/file.h"

namespace hipify::ptx {

/// An `asm` statement, as the tokens show it.
struct AsmStatement {
  struct Operand {
    std::string constraint;
    Range expression;
  };

  Range whole;       ///< Without its semicolon.
  std::string text;  ///< The template, as far as it is known, with its macros and escapes resolved.
  std::vector<Operand> operands;
  bool clobbersMemory = false;
  /// The first part of the template or of the operands that cannot be told. Empty if there is none.
  std::string_view unknown;
};

/// The statement whose keyword is at `keyword`, if there is one.
std::optional<AsmStatement> asmStatementAt(const File& file, Index keyword);

}  // namespace hipify::ptx
