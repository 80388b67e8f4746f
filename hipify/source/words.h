#pragma once

#include <algorithm>
#include <cstring>
#include <initializer_list>
#include <string>
#include <string_view>

namespace hipify {

inline bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

inline bool contains(std::string_view text, std::string_view part) {
  // On whole files this is several times as fast as string_view::find.
  return part.empty() ||
         (!text.empty() && ::memmem(text.data(), text.size(), part.data(), part.size()) != nullptr);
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
