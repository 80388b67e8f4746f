#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

namespace hipify {

inline bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// Like `text.find(part, from)`, and faster on a whole file.
std::size_t findText(std::string_view text, std::string_view part, std::size_t from = 0);

inline bool contains(std::string_view text, std::string_view part) {
  return findText(text, part) != std::string_view::npos;
}

template <typename... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  ((text += parts), ...);
  return text;
}

/// Whether `word` is in `list`, where a space stands before and after each word.
inline bool isListed(std::string_view word, std::string_view list) {
  return contains(list, concat(" ", word, " "));
}

inline std::string quote(std::string_view text) { return concat("'", text, "'"); }

}  // namespace hipify
