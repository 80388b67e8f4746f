// The arithmetic behind the floating-point types of 16 and 8 bits.
#pragma once

#include <type_traits>

#include "runtime.h"

HIPCPU_BEGIN_BOTH_SIDES

namespace hipcpu {

template <typename T>
constexpr bool kIsNumber =
    std::is_convertible<T, double>::value && !std::is_class<T>::value && !std::is_union<T>::value;

/// A double that rounds to a small type as `value` itself would.
template <typename T>
double widened(T value) {
  if constexpr (sizeof(T) < 8 || std::is_same<T, double>::value) {
    return value;
  } else {
    return roundedToOdd(value);
  }
}

/// A NaN loses to any number, and -0 is less than 0.
inline double leastNumber(double a, double b) {
  return a == b ? (__builtin_signbit(a) ? a : b) : lesser(a, b);
}

}  // namespace hipcpu

HIPCPU_END_BOTH_SIDES
