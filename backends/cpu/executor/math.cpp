// Device functions that the C library lacks. Built with -frounding-math.
#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>
#include <cstdint>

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

// `lost` has the sign of what rounding to `nearest` took from the exact value.
double towardsOdd(double nearest, long double lost) {
  if (lost == 0 || std::isnan(lost) || std::bit_cast<std::uint64_t>(nearest) % 2 == 1)
    return nearest;
  return std::nextafter(nearest, lost > 0 ? INFINITY : -INFINITY);
}

}  // namespace

float rounded(Rounding mode, Arithmetic operation, float a, float b, float c) {
  return calculate(mode, operation, a, b, c);
}
double rounded(Rounding mode, Arithmetic operation, double a, double b, double c) {
  return calculate(mode, operation, a, b, c);
}
float roundedToFloat(Rounding mode, long double value) { return narrow<float>(mode, value); }
double roundedToDouble(Rounding mode, long double value) { return narrow<double>(mode, value); }

double roundedToOdd(long double value) {
  const auto nearest = static_cast<double>(value);
  return towardsOdd(nearest, value - nearest);
}

// The product is exact, and Knuth's two-sum gives what the sum loses.
double fusedToOdd(float a, float b, float c) {
  const double product = double{a} * b;
  const double sum = product + c;
  const double added = sum - product;
  return towardsOdd(sum, (product - (sum - added)) + (c - added));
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

// Every term of the series has one sign, so it is accurate until the result overflows.
double modifiedBessel(int order, double x) {
  const long double half = std::clamp(x, -1000.0, 1000.0) / 2.0L;
  long double term = order == 0 ? 1 : half;
  long double sum = term;
  for (int k = 1; std::fabs(term) > 1e-20L * std::fabs(sum); ++k) {
    term *= half * half / (k * (k + order));
    sum += term;
  }
  return static_cast<double>(sum);
}

}  // namespace hipcpu
