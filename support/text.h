#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace hiplab {

using Strings = std::vector<std::string>;

/// A number with at most `decimals` decimals and no trailing zeros.
std::string formatNumber(double value, int decimals = 2);

/// Joins strings, characters and numbers.
template <typename... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  const auto append = [&]<typename Part>(const Part& part) {
    if constexpr (std::is_floating_point_v<Part>) {
      text += formatNumber(part);
    } else if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

/// Bad input or a missing tool. `main` prints the message, which names the cause and the fix.
class Error : public std::runtime_error {
 public:
  template <typename... Parts>
  explicit Error(const Parts&... parts) : std::runtime_error(concat(parts...)) {}
};

std::string_view trim(std::string_view text);
std::string lowerCase(std::string_view text);
Strings split(std::string_view text, char separator);
/// The lines without their LF or CR LF.
Strings lines(std::string_view text);
std::string join(const Strings& parts, std::string_view separator);
std::string replaceAll(std::string text, std::string_view from, std::string_view to);
bool contains(std::string_view text, std::string_view part);
bool contains(const Strings& list, std::string_view item);
void append(Strings& list, const Strings& more);
std::string indent(std::string_view text, std::size_t spaces);
/// The first `maxLines` lines, each of bounded length, and a count of the rest.
std::string excerpt(std::string_view text, std::size_t maxLines);
/// "1 file", "2 files".
std::string counted(std::size_t count, std::string_view noun);
/// The whole of `text` as a finite number.
std::optional<double> parseNumber(std::string_view text);
/// "; did you mean X?" where a candidate is close to `word`, else nothing.
std::string suggestion(std::string_view word, const Strings& candidates);

/// Valid UTF-8 without terminal escapes or control characters other than LF and tab. Each byte that
/// is not UTF-8 becomes a question mark.
std::string printable(std::string_view bytes);
/// Text for an element or a quoted attribute of HTML or XML.
std::string escapeMarkup(std::string_view text);
/// One word for a POSIX shell, quoted only where it must be.
std::string shellQuote(std::string_view word);
std::string shellCommand(const Strings& words);

}  // namespace hiplab
