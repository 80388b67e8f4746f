// What shadow memory keeps about each word of device memory: who last wrote it, and who read it.
#pragma once

#include <algorithm>
#include <cstdint>

#include "backends/runtime/memory/span.h"

namespace hipcpu {

/// Numbers the launches, copies and fills as they start.
using Epoch = std::uint16_t;
inline constexpr Epoch kNever = 0;
inline constexpr Epoch kCompleted = 1;  ///< Of any operation that is known to have finished.

class Stamp {
 public:
  enum class Kind : std::uint64_t {
    Plain,
    Agreed,  ///< Several threads stored this same value.
    Copy,    ///< The access was not a kernel's.
    // The program means these to meet other threads' accesses.
    Volatile,
    Atomic,
    Sum,  ///< An atomic addition.
  };
  /// Blocks beyond this many share numbers.
  static constexpr std::uint64_t kBlocks = 1 << 18;
  /// Stands for all later values of a block's clock.
  static constexpr std::uint32_t kLastClock = (1 << 13) - 1;

  Stamp() = default;
  Stamp(Epoch epoch, std::uint64_t block, std::uint32_t clock)
      : bits_(std::uint64_t{epoch} << kEpochShift | block % kBlocks << kBlockShift |
              std::uint64_t{std::min(clock, kLastClock)} << kClockShift) {}

  [[nodiscard]] Stamp by(unsigned thread) const {
    return Stamp(bits_ | std::uint64_t{thread} << kThreadShift);
  }
  [[nodiscard]] Stamp as(Kind kind) const {
    return Stamp((bits_ & ~kKindMask) | static_cast<std::uint64_t>(kind) << kKindShift);
  }
  /// Adds bytes of the word, a bit for each.
  [[nodiscard]] Stamp on(unsigned bytes) const { return Stamp(bits_ | bytes); }
  [[nodiscard]] Stamp completed() const {
    return Stamp(Stamp(kCompleted, 0, 0).bits_ | (bits_ & (kKindMask | kAllBytes)));
  }

  [[nodiscard]] Epoch epoch() const { return bits_ >> kEpochShift; }
  [[nodiscard]] std::uint64_t block() const { return (bits_ >> kBlockShift) % kBlocks; }
  [[nodiscard]] unsigned thread() const { return (bits_ >> kThreadShift) % 1024; }
  [[nodiscard]] std::uint32_t clock() const { return (bits_ >> kClockShift) & kLastClock; }
  [[nodiscard]] Kind kind() const { return static_cast<Kind>((bits_ & kKindMask) >> kKindShift); }
  [[nodiscard]] unsigned bytes() const { return bits_ & kAllBytes; }

  [[nodiscard]] bool isByKernel() const { return epoch() != kNever && kind() != Kind::Copy; }
  [[nodiscard]] bool isSignal() const { return kind() >= Kind::Volatile; }
  [[nodiscard]] bool isAtomic() const { return kind() >= Kind::Atomic; }
  [[nodiscard]] bool inEpochOf(Stamp other) const { return agrees(other, kEpochShift); }
  [[nodiscard]] bool inBlockOf(Stamp other) const { return agrees(other, kBlockShift); }
  [[nodiscard]] bool inThreadOf(Stamp other) const { return agrees(other, kThreadShift); }

  static constexpr unsigned kAllBytes = 0xf;

 private:
  static constexpr int kKindShift = 4, kClockShift = 7, kThreadShift = 20, kBlockShift = 30,
                       kEpochShift = 48;
  static constexpr std::uint64_t kKindMask = 7 << kKindShift;

  explicit Stamp(std::uint64_t bits) : bits_(bits) {}
  [[nodiscard]] bool agrees(Stamp other, int shift) const {
    return (bits_ ^ other.bits_) >> shift == 0;
  }

  std::uint64_t bits_ = 0;
};

struct ShadowWord {
  Stamp write, read;
};

/// The bytes of the word at `word` that `span` holds, a bit for each.
inline unsigned bytesOfWord(Address word, Span span) {
  const unsigned first = span.begin > word ? span.begin - word : 0;
  const unsigned end = std::min<Address>(4, span.end() - word);
  return (1U << end) - (1U << first);
}

}  // namespace hipcpu
