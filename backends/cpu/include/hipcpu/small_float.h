// Defines a 16-bit floating-point type, its pair and their functions. half.h and bfloat16.h each
// include it once, with these macros:
//   HIPCPU_SMALL, HIPCPU_PAIR, HIPCPU_SMALL_RAW, HIPCPU_PAIR_RAW: the types;
//   HIPCPU_FRACTION_BITS: 10 or 7;
//   HIPCPU_NAMED(before, after): the name of a function that has the type's name inside it.
// Arithmetic is done in double and rounded once. A HIP source gets what ROCm 6.4 computes, even
// where that is a fault of ROCm's, since the program would meet it on the GPU.

#if defined(__HIP_CPU_CUDA__)
#define HIPCPU_PER_PLATFORM(cuda, rocmHalf, rocmBfloat16) cuda
#elif HIPCPU_FRACTION_BITS == 10
#define HIPCPU_PER_PLATFORM(cuda, rocmHalf, rocmBfloat16) rocmHalf
#else
#define HIPCPU_PER_PLATFORM(cuda, rocmHalf, rocmBfloat16) rocmBfloat16
#endif
// ROCm has fewer functions for bfloat16 than for half.
#define HIPCPU_IS_ROCM_BFLOAT16 HIPCPU_PER_PLATFORM(0, 0, 1)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names, types and operators.

// The types

struct HIPCPU_SMALL {
  unsigned short bits;

  HIPCPU_SMALL() = default;
  constexpr HIPCPU_SMALL(const HIPCPU_SMALL_RAW& raw) : bits(raw.x) {}
  template <typename T, std::enable_if_t<hipcpu::kIsNumber<T>, int> = 0>
  HIPCPU_SMALL(T value) : HIPCPU_SMALL(value, hipcpu::Rounding::Nearest) {}
  HIPCPU_SMALL(float value) : HIPCPU_SMALL(value, hipcpu::Rounding::Nearest) {}
  template <typename T>
  HIPCPU_SMALL(T value, hipcpu::Rounding mode)
      : bits(hipcpu::toSmallFloat(hipcpu::widened(value), HIPCPU_FRACTION_BITS, mode)) {}

  operator float() const { return hipcpu::fromSmallFloat(bits, HIPCPU_FRACTION_BITS); }
  operator HIPCPU_SMALL_RAW() const { return HIPCPU_BIT_CAST(HIPCPU_SMALL_RAW, bits); }

  // A volatile value is read and written through the raw type.
  template <int = 0>
  HIPCPU_SMALL& operator=(const HIPCPU_SMALL_RAW& raw) {
    bits = raw.x;
    return *this;
  }
  template <int = 0>
  void operator=(const HIPCPU_SMALL_RAW& raw) volatile {
    bits = raw.x;
  }
  operator HIPCPU_SMALL_RAW() const volatile {
    const unsigned short value = bits;
    return HIPCPU_BIT_CAST(HIPCPU_SMALL_RAW, value);
  }
};

struct alignas(4) HIPCPU_PAIR {
  HIPCPU_SMALL x, y;

  HIPCPU_PAIR() = default;
  constexpr HIPCPU_PAIR(const HIPCPU_SMALL& x, const HIPCPU_SMALL& y) : x(x), y(y) {}
  HIPCPU_PAIR(const HIPCPU_PAIR_RAW& raw) { *this = HIPCPU_BIT_CAST(HIPCPU_PAIR, raw); }
  operator HIPCPU_PAIR_RAW() const { return HIPCPU_BIT_CAST(HIPCPU_PAIR_RAW, *this); }
#if HIPCPU_IS_ROCM_BFLOAT16
  operator float2() const { return {float(x), float(y)}; }
#endif
};

// Arithmetic

#define HIPCPU_UNARY(name, pairName, value)               \
  HIPCPU_FUNCTION HIPCPU_SMALL name(HIPCPU_SMALL small) { \
    const double a = float(small);                        \
    return value;                                         \
  }                                                       \
  HIPCPU_FUNCTION HIPCPU_PAIR pairName(HIPCPU_PAIR a) { return {name(a.x), name(a.y)}; }
#define HIPCPU_SCALAR_BINARY(name, value)                                      \
  HIPCPU_FUNCTION HIPCPU_SMALL name(HIPCPU_SMALL first, HIPCPU_SMALL second) { \
    const double a = float(first), b = float(second);                          \
    return value;                                                              \
  }
#define HIPCPU_PAIR_BINARY(name, pairName)                             \
  HIPCPU_FUNCTION HIPCPU_PAIR pairName(HIPCPU_PAIR a, HIPCPU_PAIR b) { \
    return {name(a.x, b.x), name(a.y, b.y)};                           \
  }
#define HIPCPU_BINARY(name, pairName, value) \
  HIPCPU_SCALAR_BINARY(name, value) HIPCPU_PAIR_BINARY(name, pairName)
#define HIPCPU_FUSED(name, pairName, value)                                                        \
  HIPCPU_FUNCTION HIPCPU_SMALL name(HIPCPU_SMALL a, HIPCPU_SMALL b, HIPCPU_SMALL c) {              \
    const double sum = HIPCPU_PER_PLATFORM(hipcpu::fusedToOdd, hipcpu::fusedToOdd, fmaf)(a, b, c); \
    return value;                                                                                  \
  }                                                                                                \
  HIPCPU_FUNCTION HIPCPU_PAIR pairName(HIPCPU_PAIR a, HIPCPU_PAIR b, HIPCPU_PAIR c) {              \
    return {name(a.x, b.x, c.x), name(a.y, b.y, c.y)};                                             \
  }

HIPCPU_BINARY(__hadd, __hadd2, a + b)
HIPCPU_BINARY(__hsub, __hsub2, a - b)
HIPCPU_BINARY(__hmul, __hmul2, a* b)
HIPCPU_BINARY(__hdiv, __h2div, a / b)
HIPCPU_FUSED(__hfma, __hfma2, sum)
HIPCPU_SCALAR_BINARY(__hmin, hipcpu::leastNumber(a, b))
HIPCPU_SCALAR_BINARY(__hmax, -hipcpu::leastNumber(-a, -b))
HIPCPU_UNARY(__hneg, __hneg2, -a)
HIPCPU_UNARY(__habs, __habs2, fabs(a))
HIPCPU_UNARY(hsqrt, h2sqrt, sqrt(a))
HIPCPU_UNARY(hrsqrt, h2rsqrt, 1 / sqrt(a))
HIPCPU_UNARY(hrcp, h2rcp, 1 / a)
HIPCPU_UNARY(hexp, h2exp, exp(a))
HIPCPU_UNARY(hexp2, h2exp2, exp2(a))
HIPCPU_UNARY(hexp10, h2exp10, exp10(a))
HIPCPU_UNARY(hlog, h2log, log(a))
HIPCPU_UNARY(hlog2, h2log2, log2(a))
HIPCPU_UNARY(hlog10, h2log10, log10(a))
HIPCPU_UNARY(hsin, h2sin, sin(a))
HIPCPU_UNARY(hcos, h2cos, cos(a))
HIPCPU_UNARY(hfloor, h2floor, floor(a))
HIPCPU_UNARY(hceil, h2ceil, ceil(a))
HIPCPU_UNARY(hrint, h2rint, rint(a))
HIPCPU_UNARY(htrunc, h2trunc, trunc(a))

#if HIPCPU_PER_PLATFORM(1, 0, 1)
HIPCPU_PAIR_BINARY(__hmin, __hmin2)
HIPCPU_PAIR_BINARY(__hmax, __hmax2)
#endif
#if !HIPCPU_IS_ROCM_BFLOAT16
HIPCPU_BINARY(__hadd_sat, __hadd2_sat, hipcpu::clampedToUnit(a + b))
HIPCPU_BINARY(__hsub_sat, __hsub2_sat, hipcpu::clampedToUnit(a - b))
HIPCPU_BINARY(__hmul_sat, __hmul2_sat, hipcpu::clampedToUnit(a* b))
HIPCPU_FUSED(__hfma_sat, __hfma2_sat, hipcpu::clampedToUnit(sum))
HIPCPU_SCALAR_BINARY(__hmin_nan, isunordered(a, b) ? NAN : hipcpu::leastNumber(a, b))
HIPCPU_SCALAR_BINARY(__hmax_nan, isunordered(a, b) ? NAN : -hipcpu::leastNumber(-a, -b))
#endif
#ifdef __HIP_CPU_CUDA__
HIPCPU_BINARY(__hadd_rn, __hadd2_rn, a + b)
HIPCPU_BINARY(__hsub_rn, __hsub2_rn, a - b)
HIPCPU_BINARY(__hmul_rn, __hmul2_rn, a* b)
HIPCPU_FUSED(__hfma_relu, __hfma2_relu, sum <= 0 ? 0 : sum)
HIPCPU_PAIR_BINARY(__hmin_nan, __hmin2_nan)
HIPCPU_PAIR_BINARY(__hmax_nan, __hmax2_nan)
HIPCPU_UNARY(htanh, h2tanh, tanh(a))
HIPCPU_UNARY(htanh_approx, h2tanh_approx, tanh(a))
HIPCPU_FUNCTION HIPCPU_PAIR __hcmadd(HIPCPU_PAIR a, HIPCPU_PAIR b, HIPCPU_PAIR c) {
  return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}
#endif

#define HIPCPU_OPERATOR(T, op, name)                                           \
  HIPCPU_FUNCTION T operator op(const T& a, const T& b) { return name(a, b); } \
  HIPCPU_FUNCTION T& operator op## = (T & a, const T& b) { return a = name(a, b); }
#define HIPCPU_STEP(T, op, name, one)                               \
  HIPCPU_FUNCTION T& operator op(T& a) { return a = name(a, one); } \
  HIPCPU_FUNCTION T operator op(T& a, int) {                        \
    const T old = a;                                                \
    a = name(a, one);                                               \
    return old;                                                     \
  }
#define HIPCPU_OPERATORS(T, count, divide, one)         \
  HIPCPU_OPERATOR(T, +, __hadd##count)                  \
  HIPCPU_OPERATOR(T, -, __hsub##count)                  \
  HIPCPU_OPERATOR(T, *, __hmul##count)                  \
  HIPCPU_OPERATOR(T, /, divide)                         \
  HIPCPU_STEP(T, ++, __hadd##count, one)                \
  HIPCPU_STEP(T, --, __hsub##count, one)                \
  HIPCPU_FUNCTION T operator+(const T& a) { return a; } \
  HIPCPU_FUNCTION T operator-(const T& a) { return __hneg##count(a); }
HIPCPU_OPERATORS(HIPCPU_SMALL, , __hdiv, HIPCPU_SMALL(1))
HIPCPU_OPERATORS(HIPCPU_PAIR, 2, __h2div, HIPCPU_PAIR(1, 1))

// Comparisons. A name with "u" is true for a NaN.

#define HIPCPU_TEST(name, value)                                       \
  HIPCPU_FUNCTION bool name(HIPCPU_SMALL first, HIPCPU_SMALL second) { \
    const float a = first, b = second;                                 \
    return value;                                                      \
  }
HIPCPU_TEST(__heq, a == b)
HIPCPU_TEST(__hne, HIPCPU_PER_PLATFORM(a<b || a> b, a != b, a != b))
HIPCPU_TEST(__hlt, a < b)
HIPCPU_TEST(__hle, a <= b)
HIPCPU_TEST(__hgt, a > b)
HIPCPU_TEST(__hge, a >= b)
HIPCPU_TEST(__hequ, !(a < b || a > b))
HIPCPU_TEST(__hneu, a != b)
HIPCPU_TEST(__hltu, !(a >= b))
HIPCPU_TEST(__hleu, !(a > b))
HIPCPU_TEST(__hgtu, !(a <= b))
HIPCPU_TEST(__hgeu, !(a < b))
HIPCPU_FUNCTION bool __hisnan(HIPCPU_SMALL a) { return __hneu(a, a); }
HIPCPU_FUNCTION HIPCPU_PER_PLATFORM(int, bool, int) __hisinf(HIPCPU_SMALL a) {
  const int sign = __builtin_isinf_sign(float(a));
  return HIPCPU_PER_PLATFORM(sign, sign != 0, sign != 0);
}
HIPCPU_FUNCTION HIPCPU_PAIR __hisnan2(HIPCPU_PAIR a) {
  return {__hisnan(a.x), HIPCPU_IS_ROCM_BFLOAT16 || __hisnan(a.y)};
}

#define HIPCPU_PAIR_TEST(Result, name, ...) \
  HIPCPU_FUNCTION Result name(const HIPCPU_PAIR& a, const HIPCPU_PAIR& b) { return __VA_ARGS__; }
#define HIPCPU_EACH(test) \
  HIPCPU_PAIR_TEST(HIPCPU_PAIR, __h##test##2, {__h##test(a.x, b.x), __h##test(a.y, b.y)})
#define HIPCPU_BOTH(name, test) \
  HIPCPU_PAIR_TEST(bool, name, __h##test(a.x, b.x) && __h##test(a.y, b.y))
#define HIPCPU_MASK(test)                       \
  HIPCPU_PAIR_TEST(unsigned, __h##test##2_mask, \
                   (__h##test(a.x, b.x) ? 0xffffU : 0) | (__h##test(a.y, b.y) ? 0xffff0000U : 0))
#if defined(__HIP_CPU_CUDA__)
#define HIPCPU_FORMS(test, name) HIPCPU_EACH(test) HIPCPU_BOTH(name, test) HIPCPU_MASK(test)
#define HIPCPU_PAIR_TESTS(test) \
  HIPCPU_FORMS(test, __hb##test##2) HIPCPU_FORMS(test##u, __hb##test##u2)
#else
#define HIPCPU_FORMS(test, name) HIPCPU_EACH(test) HIPCPU_BOTH(name, test)
#if HIPCPU_IS_ROCM_BFLOAT16
#define HIPCPU_PAIR_TESTS(test) \
  HIPCPU_FORMS(test, __hb##test##2) HIPCPU_BOTH(__hb##test##u2, test##u)
#else
// ROCm's tests of both halves are ordered, whatever their names say.
#define HIPCPU_PAIR_TESTS(test) \
  HIPCPU_FORMS(test, __hb##test##2) HIPCPU_BOTH(__hb##test##u2, test) HIPCPU_EACH(test##u)
#endif
#endif
HIPCPU_PAIR_TESTS(eq)
HIPCPU_PAIR_TESTS(lt)
HIPCPU_PAIR_TESTS(le)
HIPCPU_PAIR_TESTS(ge)
#if HIPCPU_IS_ROCM_BFLOAT16
HIPCPU_PAIR_TEST(HIPCPU_PAIR, __hgt2, {__hgt(a.x, b.x), true})
HIPCPU_BOTH(__hbgt2, gt)
HIPCPU_BOTH(__hbgtu2, gtu)
HIPCPU_EACH(ne)
HIPCPU_BOTH(__hbne2, ne)
HIPCPU_PAIR_TEST(bool, __hbneu2, __hneu(a.x, b.x) || __hneu(a.y, b.y))
#else
HIPCPU_PAIR_TESTS(gt)
HIPCPU_PAIR_TESTS(ne)
#endif

#define HIPCPU_COMPARISON(op, value, pairValue)                                                    \
  HIPCPU_FUNCTION bool operator op(const HIPCPU_SMALL& a, const HIPCPU_SMALL& b) { return value; } \
  HIPCPU_PAIR_TEST(bool, operator op, pairValue)
// ROCm compares the low half of a bfloat16 pair with both halves of the other.
#define HIPCPU_ORDER(op, test, rocmHalf, rocmHalves)                                     \
  HIPCPU_COMPARISON(op, HIPCPU_PER_PLATFORM(__h##test(a, b), rocmHalf, __h##test(a, b)), \
                    HIPCPU_PER_PLATFORM(__hb##test##2(a, b), rocmHalves,                 \
                                        __h##test(a.x, b.x) && __h##test(a.x, b.y)))
HIPCPU_COMPARISON(==, __heq(a, b), __hbeq2(a, b))
HIPCPU_COMPARISON(!=, __hneu(a, b), HIPCPU_PER_PLATFORM(__hbneu2(a, b), !(a == b), !(a == b)))
HIPCPU_ORDER(<, lt, __hlt(a, b), __hblt2(a, b))
HIPCPU_ORDER(>, gt, __hgt(a, b), __hbgt2(a, b))
HIPCPU_ORDER(<=, le, !(b < a), !(b < a))
HIPCPU_ORDER(>=, ge, !(a < b), !(a < b))

// Conversions

#define HIPCPU_CONVERSION(Result, before, after, parameters, ...) \
  HIPCPU_FUNCTION Result HIPCPU_NAMED(before, after) parameters { return __VA_ARGS__; }
HIPCPU_CONVERSION(HIPCPU_SMALL, __float2, , (float a), a)
HIPCPU_CONVERSION(HIPCPU_SMALL, __ushort_as_, , (unsigned short a),
                  HIPCPU_BIT_CAST(HIPCPU_SMALL, a))
HIPCPU_CONVERSION(HIPCPU_SMALL, __short_as_, , (short a), HIPCPU_BIT_CAST(HIPCPU_SMALL, a))
HIPCPU_CONVERSION(HIPCPU_SMALL, __low2, , (HIPCPU_PAIR a), a.x)
HIPCPU_CONVERSION(HIPCPU_SMALL, __high2, , (HIPCPU_PAIR a), a.y)
HIPCPU_CONVERSION(float, __, 2float, (HIPCPU_SMALL a), a)
HIPCPU_CONVERSION(unsigned short, __, _as_ushort, (HIPCPU_SMALL a), a.bits)
HIPCPU_CONVERSION(short, __, _as_short, (HIPCPU_SMALL a), a.bits)
HIPCPU_CONVERSION(float2, __, 22float2, (HIPCPU_PAIR a), make_float2(a.x, a.y))
HIPCPU_CONVERSION(HIPCPU_PAIR, __float22, 2_rn, (float2 a), {a.x, a.y})
HIPCPU_CONVERSION(HIPCPU_PAIR, __halves2, 2, (HIPCPU_SMALL a, HIPCPU_SMALL b), {a, b})
HIPCPU_CONVERSION(HIPCPU_PAIR, __low2, 2, (HIPCPU_PAIR a), {a.x, a.x})
HIPCPU_CONVERSION(HIPCPU_PAIR, __high2, 2, (HIPCPU_PAIR a), {a.y, a.y})
HIPCPU_CONVERSION(HIPCPU_PAIR, __lows2, 2, (HIPCPU_PAIR a, HIPCPU_PAIR b), {a.x, b.x})
HIPCPU_CONVERSION(HIPCPU_PAIR, __highs2, 2, (HIPCPU_PAIR a, HIPCPU_PAIR b), {a.y, b.y})
HIPCPU_FUNCTION HIPCPU_PAIR __lowhigh2highlow(HIPCPU_PAIR a) { return {a.y, a.x}; }
HIPCPU_FUNCTION float __low2float(HIPCPU_PAIR a) { return a.x; }
HIPCPU_FUNCTION float __high2float(HIPCPU_PAIR a) { return a.y; }
#if HIPCPU_PER_PLATFORM(1, 0, 1)
HIPCPU_CONVERSION(HIPCPU_SMALL, __double2, , (double a), a)
#endif

#ifdef __HIP_CPU_CUDA__
#define HIPCPU_FROM_FLOAT(mode) hipcpu::Rounding::mode
#define HIPCPU_FROM_INTEGER(mode) hipcpu::Rounding::mode
#define HIPCPU_WHOLE(whole) whole
#else
// ROCm honours the rounding in a name only for a float, and only on the device.
#define HIPCPU_FROM_FLOAT(mode) \
  hipcpu::onDevice() ? hipcpu::Rounding::mode : hipcpu::Rounding::Nearest
#define HIPCPU_FROM_INTEGER(mode) hipcpu::Rounding::Nearest
#define HIPCPU_WHOLE(whole) trunc
#endif
#define HIPCPU_INTEGER(name, Integer, suffix, mode, whole)                     \
  HIPCPU_CONVERSION(Integer, __, 2##name##suffix, (HIPCPU_SMALL a),            \
                    hipcpu::converted<Integer>(HIPCPU_WHOLE(whole)(float(a)))) \
  HIPCPU_CONVERSION(HIPCPU_SMALL, __##name##2, suffix, (Integer a), {a, HIPCPU_FROM_INTEGER(mode)})
#define HIPCPU_ROUNDING(suffix, mode, whole)                                                 \
  HIPCPU_CONVERSION(HIPCPU_SMALL, __float2, suffix, (float a), {a, HIPCPU_FROM_FLOAT(mode)}) \
  HIPCPU_INTEGER(short, short, suffix, mode, whole)                                          \
  HIPCPU_INTEGER(ushort, unsigned short, suffix, mode, whole)                                \
  HIPCPU_INTEGER(int, int, suffix, mode, whole)                                              \
  HIPCPU_INTEGER(uint, unsigned, suffix, mode, whole)                                        \
  HIPCPU_INTEGER(ll, long long, suffix, mode, whole)                                         \
  HIPCPU_INTEGER(ull, unsigned long long, suffix, mode, whole)
#if !HIPCPU_IS_ROCM_BFLOAT16
HIPCPU_ROUNDING(_rn, Nearest, rint)
HIPCPU_ROUNDING(_rz, Zero, trunc)
HIPCPU_ROUNDING(_ru, Up, ceil)
HIPCPU_ROUNDING(_rd, Down, floor)
HIPCPU_CONVERSION(HIPCPU_PAIR, make_, 2, (HIPCPU_SMALL a, HIPCPU_SMALL b), {a, b})
HIPCPU_CONVERSION(HIPCPU_PAIR, __float2, 2_rn, (float a), {a, a})
HIPCPU_CONVERSION(HIPCPU_PAIR, __floats2, 2_rn, (float a, float b), {a, b})
#endif

// Atomics and shuffles

#ifdef __HIP_CPU_CUDA__
HIPCPU_CONVERSION(signed char, __, 2char_rz, (HIPCPU_SMALL a), hipcpu::saturated<signed char>(a))
HIPCPU_CONVERSION(unsigned char, __, 2uchar_rz, (HIPCPU_SMALL a),
                  hipcpu::saturated<unsigned char>(a))
HIPCPU_FUNCTION HIPCPU_SMALL atomicAdd(HIPCPU_SMALL* address, HIPCPU_SMALL value) {
  return hipcpu::atomicSum(address, value);
}
#endif
HIPCPU_FUNCTION HIPCPU_PAIR HIPCPU_EITHER(unsafeAtomicAdd, atomicAdd)(HIPCPU_PAIR* address,
                                                                      HIPCPU_PAIR value) {
  return hipcpu::atomicSum(address, value);
}
#if !HIPCPU_IS_ROCM_BFLOAT16
HIPCPU_SHUFFLES(HIPCPU_SMALL)
HIPCPU_SHUFFLES(HIPCPU_PAIR)
#endif

// NOLINTEND(bugprone-macro-parentheses)

#undef HIPCPU_PER_PLATFORM
#undef HIPCPU_IS_ROCM_BFLOAT16
#undef HIPCPU_UNARY
#undef HIPCPU_SCALAR_BINARY
#undef HIPCPU_PAIR_BINARY
#undef HIPCPU_BINARY
#undef HIPCPU_FUSED
#undef HIPCPU_OPERATOR
#undef HIPCPU_STEP
#undef HIPCPU_OPERATORS
#undef HIPCPU_TEST
#undef HIPCPU_PAIR_TEST
#undef HIPCPU_EACH
#undef HIPCPU_BOTH
#undef HIPCPU_MASK
#undef HIPCPU_FORMS
#undef HIPCPU_PAIR_TESTS
#undef HIPCPU_COMPARISON
#undef HIPCPU_ORDER
#undef HIPCPU_CONVERSION
#undef HIPCPU_FROM_FLOAT
#undef HIPCPU_FROM_INTEGER
#undef HIPCPU_WHOLE
#undef HIPCPU_INTEGER
#undef HIPCPU_ROUNDING
#undef HIPCPU_SMALL
#undef HIPCPU_PAIR
#undef HIPCPU_SMALL_RAW
#undef HIPCPU_PAIR_RAW
#undef HIPCPU_FRACTION_BITS
#undef HIPCPU_NAMED
