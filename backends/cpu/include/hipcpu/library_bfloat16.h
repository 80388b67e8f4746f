// hip_bfloat16: the older type of ROCm's libraries, which has operators and no intrinsics.
#pragma once

#include "small_float_rounding.h"

HIPCPU_BEGIN_BOTH_SIDES

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is an operator.
#define HIPCPU_ARITHMETIC(op)                                       \
  friend hip_bfloat16 operator op(hip_bfloat16 a, hip_bfloat16 b) { \
    return hip_bfloat16(float(a) op float(b));                      \
  }                                                                 \
  friend hip_bfloat16& operator op## = (hip_bfloat16 & a, hip_bfloat16 b) { return a = a op b; }
// NOLINTEND(bugprone-macro-parentheses)

struct hip_bfloat16 {
  enum truncate_t { truncate };

  unsigned short data;

  hip_bfloat16() = default;
  explicit hip_bfloat16(float value) : data(hipcpu::toSmallFloat(value, 7)) {}
  explicit hip_bfloat16(float value, truncate_t)
      : data(hipcpu::toSmallFloat(value, 7, hipcpu::Rounding::Zero)) {}
  static hip_bfloat16 round_to_bfloat16(float value) { return hip_bfloat16(value); }
  static hip_bfloat16 round_to_bfloat16(float value, truncate_t how) {
    return hip_bfloat16(value, how);
  }
  hip_bfloat16& operator=(const float& value) { return *this = hip_bfloat16(value); }
  operator float() const { return hipcpu::fromSmallFloat(data, 7); }

  HIPCPU_ARITHMETIC(+)
  HIPCPU_ARITHMETIC(-)
  HIPCPU_ARITHMETIC(*)
  HIPCPU_ARITHMETIC(/)
  friend hip_bfloat16 operator+(hip_bfloat16 a) { return a; }
  friend hip_bfloat16 operator-(hip_bfloat16 a) { return hip_bfloat16(-float(a)); }
  // As in ROCm, these two are true for a NaN.
  friend bool operator<=(hip_bfloat16 a, hip_bfloat16 b) { return !(float(a) > float(b)); }
  friend bool operator>=(hip_bfloat16 a, hip_bfloat16 b) { return !(float(a) < float(b)); }
};
#undef HIPCPU_ARITHMETIC

HIPCPU_END_BOTH_SIDES
