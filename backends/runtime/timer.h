#pragma once

#include <cstdint>

namespace hipcpu {

/// Nanoseconds since the program began.
std::uint64_t now();

}  // namespace hipcpu
