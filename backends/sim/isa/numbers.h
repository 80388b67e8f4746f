// The values that lanes hold. Everything here is free of branches, so that loops vectorise.
#pragma once

#include <bit>
#include <limits>
#include <type_traits>

#include "backends/sim/isa/instruction.h"

namespace hipsim {

template <typename Real>
struct Layout;
template <>
struct Layout<float> {
  using Bits = u32;
  static constexpr int kFraction = 23, kBias = 127;
};
template <>
struct Layout<double> {
  using Bits = u64;
  static constexpr int kFraction = 52, kBias = 1023;
};

template <typename Real>
constexpr Real powerOfTwo(int exponent) {
  using L = Layout<Real>;
  return std::bit_cast<Real>(static_cast<typename L::Bits>(exponent + L::kBias) << L::kFraction);
}

class Half;
template <>
struct Layout<Half> {
  using Bits = u16;
  static constexpr int kFraction = 10, kBias = 15;
};

template <typename Real>
constexpr auto bitsOf(Real value) {
  return std::bit_cast<typename Layout<Real>::Bits>(value);
}
template <typename Real>
inline constexpr auto kSignBit = typename Layout<Real>::Bits{1} << (8 * sizeof(Real) - 1);
template <typename Real>
inline constexpr int kInfiniteExponent = 2 * Layout<Real>::kBias + 1;
template <typename Real>
inline constexpr auto kQuietBit = typename Layout<Real>::Bits{1} << (Layout<Real>::kFraction - 1);

template <typename Real>
constexpr Real fromBits(u64 bits) {
  return std::bit_cast<Real>(static_cast<typename Layout<Real>::Bits>(bits));
}
/// The biased exponent.
template <typename Real>
constexpr int exponentOf(Real value) {
  return static_cast<int>(bitsOf(value) >> Layout<Real>::kFraction) & kInfiniteExponent<Real>;
}
template <typename Real>
constexpr bool isNegative(Real value) {
  return (bitsOf(value) & kSignBit<Real>) != 0;
}
template <typename Real>
constexpr Real magnitude(Real value) {
  return fromBits<Real>(bitsOf(value) & ~kSignBit<Real>);
}
template <typename Real>
constexpr bool isNan(Real value) {
  return __builtin_isnan(+value);
}
template <typename Real>
constexpr Real quieted(Real nan) {
  return fromBits<Real>(bitsOf(nan) | kQuietBit<Real>);
}
template <typename Real>
constexpr Real flushed(Real value) {
  using Bits = typename Layout<Real>::Bits;
  constexpr Bits kExponent = Bits{kInfiniteExponent<Real>} << Layout<Real>::kFraction;
  const Bits bits = bitsOf(value);
  return fromBits<Real>((bits & kExponent) == 0 ? bits & kSignBit<Real> : bits);
}

/// IEEE binary16. Arithmetic is done on floats, which are wide enough to round twice safely.
class Half {
 public:
  Half() = default;
  explicit Half(float value) : bits_(narrow(value)) {}
  explicit Half(double value) : bits_(narrow(value)) {}

  operator float() const {
    const u32 shifted = (bits_ & 0x7fffU) << 13;
    const float finite = std::bit_cast<float>(shifted) * kRebias;
    const u32 bits = shifted >= 0x0f800000 ? shifted | 0x7f800000 : bitsOf(finite);
    return std::bit_cast<float>(bits | (bits_ & 0x8000U) << 16);
  }

 private:
  static constexpr float kRebias = 0x1p112F;

  // The host does the rounding, so its rounding mode holds: an addition drops the bits that a half
  // lacks, and a multiplication overflows where a half would.
  template <typename Real>
  static u16 narrow(Real value) {
    const int exponent = exponentOf(value) - Layout<Real>::kBias;
    const int held = exponent < -14 ? -14 : exponent > 16 ? 16 : exponent;
    const Real step = powerOfTwo<Real>(held + Layout<Real>::kFraction - 10);
    const Real shifter = isNegative(value) ? -step : step;
    const float rounded = static_cast<float>((value + shifter) - shifter) * kRebias;
    const u32 bits = bitsOf(rounded * (1 / kRebias) * (1 / kRebias)) >> 13;
    return (bits & 0x7fff) | (isNegative(value) ? 0x8000 : 0);
  }

  u16 bits_;
};

inline float fused(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
inline double fused(double a, double b, double c) { return __builtin_fma(a, b, c); }
inline Half fused(Half a, Half b, Half c) { return Half(double{a} * double{b} + double{c}); }

struct HalfPair {
  Half low, high;
};

/// A result with a carry, or with a value for SCC.
template <typename Value>
struct Flagged {
  Value value;
  bool flag;
};
template <typename Value>
Flagged(Value, bool) -> Flagged<Value>;

template <typename Value>
constexpr Value lesser(Value a, Value b) {
  return a < b ? a : b;
}
template <typename Value>
constexpr Value greater(Value a, Value b) {
  return a < b ? b : a;
}

template <typename Integer, typename Wide>
constexpr Integer saturated(Wide value) {
  using Limits = std::numeric_limits<Integer>;
  return static_cast<Integer>(lesser<Wide>(greater<Wide>(value, Limits::min()), Limits::max()));
}

/// Rounds towards zero and saturates, as the GPU does. A NaN gives zero.
template <typename Integer>
constexpr Integer truncatedTo(double value) {
  return saturated<Integer>(isNan(value) ? 0.0 : value);
}

template <typename Bits>
constexpr Bits reversed(Bits value) {
  Bits mask = ~Bits{0};
#pragma GCC unroll 6
  for (unsigned width = 4 * sizeof(Bits); width > 0; width /= 2) {
    mask ^= mask << width;
    value = ((value >> width) & mask) | ((value << width) & ~mask);
  }
  return value;
}

// The three searches give -1 if they find nothing.
template <typename Bits>
constexpr i32 lowestOne(Bits value) {
  return value == 0 ? -1 : std::countr_zero(value);
}
template <typename Bits>
constexpr i32 leadingZeros(Bits value) {
  return value == 0 ? -1 : std::countl_zero(value);
}
template <typename Signed>
constexpr i32 leadingSignBits(Signed value) {
  return leadingZeros<std::make_unsigned_t<Signed>>(value < 0 ? ~value : value);
}

/// `width` bits from `first` on, extended as `Integer` is.
template <typename Integer>
constexpr Integer bitField(Integer value, u32 first, u32 width) {
  constexpr u32 kBits = 8 * sizeof(Integer);
  const u32 unused = (kBits - lesser(width, kBits)) % kBits;
  const auto top = static_cast<std::make_unsigned_t<Integer>>(value >> (first % kBits)) << unused;
  return width == 0 ? 0 : static_cast<Integer>(top) >> unused;
}

}  // namespace hipsim
