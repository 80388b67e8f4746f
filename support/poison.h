#pragma once

#include <cstdint>

namespace hiplab {

/// The device runtime fills memory that nothing has written with this word, and the checkers
/// recognise it. It is a NaN as a float and as a double.
inline constexpr std::uint32_t kPoison = 0xfff5a5e7;

}  // namespace hiplab
