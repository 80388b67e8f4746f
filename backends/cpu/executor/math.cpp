// Device functions that the C library lacks. Built with -frounding-math.
#include <algorithm>
#include <cfenv>
#include <cmath>

#include "backends/cpu/include/hipcpu/device_math.h"

namespace hipcpu {
namespace {

// The volatile result keeps the operation between the two changes of mode.
template <typename T, typename Compute>
T inMode(Rounding mode, Compute compute) {
  constexpr int kModes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
  if (mode == Rounding::Nearest) return compute();
  const int previous = std::fegetround();
  std::fesetround(kModes[static_cast<int>(mode)]);
  const volatile T result = compute();
  std::fesetround(previous);
  return result;
}

template <typename T>
T calculate(Rounding mode, Arithmetic operation, const volatile T& a, T b, T c) {
  return inMode<T>(mode, [&]() -> T {
    switch (operation) {
      case Arithmetic::Add:
        return a + b;
      case Arithmetic::Multiply:
        return a * b;
      case Arithmetic::Divide:
        return a / b;
      case Arithmetic::Root:
        return std::sqrt(a);
      case Arithmetic::FusedMultiplyAdd:
        return std::fma(a, b, c);
    }
    return a;
  });
}

template <typename T>
T narrow(Rounding mode, const volatile long double& value) {
  return inMode<T>(mode, [&] { return static_cast<T>(value); });
}

constexpr long double kPi = 3.14159265358979323846264338327950288L;

// Newton's method on a function that is concave and monotonic, so that it always converges.
template <typename Step>
double solve(long double x, Step step) {
  for (int i = 0; i < 100; ++i) {
    const long double change = step(x);
    x -= change;
    if (std::fabs(change) <= 1e-18L * std::fabs(x)) break;
  }
  return static_cast<double>(x);
}

long double erfSlope(long double x) { return 2 / std::sqrt(kPi) * std::exp(-x * x); }

}  // namespace

float rounded(Rounding mode, Arithmetic operation, float a, float b, float c) {
  return calculate(mode, operation, a, b, c);
}
double rounded(Rounding mode, Arithmetic operation, double a, double b, double c) {
  return calculate(mode, operation, a, b, c);
}
float roundedToFloat(Rounding mode, long double value) { return narrow<float>(mode, value); }
double roundedToDouble(Rounding mode, long double value) { return narrow<double>(mode, value); }

unsigned short toSmallFloat(double value, int fractionBits) {
  const int bias = (1 << (14 - fractionBits)) - 1;
  const int infinity = (2 * bias + 1) << fractionBits;
  const int sign = std::signbit(value) ? 0x8000 : 0;
  if (std::isnan(value)) return 0x7fff;
  if (std::isinf(value)) return sign | infinity;
  // The leading one, and any carry from rounding, add to the exponent field.
  const int exponent = std::max(std::ilogb(value), 1 - bias);
  const int significand =
      static_cast<int>(std::rint(std::ldexp(std::fabs(value), fractionBits - exponent)));
  return sign | std::min(infinity, ((exponent + bias - 1) << fractionBits) + significand);
}

float fromSmallFloat(unsigned short bits, int fractionBits) {
  const int bias = (1 << (14 - fractionBits)) - 1;
  const int field = (bits & 0x7fff) >> fractionBits;
  const int fraction = bits & ((1 << fractionBits) - 1);
  const int significand = field == 0 ? fraction : fraction | 1 << fractionBits;
  float size =
      std::ldexp(static_cast<float>(significand), std::max(field, 1) - bias - fractionBits);
  if (field == 2 * bias + 1) size = fraction == 0 ? INFINITY : NAN;
  return bits & 0x8000 ? -size : size;
}

double sinPi(double x) {
  const double turn = std::remainder(x, 2.0);
  const double folded = std::fabs(turn) > 0.5 ? std::copysign(1.0, turn) - turn : turn;
  return static_cast<double>(std::sin(kPi * folded));
}

double cosPi(double x) {
  return static_cast<double>(std::sin(kPi * (0.5L - std::fabs(std::remainder(x, 2.0)))));
}

double inverseErf(double y) {
  if (!(std::fabs(y) <= 0.5)) return std::copysign(inverseErfc(1 - std::fabs(y)), y);
  return solve(0, [&](long double x) { return (std::erf(x) - y) / erfSlope(x); });
}

double inverseErfc(double y) {
  if (std::isnan(y) || y < 0 || y > 2) return NAN;
  if (y == 0) return INFINITY;
  if (y > 1.5) return -inverseErfc(2 - y);
  if (y >= 0.5) return inverseErf(1 - y);
  return solve(std::sqrt(-std::log(y)), [&](long double x) {
    return -std::log(std::erfc(x) / y) * std::erfc(x) / erfSlope(x);
  });
}

double scaledErfc(double x) {
  const long double square = static_cast<long double>(x) * x;
  if (x < 100)
    return static_cast<double>(std::exp(square) * std::erfc(static_cast<long double>(x)));
  const long double t = 1 / (2 * square);
  return static_cast<double>((1 - t * (1 - 3 * t * (1 - 5 * t))) / (x * std::sqrt(kPi)));
}

}  // namespace hipcpu
