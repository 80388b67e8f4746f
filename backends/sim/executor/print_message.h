#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace hipsim {

/// What a kernel's `printf` prints. The words hold the format and then the arguments: a word for
/// each number, and the characters themselves for each string.
std::string formatMessage(std::span<const std::uint64_t> words);

}  // namespace hipsim
