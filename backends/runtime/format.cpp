#include "backends/runtime/format.h"

#include <cstdarg>
#include <cstdio>

namespace hipcpu {

std::string format(const char* pattern, ...) {
  char buffer[2048];
  va_list arguments;
  va_start(arguments, pattern);
  std::vsnprintf(buffer, sizeof buffer, pattern, arguments);
  va_end(arguments);
  return buffer;
}

}  // namespace hipcpu
