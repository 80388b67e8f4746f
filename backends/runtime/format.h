#pragma once

#include <string>

namespace hipcpu {

[[gnu::format(printf, 1, 2)]] std::string format(const char* pattern, ...);

}  // namespace hipcpu
