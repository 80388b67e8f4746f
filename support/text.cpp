#include "support/text.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/MD5.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>

namespace hiplab {
namespace {

constexpr std::size_t kLongestShownLine = 300;

void appendWindows1252(std::string& text, unsigned char byte) {
  static constexpr std::u16string_view kFrom0x80 = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
  std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> encoded{};
  char* end = encoded.data();
  llvm::ConvertCodePointToUTF8(byte < 0xa0 ? kFrom0x80[byte - 0x80] : byte, end);
  text.append(encoded.data(), end);
}

std::string repairUtf8(std::string_view bytes) {
  std::string text;
  const auto* next = reinterpret_cast<const llvm::UTF8*>(bytes.data());
  const auto* end = next + bytes.size();
  while (next < end) {
    if (llvm::isLegalUTF8Sequence(next, end)) {
      const unsigned length = llvm::getNumBytesForUTF8(*next);
      text.append(next, next + length);
      next += length;
    } else {
      appendWindows1252(text, *next++);
    }
  }
  return text;
}

}  // namespace

std::string formatNumber(double value, int decimals) {
  std::array<char, 400> buffer{};
  std::snprintf(buffer.data(), buffer.size(), "%.*f", decimals, value);
  const llvm::StringRef text = buffer.data();
  return (text.contains('.') ? text.rtrim('0').rtrim('.') : text).str();
}

std::string_view trim(std::string_view text) { return llvm::StringRef(text).trim(); }

std::string lowerCase(std::string_view text) { return llvm::StringRef(text).lower(); }

Strings split(std::string_view text, char separator) {
  Strings parts;
  while (!text.empty()) {
    const auto [first, rest] = llvm::StringRef(text).split(separator);
    parts.push_back(first.str());
    text = rest;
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
  llvm::StringRef rest = llvm::StringRef(text).rtrim();
  while (!rest.empty() && shown.size() < maxLines) {
    const auto [line, others] = rest.split('\n');
    shown.push_back(printable(line.take_front(kLongestShownLine)));
    if (line.size() > kLongestShownLine) shown.back() += " ...";
    rest = others;
  }
  if (!rest.empty()) shown.push_back(concat("(", counted(rest.count('\n') + 1, "more line"), ")"));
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
  unsigned bestDistance = 3;
  for (const std::string& candidate : candidates) {
    const unsigned distance = llvm::StringRef(word).edit_distance_insensitive(candidate);
    if (distance < bestDistance && distance < word.size()) {
      best = candidate;
      bestDistance = distance;
    }
  }
  return best.empty() ? "" : concat("; did you mean '", best, "'?");
}

std::string digest(std::string_view bytes) {
  llvm::MD5 hash;
  hash.update(llvm::StringRef(bytes));
  return hash.final().digest().str().str();
}

std::string toUtf8(std::string_view bytes) {
  const llvm::ArrayRef<char> array(bytes.data(), bytes.size());
  std::string text;
  if (llvm::hasUTF16ByteOrderMark(array) && llvm::convertUTF16ToUTF8String(array, text)) {
    return text;
  }
  return repairUtf8(bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0));
}

std::string toPlainText(std::string_view bytes) {
  return replaceAll(replaceAll(toUtf8(bytes), "\r\n", "\n"), "\r", "\n");
}

std::string printable(std::string_view bytes) {
  const std::string text = repairUtf8(bytes);
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = std::string_view(text).substr(i);
    const auto byte = static_cast<unsigned char>(text[i]);
    if (rest.starts_with("\x1b[")) {
      i = std::min(text.find_first_not_of("0123456789;?", i + 2), text.size());
    } else if (byte == 0xc2 && static_cast<unsigned char>(rest[1]) < 0xa0) {
      i += 1;  // Terminals obey U+0080 to U+009F too.
    } else if (rest.starts_with("\xef\xbf\xbe") || rest.starts_with("\xef\xbf\xbf")) {
      i += 2;  // XML forbids U+FFFE and U+FFFF.
    } else if ((byte >= ' ' && byte != 0x7f) || byte == '\n' || byte == '\t') {
      result += text[i];
    }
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
