#include "workshop/compare/image.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>

#include "support/text.h"

namespace hiplab::compare {
namespace {

// A process may hold only so many mappings.
constexpr Size kSmallestMapped = 1 << 20;

}  // namespace

SparseBytes::SparseBytes(Size count) : count_(count) {
  void* const memory = count < kSmallestMapped
                           ? std::calloc(count, 1)
                           : mmap(nullptr, count, PROT_READ | PROT_WRITE,
                                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (!memory || memory == MAP_FAILED)
    throw Error("there is no room for an allocation of ", count, " bytes; use a smaller problem");
  data_ = static_cast<std::uint8_t*>(memory);
}

SparseBytes::~SparseBytes() {
  if (count_ < kSmallestMapped) {
    std::free(data_);
  } else {
    munmap(data_, count_);
  }
}

void Changes::clear() {
  for (const Range range : ranges_)
    std::fill(bits_.data() + range.begin / 8, bits_.data() + (range.end + 7) / 8, 0);
  ranges_.clear();
}

Image::Image(Size bytes, std::uint8_t fill)
    : byLaunches(bytes), byHost(bytes), stored_(bytes + 8), fill_(fill * 0x0101010101010101U) {}

void Image::write(Size offset, std::string_view bytes, Changes& changes) {
  changes.ranges_.push_back({offset, offset + bytes.size()});
  const auto fill = static_cast<std::uint8_t>(fill_);
  std::uint8_t* const stored = stored_.data();
  for (Size at = offset, end = offset + bytes.size(); at < end;) {
    std::uint8_t& marks = changes.bits_.data()[at / 8];
    unsigned changed = 0;
    for (const Size last = std::min(end, (at | 7) + 1); at < last; ++at) {
      const std::uint8_t value = bytes[at - offset] ^ fill;
      changed |= unsigned{stored[at] != value} << at % 8;
      stored[at] = value;
    }
    marks |= changed;
  }
}

bool Image::equals(const Image& other, Range range) const {
  return std::memcmp(stored_.data() + range.begin, other.stored_.data() + range.begin,
                     range.end - range.begin) == 0;
}

}  // namespace hiplab::compare
