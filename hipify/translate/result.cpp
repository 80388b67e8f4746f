#include "hipify/translate/result.h"

namespace hipify {

std::uint32_t inputOffset(const std::vector<Edit>& edits, std::uint32_t offset) {
  std::int64_t growth = 0;
  for (const Edit& edit : edits) {
    const std::int64_t start = edit.offset + growth;
    if (offset < start) break;
    if (offset < start + std::ssize(edit.text)) return edit.offset;
    growth += std::ssize(edit.text) - edit.length;
  }
  return offset - growth;
}

}  // namespace hipify
