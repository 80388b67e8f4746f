// CUDA's intrinsics on the two halves or the four bytes of a word.
#pragma once

#include "device_min_max.h"

namespace hipcpu {

template <typename Part, typename Operation>
unsigned eachPart(unsigned a, unsigned b, Operation operation) {
  constexpr unsigned kBits = 8 * sizeof(Part);
  unsigned word = 0;
  for (unsigned at = 0; at < 32; at += kBits) {
    word |= (operation(Part(a >> at), Part(b >> at)) & ((1U << kBits) - 1)) << at;
  }
  return word;
}

template <typename Part>
unsigned sumOfDifferences(unsigned a, unsigned b) {
  unsigned sum = 0;
  for (unsigned at = 0; at < 32; at += 8 * sizeof(Part)) {
    sum += __builtin_abs(Part(a >> at) - Part(b >> at));
  }
  return sum;
}

/// Multiplies the parts of `a` by as many bytes of `b`, and adds the products to `sum`.
template <typename Part, typename Byte>
unsigned dotProduct(unsigned a, unsigned b, unsigned sum) {
  for (unsigned i = 0; i < 4 / sizeof(Part); ++i) {
    sum += Part(a >> 8 * sizeof(Part) * i) * Byte(b >> 8 * i);
  }
  return sum;
}

}  // namespace hipcpu

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names, types and operators.
#define HIPCPU_BINARY(name, Part, value)                                            \
  HIPCPU_FUNCTION unsigned name(unsigned a, unsigned b) {                           \
    return hipcpu::eachPart<Part>(a, b, [](int x, int y) -> int { return value; }); \
  }
#define HIPCPU_UNARY(name, Part, value)                                           \
  HIPCPU_FUNCTION unsigned name(unsigned a) {                                     \
    return hipcpu::eachPart<Part>(a, 0, [](int x, int) -> int { return value; }); \
  }
#define HIPCPU_COMPARISON(name, Part, op) \
  HIPCPU_BINARY(__vset##name, Part, x op y) HIPCPU_BINARY(__vcmp##name, Part, x op y ? -1 : 0)
#define HIPCPU_BY_SIGN(sign, count, Part)                                     \
  HIPCPU_BINARY(__vadd##sign##s##count, Part, hipcpu::saturated<Part>(x + y)) \
  HIPCPU_BINARY(__vsub##sign##s##count, Part, hipcpu::saturated<Part>(x - y)) \
  HIPCPU_BINARY(__vabsdiff##sign##count, Part, __builtin_abs(x - y))          \
  HIPCPU_BINARY(__vavg##sign##count, Part, (x + y + (x + y >= 0)) >> 1)       \
  HIPCPU_BINARY(__vmin##sign##count, Part, min(x, y))                         \
  HIPCPU_BINARY(__vmax##sign##count, Part, max(x, y))                         \
  HIPCPU_COMPARISON(lt##sign##count, Part, <)                                 \
  HIPCPU_COMPARISON(le##sign##count, Part, <=)                                \
  HIPCPU_COMPARISON(gt##sign##count, Part, >)                                 \
  HIPCPU_COMPARISON(ge##sign##count, Part, >=)                                \
  HIPCPU_FUNCTION unsigned __vsad##sign##count(unsigned a, unsigned b) {      \
    return hipcpu::sumOfDifferences<Part>(a, b);                              \
  }
#define HIPCPU_BY_COUNT(count, Signed, Unsigned)                                     \
  HIPCPU_BY_SIGN(s, count, Signed)                                                   \
  HIPCPU_BY_SIGN(u, count, Unsigned)                                                 \
  HIPCPU_BINARY(__vadd##count, Unsigned, x + y)                                      \
  HIPCPU_BINARY(__vsub##count, Unsigned, x - y)                                      \
  HIPCPU_BINARY(__vhaddu##count, Unsigned, (x + y) >> 1)                             \
  HIPCPU_COMPARISON(eq##count, Unsigned, ==)                                         \
  HIPCPU_COMPARISON(ne##count, Unsigned, !=)                                         \
  HIPCPU_UNARY(__vabs##count, Signed, __builtin_abs(x))                              \
  HIPCPU_UNARY(__vabsss##count, Signed, hipcpu::saturated<Signed>(__builtin_abs(x))) \
  HIPCPU_UNARY(__vneg##count, Signed, -x)                                            \
  HIPCPU_UNARY(__vnegss##count, Signed, hipcpu::saturated<Signed>(-x))
#define HIPCPU_DOT_PRODUCT(name, T, Part, Byte, Parts, Bytes, skipped) \
  HIPCPU_FUNCTION T name(T a, T b, T sum) {                            \
    return hipcpu::dotProduct<Part, Byte>(a, b >> skipped, sum);       \
  }                                                                    \
  HIPCPU_FUNCTION T name(Parts a, Bytes b, T sum) {                    \
    return name(HIPCPU_BIT_CAST(T, a), HIPCPU_BIT_CAST(T, b), sum);    \
  }
#define HIPCPU_DOT_PRODUCTS(T, Half, Byte, Halves, Bytes)        \
  HIPCPU_DOT_PRODUCT(__dp4a, T, Byte, Byte, Bytes, Bytes, 0)     \
  HIPCPU_DOT_PRODUCT(__dp2a_lo, T, Half, Byte, Halves, Bytes, 0) \
  HIPCPU_DOT_PRODUCT(__dp2a_hi, T, Half, Byte, Halves, Bytes, 16)
// NOLINTEND(bugprone-macro-parentheses)

HIPCPU_BY_COUNT(2, short, unsigned short)
HIPCPU_BY_COUNT(4, signed char, unsigned char)
HIPCPU_DOT_PRODUCTS(int, short, signed char, short2, char4)
HIPCPU_DOT_PRODUCTS(unsigned, unsigned short, unsigned char, ushort2, uchar4)

#undef HIPCPU_DOT_PRODUCTS
#undef HIPCPU_DOT_PRODUCT
#undef HIPCPU_BY_COUNT
#undef HIPCPU_BY_SIGN
#undef HIPCPU_COMPARISON
#undef HIPCPU_UNARY
#undef HIPCPU_BINARY
