// The mathematical functions that a GPU adds to <math.h>, and its fast and rounded forms.
// Each is a template so that a program's own function of that name wins over it.
#pragma once

#include <math.h>

namespace hipcpu {

enum class Rounding { Nearest, Zero, Up, Down };
enum class Arithmetic { Add, Multiply, Divide, Root, FusedMultiplyAdd };

/// One operation, rounded once, which the compiler cannot fuse with its neighbours.
float rounded(Rounding mode, Arithmetic operation, float a, float b = 0, float c = 0);
double rounded(Rounding mode, Arithmetic operation, double a, double b = 0, double c = 0);
float roundedToFloat(Rounding mode, long double value);
double roundedToDouble(Rounding mode, long double value);

/// Rounds towards the neighbour whose last bit is set. A narrower type can then round the result
/// as it would have rounded the exact value.
double roundedToOdd(long double value);
double fusedToOdd(float a, float b, float c);

/// A 16-bit floating-point number.
unsigned short toSmallFloat(double value, int fractionBits, Rounding mode = Rounding::Nearest);
float fromSmallFloat(unsigned short bits, int fractionBits);

/// AMD's "fnuz" formats have no infinity and no negative zero.
enum class Float8 { E4M3, E5M2, E4M3Fnuz, E5M2Fnuz };
unsigned char toFloat8(double value, Float8 format, bool saturate);
float fromFloat8(unsigned char bits, Float8 format);

double sinPi(double x);
double cosPi(double x);
double inverseErfc(double y);
double inverseErf(double y);
double scaledErfc(double x);
double modifiedBessel(int order, double x);

/// Converts as a GPU does: out of range saturates, and NaN gives zero.
template <typename Integer>
Integer saturated(double whole) {
  constexpr bool kSigned = Integer(-1) < 0;
  constexpr Integer kMax = Integer(~0ULL >> (64 - 8 * sizeof(Integer) + kSigned));
  constexpr Integer kMin = kSigned ? -kMax - 1 : 0;
  if (__builtin_isnan(whole)) return 0;
  return whole >= double(kMax) ? kMax : whole <= double(kMin) ? kMin : Integer(whole);
}

/// CUDA turns a NaN into the top bit alone if either type has 64 bits.
template <typename Integer, typename Real>
Integer converted(Real whole) {
#ifdef __HIP_CPU_CUDA__
  if ((sizeof(Integer) == 8 || sizeof(Real) == 8) && __builtin_isnan(whole))
    return Integer(1ULL << (8 * sizeof(Integer) - 1));
#endif
  return saturated<Integer>(whole);
}

/// CUDA turns a NaN into zero, and ROCm keeps it.
template <typename Real>
Real clampedToUnit(Real x) {
#ifdef __HIP_CPU_CUDA__
  return x > 0 ? (x < 1 ? x : 1) : 0;
#else
  return x < 0 ? 0 : x > 1 ? 1 : x;
#endif
}

template <typename Real>
Real length(int count, const Real* parts) {
  long double sum = 0;
  for (int i = 0; i < count; ++i) sum += static_cast<long double>(parts[i]) * parts[i];
  return sqrtl(sum);
}

}  // namespace hipcpu

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types.
#define HIPCPU_FUNCTION \
  template <int = 0>    \
  inline

// CUDA has an overload for float. In ROCm, a float goes through the function for double.
#ifdef __HIP_CPU_CUDA__
#define HIPCPU_FLOAT_OVERLOAD(name)                                    \
  template <typename T, typename = char[__is_same(T, float) ? 1 : -1]> \
  inline T name(T x) {                                                 \
    return name##f(x);                                                 \
  }
#else
#define HIPCPU_FLOAT_OVERLOAD(name)
#endif
#define HIPCPU_REAL(name, value)                                  \
  HIPCPU_FUNCTION double name(double x) { return value; }         \
  HIPCPU_FUNCTION float name##f(float x) { return float(value); } \
  HIPCPU_FLOAT_OVERLOAD(name)
HIPCPU_REAL(rsqrt, 1 / sqrt(x))
HIPCPU_REAL(rcbrt, 1 / cbrt(double(x)))
HIPCPU_REAL(sinpi, hipcpu::sinPi(x))
HIPCPU_REAL(cospi, hipcpu::cosPi(x))
HIPCPU_REAL(erfinv, hipcpu::inverseErf(x))
HIPCPU_REAL(erfcinv, hipcpu::inverseErfc(x))
HIPCPU_REAL(erfcx, hipcpu::scaledErfc(x))
HIPCPU_REAL(normcdf, erfc(-double(x) * M_SQRT1_2) / 2)
HIPCPU_REAL(normcdfinv, -M_SQRT2* hipcpu::inverseErfc(2.0 * x))
HIPCPU_REAL(cyl_bessel_i0, hipcpu::modifiedBessel(0, x))
HIPCPU_REAL(cyl_bessel_i1, hipcpu::modifiedBessel(1, x))
HIPCPU_FLOAT_OVERLOAD(exp10)
HIPCPU_FLOAT_OVERLOAD(j0)
HIPCPU_FLOAT_OVERLOAD(j1)
HIPCPU_FLOAT_OVERLOAD(y0)
HIPCPU_FLOAT_OVERLOAD(y1)

#define HIPCPU_NORMS(T, f)                                                                      \
  HIPCPU_FUNCTION T rhypot##f(T a, T b) { return 1 / hypot(a, b); }                             \
  HIPCPU_FUNCTION T norm3d##f(T a, T b, T c) { return hypot(hypot(a, b), c); }                  \
  HIPCPU_FUNCTION T norm4d##f(T a, T b, T c, T d) { return hypot(hypot(a, b), hypot(c, d)); }   \
  HIPCPU_FUNCTION T rnorm3d##f(T a, T b, T c) { return 1 / norm3d##f(a, b, c); }                \
  HIPCPU_FUNCTION T rnorm4d##f(T a, T b, T c, T d) { return 1 / norm4d##f(a, b, c, d); }        \
  HIPCPU_FUNCTION T norm##f(int count, const T* parts) { return hipcpu::length(count, parts); } \
  HIPCPU_FUNCTION T rnorm##f(int count, const T* parts) { return 1 / norm##f(count, parts); }   \
  HIPCPU_FUNCTION void sincospi##f(T x, T* sine, T* cosine) {                                   \
    *sine = sinpi(x);                                                                           \
    *cosine = cospi(x);                                                                         \
  }
HIPCPU_NORMS(float, f)
HIPCPU_NORMS(double, )
#ifdef __HIP_CPU_CUDA__
HIPCPU_FUNCTION void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
HIPCPU_FUNCTION void sincospi(float x, float* sine, float* cosine) { sincospif(x, sine, cosine); }
HIPCPU_FUNCTION double fdivide(double a, double b) { return a / b; }
#else
HIPCPU_FUNCTION float powif(float x, int power) { return __builtin_powif(x, power); }
HIPCPU_FUNCTION double powi(double x, int power) { return __builtin_powi(x, power); }
#endif
HIPCPU_FUNCTION float fdividef(float a, float b) { return a / b; }
HIPCPU_FUNCTION float __fdividef(float a, float b) { return a / b; }
HIPCPU_FUNCTION float __saturatef(float x) { return hipcpu::clampedToUnit(x); }
HIPCPU_FUNCTION float __frsqrt_rn(float x) { return float(1 / sqrt(double(x))); }

// The C library declares these names for itself, but does not export them.
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __tanhf tanhf
#define __sincosf sincosf
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf

#define HIPCPU_ROUNDED(operation, mode, ...) \
  hipcpu::rounded(hipcpu::Rounding::mode, hipcpu::Arithmetic::operation, __VA_ARGS__)
#define HIPCPU_ARITHMETIC(T, p, suffix, mode)                                                      \
  HIPCPU_FUNCTION T __##p##add_##suffix(T a, T b) { return HIPCPU_ROUNDED(Add, mode, a, b); }      \
  HIPCPU_FUNCTION T __##p##sub_##suffix(T a, T b) { return HIPCPU_ROUNDED(Add, mode, a, -b); }     \
  HIPCPU_FUNCTION T __##p##mul_##suffix(T a, T b) { return HIPCPU_ROUNDED(Multiply, mode, a, b); } \
  HIPCPU_FUNCTION T __##p##div_##suffix(T a, T b) { return HIPCPU_ROUNDED(Divide, mode, a, b); }   \
  HIPCPU_FUNCTION T __##p##rcp_##suffix(T a) { return HIPCPU_ROUNDED(Divide, mode, T(1), a); }     \
  HIPCPU_FUNCTION T __##p##sqrt_##suffix(T a) { return HIPCPU_ROUNDED(Root, mode, a); }
#define HIPCPU_OPERATIONS(suffix, mode)                                 \
  HIPCPU_ARITHMETIC(float, f, suffix, mode)                             \
  HIPCPU_ARITHMETIC(double, d, suffix, mode)                            \
  HIPCPU_FUNCTION float __fmaf_##suffix(float a, float b, float c) {    \
    return HIPCPU_ROUNDED(FusedMultiplyAdd, mode, a, b, c);             \
  }                                                                     \
  HIPCPU_FUNCTION double __fma_##suffix(double a, double b, double c) { \
    return HIPCPU_ROUNDED(FusedMultiplyAdd, mode, a, b, c);             \
  }
#define HIPCPU_CONVERSION(name, Integer, suffix, mode, whole)    \
  HIPCPU_FUNCTION Integer __float2##name##_##suffix(float x) {   \
    return hipcpu::converted<Integer>(whole(x));                 \
  }                                                              \
  HIPCPU_FUNCTION Integer __double2##name##_##suffix(double x) { \
    return hipcpu::converted<Integer>(whole(x));                 \
  }                                                              \
  HIPCPU_FUNCTION float __##name##2float_##suffix(Integer x) {   \
    return hipcpu::roundedToFloat(hipcpu::Rounding::mode, x);    \
  }
#define HIPCPU_ROUNDING(suffix, mode, whole)                           \
  HIPCPU_CONVERSION(int, int, suffix, mode, whole)                     \
  HIPCPU_CONVERSION(uint, unsigned, suffix, mode, whole)               \
  HIPCPU_CONVERSION(ll, long long, suffix, mode, whole)                \
  HIPCPU_CONVERSION(ull, unsigned long long, suffix, mode, whole)      \
  HIPCPU_FUNCTION double __ll2double_##suffix(long long x) {           \
    return hipcpu::roundedToDouble(hipcpu::Rounding::mode, x);         \
  }                                                                    \
  HIPCPU_FUNCTION double __ull2double_##suffix(unsigned long long x) { \
    return hipcpu::roundedToDouble(hipcpu::Rounding::mode, x);         \
  }                                                                    \
  HIPCPU_FUNCTION float __double2float_##suffix(double x) {            \
    return hipcpu::roundedToFloat(hipcpu::Rounding::mode, x);          \
  }
// NOLINTEND(bugprone-macro-parentheses)
HIPCPU_ROUNDING(rn, Nearest, rint)
HIPCPU_ROUNDING(rz, Zero, trunc)
HIPCPU_ROUNDING(ru, Up, ceil)
HIPCPU_ROUNDING(rd, Down, floor)
HIPCPU_FUNCTION double __int2double_rn(int x) { return x; }
HIPCPU_FUNCTION double __uint2double_rn(unsigned x) { return x; }

HIPCPU_OPERATIONS(rn, Nearest)
// ROCm has no directed rounding of arithmetic.
#ifdef __HIP_CPU_CUDA__
HIPCPU_OPERATIONS(rz, Zero)
HIPCPU_OPERATIONS(ru, Up)
HIPCPU_OPERATIONS(rd, Down)
HIPCPU_FUNCTION float __fmaf_ieee_rn(float a, float b, float c) { return __fmaf_rn(a, b, c); }
HIPCPU_FUNCTION float __fmaf_ieee_rz(float a, float b, float c) { return __fmaf_rz(a, b, c); }
HIPCPU_FUNCTION float __fmaf_ieee_ru(float a, float b, float c) { return __fmaf_ru(a, b, c); }
HIPCPU_FUNCTION float __fmaf_ieee_rd(float a, float b, float c) { return __fmaf_rd(a, b, c); }
#endif

#undef HIPCPU_OPERATIONS
#undef HIPCPU_ROUNDING
#undef HIPCPU_CONVERSION
#undef HIPCPU_ARITHMETIC
#undef HIPCPU_ROUNDED
#undef HIPCPU_NORMS
#undef HIPCPU_REAL
#undef HIPCPU_FLOAT_OVERLOAD
