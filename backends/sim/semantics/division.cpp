// The three helpers of correctly rounded division. v_div_scale moves extreme operands into a range
// where Newton's iteration meets no denormal, v_div_fmas undoes that in the last step, and
// v_div_fixup supplies the special cases.
#include <cmath>

#include "backends/sim/semantics/table.h"

namespace hipsim {
namespace {

template <typename T>
constexpr int kScale = sizeof(T) == 4 ? 64 : 128;
/// Exponents this far apart give a quotient near the end of the range.
template <typename T>
constexpr int kFarApart = sizeof(T) == 4 ? 96 : 768;

/// `value` is the denominator or the numerator. The flag says that the quotient is scaled too.
template <typename T>
Flagged<T> scaleOperand(T value, T denominator, T numerator) {
  const int apart = exponentOf(numerator) - exponentOf(denominator);
  const bool hugeQuotient = apart >= kFarApart<T>;
  const bool tinyQuotient = apart <= -kFarApart<T>;
  const bool hugeDenominator = exponentOf(denominator) >= kInfiniteExponent<T> - 2;
  const bool tinyOperand =
      (exponentOf(denominator) == 0) || (exponentOf(numerator) <= Layout<T>::kFraction + 1);

  const int both = hugeDenominator ? -1 : tinyOperand ? 1 : 0;
  const int ofDenominator = hugeQuotient ? 1 : tinyQuotient ? lesser(both, 0) : both;
  const int ofNumerator = hugeQuotient ? 0 : tinyQuotient ? ofDenominator + 1 : both;
  const int steps = value == denominator ? ofDenominator : ofNumerator;
  const T result = value * powerOfTwo<T>(steps * kScale<T>);
  const bool isSpecial = (denominator == 0) || (numerator == 0);
  return {isSpecial ? std::numeric_limits<T>::quiet_NaN() : result, ofDenominator != ofNumerator};
}

// The size of the scaled quotient `c` shows which way it was scaled. A denormal result must round
// only once, so a little of what the first rounding lost is put back to decide a tie.
template <typename T>
T unscaledFma(T a, T b, T c) {
  const T factor = powerOfTwo<T>(std::abs(c) >= 1 ? kScale<T> : -kScale<T>);
  const T rounded = std::fma(a, b, c);
  const T lost = std::fma(a, b, c - rounded);
  const long double nudge = std::isfinite(rounded) ? std::abs(rounded) * 0x1p-60L : 0;
  return static_cast<T>((lost > 0   ? rounded + nudge
                         : lost < 0 ? rounded - nudge
                                    : rounded) *
                        factor);
}

template <typename T>
void finishQuotients(u32* result, u32* flags, const u32* a, const u32* b, const u32* c,
                     const u32* scaled) {
  const auto plain = [](T x, T y, T z) { return std::fma(x, y, z); };
  const auto general = [](T x, T y, T z, bool isScaled) {
    return isScaled ? unscaledFma(x, y, z) : std::fma(x, y, z);
  };
  u32 anyScaled = 0;
  for (unsigned lane = 0; lane < kLanes; ++lane) anyScaled |= scaled[lane];
  if (anyScaled != 0) {
    SignatureOf<decltype(general)>::lanes(result, flags, a, b, c, scaled);
  } else {
    SignatureOf<decltype(plain)>::lanes(result, flags, a, b, c, nullptr);
  }
}

template <typename T>
T fixQuotient(T quotient, T denominator, T numerator) {
  using Bits = typename Layout<T>::Bits;
  constexpr Bits kInfinity = Bits{kInfiniteExponent<T>} << Layout<T>::kFraction;
  constexpr int kUnderflow = -Layout<T>::kBias - Layout<T>::kFraction;
  const Bits above = bitsOf(magnitude(numerator));
  const Bits below = bitsOf(magnitude(denominator));
  const Bits sign = (bitsOf(numerator) ^ bitsOf(denominator)) & kSignBit<T>;

  // Each line overrides those before it. An iteration that overflowed has left a NaN.
  Bits result = lesser(bitsOf(magnitude(quotient)), kInfinity);
  result = exponentOf(numerator) - exponentOf(denominator) < kUnderflow ? 0 : result;
  result = (below == kInfinity) || (above == 0) ? 0 : result;
  result = (below == 0) || (above == kInfinity) ? kInfinity : result;
  result |= sign;
  const bool isInvalid = (above == below) && ((above == 0) || (above == kInfinity));
  result = isInvalid ? kSignBit<T> | kInfinity | kQuietBit<T> : result;
  result = below > kInfinity ? bitsOf(quieted(denominator)) : result;
  return fromBits<T>(above > kInfinity ? bitsOf(quieted(numerator)) : result);
}

template <typename T>
void addFixup(const Table& t) {
  t.vector("v_div_fixup_*", [](T q, T below, T above) { return fixQuotient(q, below, above); });
}

template <typename T>
void addScaling(const Table& t) {
  constexpr Type kType = typeOf<T>();
  t.vector("v_div_scale_*", [](T a, T below, T above) { return scaleOperand(a, below, above); });
  t.add("v_div_fmas_*", {.result = kType, .sources = {kType, kType, kType, Type::Bit}}, nullptr,
        fastest<finishQuotients<T>>())
      .with(kKeepsDenormals)
      .counting(2);
}

}  // namespace

void addDivision(const Table& table) {
  addScaling<float>(table.withSuffix("f32"));
  addScaling<double>(table.withSuffix("f64"));
  addFixup<float>(table.withSuffix("f32"));
  addFixup<double>(table.withSuffix("f64"));
  addFixup<Half>(table.withSuffix("legacy_f16"));
  table.alias("v_div_fixup_f16", "v_div_fixup_legacy_f16").with(kKeepsOtherHalf);
}

}  // namespace hipsim
