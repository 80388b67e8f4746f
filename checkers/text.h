#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/text.h"

namespace checkers {

// Formats as printf does.
[[gnu::format(printf, 1, 2)]] std::string format(const char* pattern, ...);

// The non-empty pieces between separators.
std::vector<std::string> split(std::string_view text, char separator);

using hiplab::printable;

}  // namespace checkers
