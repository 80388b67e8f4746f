#include "checkers/text.h"

#include <cstdarg>
#include <cstdio>

namespace checkers {

std::string format(const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  std::string text(std::vsnprintf(nullptr, 0, pattern, arguments), '\0');
  va_end(arguments);
  va_start(arguments, pattern);
  std::vsnprintf(text.data(), text.size() + 1, pattern, arguments);
  va_end(arguments);
  return text;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces = hiplab::split(text, separator);
  std::erase(pieces, "");
  return pieces;
}

}  // namespace checkers
