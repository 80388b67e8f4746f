// The global min and max, which are not the same functions in CUDA and in ROCm.
#pragma once

#include <type_traits>

#include "device_math.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types.
#define HIPCPU_MIN_MAX(T, A, B, least, greatest) \
  template <int = 0>                             \
  constexpr T least(A a, B b) {                  \
    return hipcpu::lesser<T>(a, b);              \
  }                                              \
  template <int = 0>                             \
  constexpr T greatest(A a, B b) {               \
    return hipcpu::greater<T>(a, b);             \
  }
#define HIPCPU_SAME(T) HIPCPU_MIN_MAX(T, T, T, min, max)
#define HIPCPU_MIXED(T, Other) \
  HIPCPU_MIN_MAX(T, T, Other, min, max) HIPCPU_MIN_MAX(T, Other, T, min, max)
// NOLINTEND(bugprone-macro-parentheses)

namespace hipcpu {

// A NaN loses to any number.
template <typename T>
constexpr T lesser(T a, T b) {
  return b < a || a != a ? b : a;
}
template <typename T>
constexpr T greater(T a, T b) {
  return a < b || a != a ? b : a;
}

}  // namespace hipcpu

HIPCPU_SAME(int)
HIPCPU_SAME(float)
HIPCPU_SAME(double)

#ifdef __HIP_CPU_CUDA__

HIPCPU_SAME(unsigned)
HIPCPU_SAME(long)
HIPCPU_SAME(unsigned long)
HIPCPU_SAME(long long)
HIPCPU_SAME(unsigned long long)
HIPCPU_MIXED(unsigned, int)
HIPCPU_MIXED(unsigned long, long)
HIPCPU_MIXED(unsigned long long, long long)
HIPCPU_MIXED(double, float)
HIPCPU_MIN_MAX(unsigned, unsigned, unsigned, umin, umax)
HIPCPU_MIN_MAX(long long, long long, long long, llmin, llmax)
HIPCPU_MIN_MAX(unsigned long long, unsigned long long, unsigned long long, ullmin, ullmax)

#else

namespace hipcpu {

template <typename A, typename B>
constexpr bool kBothArithmetic = std::is_arithmetic<A>::value && std::is_arithmetic<B>::value;

/// Two values of one type keep it. Numbers of two types are compared as doubles.
template <typename A, typename... B>
struct MinMax {};
template <typename A, typename B>
struct MinMax<A, B> : std::enable_if<kBothArithmetic<A, B>, double> {};
template <typename T>
struct MinMax<T, T> {
  using type = T;
};

}  // namespace hipcpu

// With a pack, these lose to std::min and to a program's own templates.
template <typename A, typename... B>
constexpr typename hipcpu::MinMax<A, B...>::type min(A a, B... b) {
  if constexpr ((std::is_same<A, B>::value && ...)) {
    return ((a < b ? a : b), ...);
  } else {
    return hipcpu::lesser<double>(a, b...);
  }
}
template <typename A, typename... B>
constexpr typename hipcpu::MinMax<A, B...>::type max(A a, B... b) {
  if constexpr ((std::is_same<A, B>::value && ...)) {
    return ((a > b ? a : b), ...);
  } else {
    return hipcpu::greater<double>(a, b...);
  }
}

// On the host, ROCm has only the overloads for int. The driver sends host code's calls here.
namespace hipcpu::host {

template <typename A, typename B, typename... Compare>
constexpr auto min(const A& a, const B& b, Compare... compare) {
  if constexpr (std::is_convertible<A, int>::value && sizeof...(Compare) == 0) {
    return lesser<int>(a, b);
  } else {
    using ::min;
    return min(a, b, compare...);
  }
}
template <typename A, typename B, typename... Compare>
constexpr auto max(const A& a, const B& b, Compare... compare) {
  if constexpr (std::is_convertible<A, int>::value && sizeof...(Compare) == 0) {
    return greater<int>(a, b);
  } else {
    using ::max;
    return max(a, b, compare...);
  }
}

}  // namespace hipcpu::host

#endif

#undef HIPCPU_MIXED
#undef HIPCPU_SAME
#undef HIPCPU_MIN_MAX
