#include "backends/sim/executor/print_message.h"

#include <algorithm>
#include <bit>
#include <string_view>

#include "backends/runtime/format.h"

namespace hipsim {
namespace {

using Words = std::span<const std::uint64_t>;

std::uint64_t takeNumber(Words& words) {
  if (words.empty()) return 0;
  const std::uint64_t number = words.front();
  words = words.subspan(1);
  return number;
}

std::string takeText(Words& words) {
  std::string_view text(reinterpret_cast<const char*>(words.data()), words.size_bytes());
  text = text.substr(0, text.find('\0'));
  words = words.subspan(std::min(text.size() / 8 + 1, words.size()));
  return std::string(text);
}

/// `written` goes from a percent sign to its conversion's letter.
std::string convert(std::string_view written, Words& words) {
  const char letter = written.back();
  const bool isInteger = std::string_view("diouxX").find(letter) != std::string_view::npos;
  // Only what is harmless goes on to the host's own printf.
  const std::string_view kept = isInteger ? "-+ #.0123456789hljzt" : "-+ #.0123456789";
  std::string pattern = "%";
  for (const char c : written) {
    if (kept.find(c) != std::string_view::npos) pattern += c;
    if (c != '*') continue;
    const auto number = static_cast<int>(takeNumber(words));
    if (number < 0 && pattern.ends_with('.')) {
      pattern.pop_back();
    } else {
      pattern += std::to_string(number);
    }
  }
  pattern += letter;
  if (letter == 's') return hipcpu::format(pattern.c_str(), takeText(words).c_str());
  const std::uint64_t number = takeNumber(words);
  if (letter == 'n') return {};
  if (isInteger || letter == 'c' || letter == 'p') return hipcpu::format(pattern.c_str(), number);
  return hipcpu::format(pattern.c_str(), std::bit_cast<double>(number));
}

}  // namespace

std::string formatMessage(Words words) {
  const std::string format = takeText(words);
  std::string text;
  for (std::size_t at = 0; at < format.size();) {
    const std::size_t percent = format.find('%', at);
    text.append(format, at, percent - at);
    if (percent == std::string::npos) break;
    const std::size_t letter = format.find_first_of("%diouxXfFeEgGaAcspn", percent + 1);
    // As in ROCm, the text ends where the arguments run out.
    if (letter == std::string::npos || (words.empty() && format[letter] != '%')) break;
    at = letter + 1;
    text += format[letter] == '%'
                ? "%"
                : convert(std::string_view(format).substr(percent, at - percent), words);
  }
  return text;
}

}  // namespace hipsim
