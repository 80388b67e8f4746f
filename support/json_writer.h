// Writes JSON. It needs no library, as the CPU back end's runtime is linked into users' programs
// and the checkers are built on bare GPU nodes.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdio>
#include <initializer_list>
#include <string>
#include <string_view>

namespace hiplab::json {

/// The length of the well-formed UTF-8 sequence of several bytes that starts `text`, or 0.
inline std::size_t multibyteLength(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0xc2 || lead > 0xf4) return 0;
  const std::size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (text.size() < length) return 0;
  char32_t code = lead & (0x7fU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if ((text[i] & 0xc0) != 0x80) return 0;
    code = (code << 6) | (text[i] & 0x3f);
  }
  const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return overlong || surrogate || code > 0x10ffff ? 0 : length;
}

/// A JSON string. A byte that is not part of valid UTF-8 is taken as Latin-1.
inline std::string quote(std::string_view text) {
  std::string quoted = "\"";
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text[0]);
    const std::size_t length = multibyteLength(text);
    if (length > 0) {
      quoted += text.substr(0, length);
    } else if (byte == '"' || byte == '\\') {
      quoted += {'\\', text[0]};
    } else if (byte == '\n') {
      quoted += "\\n";
    } else if (byte == '\t') {
      quoted += "\\t";
    } else if (byte < ' ' || byte > '~') {
      char escape[8];
      std::snprintf(escape, sizeof escape, "\\u%04x", byte);
      quoted += escape;
    } else {
      quoted += text[0];
    }
    text.remove_prefix(length > 0 ? length : 1);
  }
  return quoted + '"';
}

/// Any JSON value, held as its text. By default it is null.
class Value {
 public:
  Value() = default;
  Value(bool value) : text_(value ? "true" : "false") {}
  Value(std::integral auto value) : text_(std::to_string(value)) {}
  Value(const char* value) : text_(quote(value)) {}
  Value(const std::string& value) : text_(quote(value)) {}
  /// JSON has no infinity and no NaN, so these become null.
  Value(double value) {
    if (!std::isfinite(value)) return;
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.17g", value);
    text_ = digits;
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 protected:
  /// Puts `item` before the closing bracket of an object or an array.
  void append(const char* separator, const std::string& item) {
    if (text_.size() > 2) text_.insert(text_.size() - 1, separator);
    text_.insert(text_.size() - 1, item);
  }

  std::string text_ = "null";
};

struct Member {
  const char* key;
  Value value;
};

class Object : public Value {
 public:
  Object(std::initializer_list<Member> members) {
    text_ = "{}";
    for (const Member& member : members) add(member.key, member.value);
  }

  void add(const char* key, const Value& value) { append(", ", quote(key) + ": " + value.text()); }
};

class Array : public Value {
 public:
  explicit Array(const char* separator = ", ") : separator_(separator) { text_ = "[]"; }

  void add(const Value& item) { append(separator_, item.text()); }

 private:
  const char* separator_;
};

/// The array of `toValue(item)` for each of `items`.
template <typename Items, typename ToValue>
Array arrayOf(const Items& items, ToValue toValue) {
  Array array;
  for (const auto& item : items) array.add(toValue(item));
  return array;
}

}  // namespace hiplab::json
