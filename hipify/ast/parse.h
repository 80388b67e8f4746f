#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <string>

#include "hipify/translate/file.h"

namespace hipify {

class Ast;

/// Parses `text`, which is the file's own with the same offsets, as CUDA, and gives the result to
/// `use`. Clang sees the light declarations and the program's own headers, and nothing else of this
/// machine. It passes over missing headers and errors. False if it crashes or does not come to an
/// end, in which case `use` may have run in part.
bool parse(const File& file, const std::string& text, const std::string& declarations,
           llvm::function_ref<void(const Ast&)> use);

}  // namespace hipify
