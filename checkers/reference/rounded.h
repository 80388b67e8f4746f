// A number that knows how far a right program's float or double may be from it.
// docs/references.md derives the bounds. This file is compiled on attendees' machines, as C++17.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

namespace reference {

// Inputs on which right programs could disagree. Others are drawn, a limited number of times.
struct UnfitInputs {
  const char* cause;
};

template <typename T>
class Rounded {
 public:
  using Stored = T;
  using Wide = std::conditional_t<std::is_same_v<T, float>, double, long double>;

  Rounded() = default;
  // A constant, which a program holds as a T.
  template <typename Number, typename = std::enable_if_t<std::is_arithmetic_v<Number>>>
  Rounded(Number constant)
      : Rounded(constant, std::fabs(static_cast<Wide>(constant) - static_cast<T>(constant))) {}
  template <typename Other>
  explicit Rounded(const Rounded<Other>& other) : Rounded(after(1, other.value(), other.error())) {}

  // The result of a function that this class lacks, which a program may miss by `error`.
  static Rounded within(Wide value, double error) { return {value, error}; }

  [[nodiscard]] Wide value() const { return value_; }
  // A sum's terms may be added in any order, so each may pass through all of the additions.
  [[nodiscard]] double error() const {
    if (terms_ <= 1) return inherited_;
    const double growth = (terms_ - 1) * kRounding;
    return growth < 1 ? inherited_ + growth / (1 - growth) * (magnitude_ + inherited_) : HUGE_VAL;
  }

  friend Rounded operator+(Rounded a, const Rounded& b) { return a += b; }
  friend Rounded operator-(Rounded a, const Rounded& b) { return a += -b; }
  friend Rounded operator-(Rounded a) {
    a.value_ = -a.value_;
    return a;
  }
  friend Rounded operator*(const Rounded& a, const Rounded& b) {
    const double ofA = a.error();
    const double ofB = b.error();
    return after(1, a.value_ * b.value_, a.size() * ofB + b.size() * ofA + ofA * ofB);
  }
  friend Rounded operator/(const Rounded& a, const Rounded& b) {
    if (b.size() <= b.error()) throw UnfitInputs{"it divides by a number that may be zero"};
    const Wide quotient = a.value_ / b.value_;
    return after(kOfFunction, quotient,
                 (a.error() + std::fabs(quotient) * b.error()) / (b.size() - b.error()));
  }
  Rounded& operator+=(const Rounded& other) {
    value_ += other.value_;
    inherited_ += other.inherited_;
    magnitude_ += other.magnitude_;
    terms_ += other.terms_;
    return *this;
  }
  Rounded& operator-=(const Rounded& other) { return *this += -other; }
  Rounded& operator*=(const Rounded& other) { return *this = *this * other; }
  Rounded& operator/=(const Rounded& other) { return *this = *this / other; }

  friend Rounded abs(const Rounded& a) { return a.value_ < 0 ? -a : a; }
  friend Rounded fabs(const Rounded& a) { return abs(a); }
  friend Rounded max(const Rounded& a, const Rounded& b) {
    return {std::fmax(a.value_, b.value_), std::fmax(a.error(), b.error())};
  }
  friend Rounded min(const Rounded& a, const Rounded& b) { return -max(-a, -b); }
  friend Rounded sqrt(const Rounded& a) {
    // A sum of squares is not negative, however it is rounded.
    return a.monotonic([&](Wide x) { return std::sqrt(x < 0 && a.value_ >= 0 ? 0 : x); });
  }
  friend Rounded exp(const Rounded& a) {
    return a.monotonic([](Wide x) { return std::exp(x); });
  }
  friend Rounded log(const Rounded& a) {
    return a.monotonic([](Wide x) { return std::log(x); });
  }
  friend Rounded tanh(const Rounded& a) {
    return a.monotonic([](Wide x) { return std::tanh(x); });
  }
  friend Rounded sin(const Rounded& a) { return after(kOfFunction, std::sin(a.value_), a.error()); }
  friend Rounded cos(const Rounded& a) { return after(kOfFunction, std::cos(a.value_), a.error()); }

  friend bool operator<(const Rounded& a, const Rounded& b) { return difference(a, b) < 0; }
  friend bool operator>(const Rounded& a, const Rounded& b) { return b < a; }
  friend bool operator<=(const Rounded& a, const Rounded& b) { return !(b < a); }
  friend bool operator>=(const Rounded& a, const Rounded& b) { return !(a < b); }
  friend bool operator==(const Rounded& a, const Rounded& b) { return difference(a, b) == 0; }
  friend bool operator!=(const Rounded& a, const Rounded& b) { return !(a == b); }

 private:
  static constexpr double kRounding = std::numeric_limits<T>::epsilon() / 2;
  // A GPU's division and library functions may be off by 4 units in the last place.
  static constexpr int kOfFunction = 8;

  Rounded(Wide value, double error)
      : value_(value),
        inherited_(error),
        magnitude_(std::fabs(value)),
        terms_(value == 0 ? 0 : 1) {}

  static Rounded after(int roundings, Wide value, double error) {
    if (value == 0 && error == 0) return {};
    // A GPU may flush a tiny result to zero.
    return {value, static_cast<double>(error + roundings * kRounding * (std::fabs(value) + error) +
                                       std::numeric_limits<T>::min())};
  }

  static Wide difference(const Rounded& a, const Rounded& b) {
    const double doubt = a.error() + b.error();
    if (doubt > 0 && std::fabs(a.value_ - b.value_) <= doubt) {
      throw UnfitInputs{
          "it compares two numbers that rounding could put in either order; use max, min or abs, "
          "or compare inputs"};
    }
    return a.value_ - b.value_;
  }

  template <typename Function>
  [[nodiscard]] Rounded monotonic(Function function) const {
    const Wide result = function(value_);
    const Wide below = std::fabs(function(value_ - error()) - result);
    const Wide above = std::fabs(function(value_ + error()) - result);
    if (!std::isfinite(below + above))
      throw UnfitInputs{"the result of sqrt, log or exp may be NaN or infinite"};
    return after(kOfFunction, result, std::fmax(below, above));
  }

  [[nodiscard]] double size() const { return std::fabs(value_); }

  Wide value_ = 0;
  // As a sum: the errors of its terms, their absolute values, and their count.
  double inherited_ = 0;
  double magnitude_ = 0;
  double terms_ = 0;
};

using Float = Rounded<float>;
using Double = Rounded<double>;

}  // namespace reference
