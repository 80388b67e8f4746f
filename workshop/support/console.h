#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "support/text.h"

namespace hiplab {

enum class Style { kBold = 1, kDim = 2, kRed = 31, kGreen = 32, kYellow = 33, kCyan = 36 };

bool outputIsTerminal();
/// Coloured if standard output is a terminal and NO_COLOR is unset; CLICOLOR_FORCE forces it.
std::string styled(Style style, std::string_view text);
/// Filled with spaces to `width` characters.
std::string padded(std::string_view text, std::size_t width);
/// "[####----] 4/8"
std::string bar(std::size_t done, std::size_t total);

/// Writes to standard output at once.
void print(std::string_view text);
template <typename... Parts>
void printLine(const Parts&... parts) {
  print(concat(parts..., '\n'));
}
/// Writes "hiplab: KIND: MESSAGE" to standard error.
void report(std::string_view kind, std::string_view message);

/// On standard error: one line that is redrawn on a terminal, and a line per tenth in a log.
class ProgressBar {
 public:
  explicit ProgressBar(std::size_t total);
  /// Not for several threads at once.
  void advance();

 private:
  void draw() const;

  std::size_t total_;
  std::size_t done_ = 0;
  double began_;
};

}  // namespace hiplab
