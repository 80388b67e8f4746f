// The contents of an allocation at one moment of a record, and what has changed in it of late.
#pragma once

#include <cstring>

#include "workshop/compare/record/record.h"

namespace hiplab::compare {

/// Zeros that take no memory until they are written.
class SparseBytes {
 public:
  explicit SparseBytes(Size count);
  SparseBytes(const SparseBytes&) = delete;
  SparseBytes& operator=(const SparseBytes&) = delete;
  ~SparseBytes();

  [[nodiscard]] std::uint8_t* data() const { return data_; }

 private:
  std::uint8_t* data_;
  Size count_;
};

struct Range {
  Size begin, end;
};

class Changes {
 public:
  explicit Changes(Size bytes) : bits_(bytes / 8 + 8) {}

  /// Whether any of up to 8 bytes has changed.
  [[nodiscard]] bool touch(Size offset, Size bytes) const {
    std::uint16_t bits = 0;
    std::memcpy(&bits, bits_.data() + offset / 8, sizeof bits);
    return (bits >> offset % 8 & ((1U << bytes) - 1)) != 0;
  }
  /// They hold every changed byte, and some others.
  [[nodiscard]] const std::vector<Range>& ranges() const { return ranges_; }
  void clear();

 private:
  friend class Image;
  SparseBytes bits_;
  std::vector<Range> ranges_;
};

class Image {
 public:
  Image(Size bytes, std::uint8_t fill);

  void write(Size offset, std::string_view bytes, Changes& changes);
  /// Up to 8 bytes, as a little-endian number.
  [[nodiscard]] Size read(Size offset, Size bytes) const {
    Size word = 0;
    std::memcpy(&word, stored_.data() + offset, sizeof word);
    return (word ^ fill_) & ~Size{0} >> (64 - 8 * bytes);
  }
  /// `other` must have the same fill.
  [[nodiscard]] bool equals(const Image& other, Range range) const;

  Changes byLaunches, byHost;
  std::optional<Index> firstLaunch;  ///< Of those in `byLaunches`.

 private:
  // Each byte is stored as its difference from the fill, so what is unwritten takes no memory.
  SparseBytes stored_;
  Size fill_;
};

}  // namespace hiplab::compare
