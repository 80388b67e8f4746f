// Conversions to and from the 16-bit and 8-bit formats, for kernels and for BLAS.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "backends/cpu/include/hipcpu/device_math.h"

namespace hipcpu {
namespace {

struct Encoding {
  int fractionBits;
  int bias;
};

// The exponent and fraction fields for a size. The exponent may be too large for its field.
long fieldsOf(double size, Encoding to, Rounding mode) {
  constexpr int kFractionBits = 52;
  const auto bits = std::bit_cast<std::uint64_t>(size);
  const int field = static_cast<int>(bits >> kFractionBits);
  const std::uint64_t one = std::uint64_t{1} << kFractionBits;
  const std::uint64_t significand = bits % one + (field == 0 ? 0 : one);
  const int exponent = std::max(field - 1023, 1 - to.bias);
  const int dropped = std::min(kFractionBits - to.fractionBits + exponent - (field - 1023), 63);
  const std::uint64_t unit = std::uint64_t{1} << dropped;
  const std::uint64_t kept = significand >> dropped;
  const std::uint64_t rest = significand & (unit - 1);
  const bool up =
      mode == Rounding::Nearest ? rest + kept % 2 > unit / 2 : mode == Rounding::Up && rest > 0;
  // The leading one, and any carry from rounding, add to the exponent field.
  return (long{exponent + to.bias - 1} << to.fractionBits) + static_cast<long>(kept) + up;
}

float sizeOf(int fields, Encoding from) {
  const int field = fields >> from.fractionBits;
  const int one = 1 << from.fractionBits;
  const std::uint64_t scale = std::max(field, 1) - from.bias - from.fractionBits + 1023;
  return static_cast<float>((fields % one + (field == 0 ? 0 : one)) *
                            std::bit_cast<double>(scale << 52));
}

Encoding smallEncoding(int fractionBits) { return {fractionBits, (1 << (14 - fractionBits)) - 1}; }
int infinityOf(Encoding encoding) { return (2 * encoding.bias + 1) << encoding.fractionBits; }

struct Float8Format {
  Encoding encoding;
  int largest;
  int overflow;
  int notANumber;
};
constexpr int kFloat8Sign = 0x80;
constexpr Float8Format kFloat8Formats[] = {{{3, 7}, 0x7e, 0x7f, 0x7f},
                                           {{2, 15}, 0x7b, 0x7c, 0x7f},
                                           {{3, 8}, 0x7f, kFloat8Sign, kFloat8Sign},
                                           {{2, 16}, 0x7f, kFloat8Sign, kFloat8Sign}};

}  // namespace

unsigned short toSmallFloat(double value, int fractionBits, Rounding mode) {
  const Encoding encoding = smallEncoding(fractionBits);
  const int infinity = infinityOf(encoding);
  const int sign = std::signbit(value) ? 0x8000 : 0;
  if (std::isnan(value)) return 0x7fff;
  if (std::isinf(value)) return sign | infinity;
  if (mode != Rounding::Nearest)
    mode = mode == (sign ? Rounding::Down : Rounding::Up) ? Rounding::Up : Rounding::Zero;
  const long limit = mode == Rounding::Zero ? infinity - 1 : infinity;
  return sign | std::min(limit, fieldsOf(std::fabs(value), encoding, mode));
}

float fromSmallFloat(unsigned short bits, int fractionBits) {
  const Encoding encoding = smallEncoding(fractionBits);
  const int fields = bits & 0x7fff;
  const int infinity = infinityOf(encoding);
  const float size = fields < infinity    ? sizeOf(fields, encoding)
                     : fields == infinity ? INFINITY
                                          : NAN;
  return bits & 0x8000 ? -size : size;
}

unsigned char toFloat8(double value, Float8 format, bool saturate) {
  const Float8Format& to = kFloat8Formats[static_cast<int>(format)];
  const bool fnuz = to.notANumber == kFloat8Sign;
  // When ROCm saturates to its own formats, a NaN counts as a large number.
  if (std::isnan(value) && (!fnuz || !saturate)) return to.notANumber;
  long fields = fieldsOf(std::fabs(value), to.encoding, Rounding::Nearest);
  if (fields > to.largest) fields = saturate ? to.largest : to.overflow;
  if (fnuz && fields == 0) return 0;
  return fields | (std::signbit(value) ? kFloat8Sign : 0);
}

float fromFloat8(unsigned char bits, Float8 format) {
  const Float8Format& from = kFloat8Formats[static_cast<int>(format)];
  const int fields = bits & ~kFloat8Sign;
  const bool infinite = format == Float8::E5M2 && fields == from.overflow;
  if (bits == from.notANumber || (fields > from.largest && !infinite)) return NAN;
  const float size = infinite ? INFINITY : sizeOf(fields, from.encoding);
  return bits & kFloat8Sign ? -size : size;
}

}  // namespace hipcpu
