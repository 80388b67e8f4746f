#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "hipify/tokens/tokens.h"

namespace hipify {

using Value = std::optional<std::int64_t>;

/// Tells what the name at a token stands for; for `defined(NAME)`, whether it is defined.
using NameValue = std::function<Value(Index name, bool askingIfDefined)>;

Value applyOperator(tok::TokenKind operation, Value left, Value right);

/// The value of an expression as the preprocessor reads it, or nothing if it cannot be told.
/// `a && b` is known to be false if either is, and `a || b` likewise.
Value evaluate(const Tokens& tokens, Range expression, const NameValue& nameValue);

/// Whether the condition of an `#if`, `#ifdef`, `#elif` or `#else` holds: 1, 0, or nothing.
Value conditionOf(const Tokens& tokens, Range directive, const NameValue& nameValue);

}  // namespace hipify
