#include "support/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <locale>
#include <numeric>

namespace hiplab {
namespace {

constexpr std::size_t kLongestShownLine = 300;

constexpr std::string_view kSpace = " \t\n\v\f\r";

std::string_view trimEnd(std::string_view text, std::string_view characters) {
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

std::size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

struct Character {
  char32_t code = 0;
  std::size_t bytes = 0;  ///< 0 if the text does not begin with UTF-8.
};

Character firstCharacter(std::string_view text) {
  static const auto& decoder =
      std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  const auto* begin = reinterpret_cast<const char8_t*>(text.data());
  const char8_t* next = begin;
  char32_t code = 0;
  char32_t* written = nullptr;
  std::mbstate_t state{};
  decoder.in(state, begin, begin + text.size(), next, &code, &code + 1, written);
  const bool isSurrogate = code >= 0xd800 && code <= 0xdfff;
  return {code, isSurrogate ? 0 : static_cast<std::size_t>(next - begin)};
}

// Terminals obey U+0080 to U+009F too, and XML forbids U+FFFE and U+FFFF.
bool isPrintable(char32_t code) {
  const bool isControl = code < ' ' || (code >= 0x7f && code < 0xa0);
  return code == '\n' || code == '\t' || (!isControl && code != 0xfffe && code != 0xffff);
}

}  // namespace

std::string formatNumber(double value, int decimals) {
  std::array<char, 400> buffer{};
  std::snprintf(buffer.data(), buffer.size(), "%.*f", decimals, value);
  const std::string_view text = buffer.data();
  return std::string(contains(text, ".") ? trimEnd(trimEnd(text, "0"), ".") : text);
}

std::string_view trim(std::string_view text) {
  return trimEnd(text.substr(std::min(text.find_first_not_of(kSpace), text.size())), kSpace);
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = std::tolower(c, std::locale::classic());
  return lower;
}

Strings split(std::string_view text, char separator) {
  Strings parts;
  while (!text.empty()) {
    parts.emplace_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(parts.back().size() + 1, text.size()));
  }
  return parts;
}

Strings lines(std::string_view text) {
  Strings result = split(text, '\n');
  for (std::string& line : result) {
    if (line.ends_with('\r')) line.pop_back();
  }
  return result;
}

std::string join(const Strings& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::string replaceAll(std::string text, std::string_view from, std::string_view to) {
  if (from.empty() || !contains(text, from)) return text;
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = 0; (at = text.find(from, done)) != std::string::npos;) {
    result.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  return result.append(text, done);
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool contains(const Strings& list, std::string_view item) {
  return std::ranges::find(list, item) != list.end();
}

void append(Strings& list, const Strings& more) {
  list.insert(list.end(), more.begin(), more.end());
}

std::string indent(std::string_view text, std::size_t spaces) {
  std::string result;
  for (const std::string& line : lines(text)) {
    result.append(line.empty() ? 0 : spaces, ' ').append(line).append("\n");
  }
  return result;
}

std::string excerpt(std::string_view text, std::size_t maxLines) {
  Strings shown;
  std::string_view rest = trimEnd(text, kSpace);
  while (!rest.empty() && shown.size() < maxLines) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    shown.push_back(printable(line.substr(0, kLongestShownLine)));
    if (line.size() > kLongestShownLine) shown.back() += " ...";
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  if (!rest.empty())
    shown.push_back(concat("(", counted(std::ranges::count(rest, '\n') + 1, "more line"), ")"));
  return join(shown, "\n");
}

std::string counted(std::size_t count, std::string_view noun) {
  return concat(count, ' ', noun, count == 1 ? "" : "s");
}

std::optional<double> parseNumber(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string suggestion(std::string_view word, const Strings& candidates) {
  std::string best;
  std::size_t bestDistance = 3;
  for (const std::string& candidate : candidates) {
    const std::size_t distance = editDistance(lowerCase(word), lowerCase(candidate));
    if (distance < bestDistance && distance < word.size()) {
      best = candidate;
      bestDistance = distance;
    }
  }
  return best.empty() ? "" : concat("; did you mean '", best, "'?");
}

std::string printable(std::string_view bytes) {
  std::string result;
  while (!bytes.empty()) {
    auto [code, length] = firstCharacter(bytes);
    if (bytes.starts_with("\x1b[")) {
      length = std::min(bytes.find_first_not_of("0123456789;?", 2), bytes.size() - 1) + 1;
    } else if (length == 0) {
      result += '?';
      length = 1;
    } else if (isPrintable(code)) {
      result += bytes.substr(0, length);
    }
    bytes.remove_prefix(length);
  }
  return result;
}

std::string escapeMarkup(std::string_view text) {
  std::string result = replaceAll(printable(text), "&", "&amp;");
  result = replaceAll(replaceAll(result, "<", "&lt;"), ">", "&gt;");
  return replaceAll(replaceAll(result, "\"", "&quot;"), "'", "&#39;");
}

std::string shellQuote(std::string_view word) {
  const bool plain = !word.empty() && std::ranges::all_of(word, [](unsigned char c) {
    return (c < 0x80 && std::isalnum(c) != 0) || contains("_-+=/.,:@%", std::string(1, c));
  });
  return plain ? std::string(word)
               : concat('\'', replaceAll(std::string(word), "'", "'\\''"), '\'');
}

std::string shellCommand(const Strings& words) {
  Strings quoted;
  for (const std::string& word : words) quoted.push_back(shellQuote(word));
  return join(quoted, " ");
}

}  // namespace hiplab
