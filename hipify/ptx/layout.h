#pragma once

#include "hipify/ptx/asm_statement.h"
#include "hipify/ptx/translate.h"

// Puts the C++ of an `asm` statement into its file.
namespace hipify::ptx {

/// The operands of a statement. An expression is kept in its place if it may have an effect, or if
/// another rule may edit it.
std::vector<Argument> argumentsOf(const File& file, const AsmStatement& statement);

/// Replaces a statement by its translation. Outside a macro, the original stays for NVIDIA GPUs.
Edits replacingAsm(const File& file, const AsmStatement& statement,
                   const std::vector<Argument>& arguments, const Translated& translated);

/// Keeps the `#define` at `directive`, as it was, for NVIDIA GPUs.
Edits keepingDefinition(const File& file, Range directive);

}  // namespace hipify::ptx
