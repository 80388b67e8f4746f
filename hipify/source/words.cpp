#include "hipify/source/words.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace hipify {

// Most rules first ask whether a file has a word at all. This tests 16 places at once for the
// word's first and last byte, which on source code is several times as fast as memmem.
std::size_t findText(std::string_view text, std::string_view part, std::size_t from) {
  using Bytes = char __attribute__((vector_size(16)));
  for (; !part.empty() && from + part.size() + sizeof(Bytes) <= text.size();
       from += sizeof(Bytes)) {
    Bytes firsts;
    Bytes lasts;
    std::memcpy(&firsts, text.data() + from, sizeof(Bytes));
    std::memcpy(&lasts, text.data() + from + part.size() - 1, sizeof(Bytes));
    const auto hits = (firsts == part.front()) & (lasts == part.back());
    if (const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(hits);
        (words[0] | words[1]) == 0)
      continue;
    for (std::size_t place = 0; place < sizeof(Bytes); ++place) {
      if (hits[place] != 0 && text.substr(from + place, part.size()) == part) return from + place;
    }
  }
  return text.find(part, from);
}

}  // namespace hipify
