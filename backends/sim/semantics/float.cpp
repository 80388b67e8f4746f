// Vector arithmetic on halves, floats and doubles.
#include <cmath>

#include "backends/sim/semantics/table.h"

namespace hipsim {
namespace {

constexpr double kTwoPi = 6.283185307179586476925;

// The first 1201 bits of 2/pi after the binary point.
constexpr u64 kTwoOverPi[] = {
    0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
    0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
    0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
    0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
    0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b0000};

// It rounds twice, and knows no denormals.
template <typename T>
T multiplyAdd(T a, T b, T c) {
  return flushed(T(flushed(T(flushed(a) * flushed(b))) + flushed(c)));
}

float legacyProduct(float a, float b) { return a == 0 || b == 0 ? 0 : a * b; }

template <typename T>
bool isSignalling(T value) {
  return isNan(value) && ((bitsOf(value) & kQuietBit<T>) == 0);
}

// A quiet NaN loses to a number, and a signalling one wins, as in IEEE mode.
template <typename T>
T choose(T a, T b, bool first) {
  const T number = isNan(b) || first ? a : b;
  const T unlessFirst = isSignalling(b) ? quieted(b) : number;
  return isSignalling(a) ? quieted(a) : unlessFirst;
}
template <typename T>
T minimum(T a, T b) {
  return choose(a, b, a < b || (a == b && isNegative(a)));
}
template <typename T>
T maximum(T a, T b) {
  return choose(a, b, a > b || (a == b && isNegative(b)));
}
template <typename T>
T median(T a, T b, T c) {
  if (isNan(a) || isNan(b) || isNan(c)) return minimum(minimum(a, b), c);
  return maximum(minimum(a, b), minimum(maximum(a, b), c));
}

template <typename T>
T fraction(T a) {
  const T belowOne = fromBits<T>(bitsOf(T(1.0F)) - 1);
  const T result(a - std::floor(+a));
  return result > belowOne ? belowOne : result;
}

// A double holds any float times any power that matters, so this rounds once.
template <typename T>
T scaled(T a, i32 exponent) {
  return T(double{a} * powerOfTwo<double>(lesser(greater(exponent, -400), 400)));
}

template <typename T>
i32 binaryExponent(T a) {
  int exponent = 0;
  if (std::isfinite(+a)) std::frexp(+a, &exponent);
  return exponent;
}

/// The sine of `turns` whole turns, exact at each quarter.
double sineOfTurns(double turns) {
  const double rest = turns == 0 ? turns : turns - std::nearbyint(turns);
  return std::sin(kTwoPi * (std::abs(rest) > 0.25 ? std::copysign(0.5, rest) - rest : rest));
}
double cosineOfTurns(double turns) {
  return sineOfTurns(0.25 - std::abs(turns - std::nearbyint(turns)));
}

/// 53 bits of 2/pi, chosen for reducing `argument`.
double segmentOfTwoOverPi(double argument, u32 segment) {
  const int exponent = exponentOf(argument);
  const int skipped = 53 * static_cast<int>(segment & 31) + greater(exponent - 1077, 0);
  u64 bits = 0;
  for (unsigned at = skipped; at < skipped + 53U; ++at) {
    const u64 word = at / 64 < std::size(kTwoOverPi) ? kTwoOverPi[at / 64] : 0;
    bits = bits << 1 | field(word, 63 - at % 64);
  }
  return std::ldexp(static_cast<double>(bits), (exponent >= 1968 ? 128 : 0) - 53 - skipped);
}

struct CubeFace {
  float id, s, t, majorAxis;
};

CubeFace cubeFace(float x, float y, float z) {
  if (std::abs(z) >= std::abs(x) && std::abs(z) >= std::abs(y))
    return z < 0 ? CubeFace{5, -x, -y, z} : CubeFace{4, x, -y, z};
  if (std::abs(y) >= std::abs(x)) return y < 0 ? CubeFace{3, x, -z, y} : CubeFace{2, x, z, y};
  return x < 0 ? CubeFace{1, z, -y, x} : CubeFace{0, -z, -y, x};
}

// The approximating unit takes and gives no denormal floats, whatever the mode.
template <typename T>
T approximated(T value) {
  return std::is_same_v<T, float> ? flushed(value) : value;
}

// One step of Newton's method keeps two roundings within the hardware's one unit in the last place.
template <typename Real>
Real reciprocalRoot(Real a) {
  const Real estimate = 1 / std::sqrt(a);
  const Real error = fused(-a * estimate, estimate, Real{1});
  return isNan(error) ? estimate : fused(estimate / 2, error, estimate);
}

template <typename T>
void addForAllWidths(const Table& t) {
  using Exponent = std::conditional_t<sizeof(T) == 2, i16, i32>;
  t.vector("v_add_*", [](T a, T b) { return T(a + b); }).counting(1);
  t.vector("v_mul_*", [](T a, T b) { return T(a * b); }).counting(1);
  t.vector("v_fma_*", [](T a, T b, T c) { return fused(a, b, c); }).counting(2);
  t.vector("v_min_*", [](T a, T b) { return minimum(a, b); });
  t.vector("v_max_*", [](T a, T b) { return maximum(a, b); });
  t.vector("v_trunc_*", [](T a) { return T(std::trunc(+a)); });
  t.vector("v_ceil_*", [](T a) { return T(std::ceil(+a)); });
  t.vector("v_floor_*", [](T a) { return T(std::floor(+a)); });
  t.vector("v_rndne_*", [](T a) { return T(std::nearbyint(+a)); });
  t.vector("v_fract_*", [](T a) { return fraction(a); });
  t.vector("v_rcp_*", [](T a) { return approximated(T(1 / approximated(a))); }).counting(1);
  t.vector("v_sqrt_*", [](T a) { return T(std::sqrt(+approximated(a))); }).counting(1);
  t.vector("v_rsq_*", [](T a) { return T(reciprocalRoot(+approximated(a))); }).counting(1);
  t.laneByLane("v_frexp_mant_*", [](T a) { return T(std::ldexp(+a, -binaryExponent(a))); });
  t.laneByLane(sizeof(T) == 2 ? "v_frexp_exp_i16_*" : "v_frexp_exp_i32_*",
               [](T a) -> Exponent { return binaryExponent(a); });
  if constexpr (sizeof(T) == 8) {
    t.laneByLane("v_ldexp_*", [](T a, i32 exponent) { return std::ldexp(a, exponent); });
  } else {
    t.vector("v_ldexp_*", [](T a, Exponent exponent) { return scaled(a, exponent); });
  }
}

template <typename T>
void addForHalfAndFloat(const Table& t) {
  constexpr u32 kTraits = sizeof(T) == 2 ? u32{kKeepsOtherHalf} : 0;
  t.vector("v_sub_*", [](T a, T b) { return T(a - b); }).counting(1);
  t.vector("v_subrev_*", [](T a, T b) { return T(b - a); }).counting(1);
  t.vector("v_mad_*", [](T a, T b, T c) { return multiplyAdd(a, b, c); }).counting(2);
  t.alias("v_mac_*", "v_mad_*").with(kAccumulates);
  t.alias("v_madmk_*", "v_mad_*").with(kLiteralFactor);
  t.alias("v_madak_*", "v_mad_*").with(kLiteralAddend);
  t.vector("v_min3_*", [](T a, T b, T c) { return minimum(minimum(a, b), c); }).with(kTraits);
  t.vector("v_max3_*", [](T a, T b, T c) { return maximum(maximum(a, b), c); }).with(kTraits);
  t.laneByLane("v_med3_*", [](T a, T b, T c) { return median(a, b, c); }).with(kTraits);
  t.laneByLane("v_exp_*", [](T a) { return approximated(T(std::exp2(+a))); }).counting(1);
  t.laneByLane("v_log_*", [](T a) { return T(std::log2(+approximated(a))); }).counting(1);
  t.laneByLane("v_sin_*", [](T a) { return T(sineOfTurns(a)); }).counting(1);
  t.laneByLane("v_cos_*", [](T a) { return T(cosineOfTurns(a)); }).counting(1);
}

void addVariants(const Table& t) {
  for (const char* name : {"v_add_f32", "v_sub_f32", "v_subrev_f32", "v_mul_f32", "v_fma_f32",
                           "v_rcp_f32", "v_sqrt_f32", "v_rsq_f32"})
    t.alias(name, name).with(kFlushedByHost);
  t.alias("v_fmac_f32", "v_fma_f32").with(kAccumulates);
  t.alias("v_fmac_f64", "v_fma_f64").with(kAccumulates);
  t.alias("v_rcp_iflag_f32", "v_rcp_f32");
  t.alias("v_exp_legacy_f32", "v_exp_f32");
  t.alias("v_log_legacy_f32", "v_log_f32");
  t.alias("v_mad_legacy_f16", "v_mad_f16");
  t.alias("v_fma_legacy_f16", "v_fma_f16");
  t.alias("v_mad_f16", "v_mad_legacy_f16").with(kKeepsOtherHalf);
  t.alias("v_fma_f16", "v_fma_legacy_f16").with(kKeepsOtherHalf);
  t.laneByLane("v_mul_legacy_f32", [](float a, float b) {
     return legacyProduct(a, b);
   }).counting(1);
  t.laneByLane("v_mad_legacy_f32", [](float a, float b, float c) {
     return multiplyAdd(legacyProduct(flushed(a), flushed(b)), 1.0F, c);
   }).counting(2);
  t.laneByLane("v_trig_preop_f64", [](double a, u32 b) { return segmentOfTwoOverPi(a, b); });
  t.laneByLane("v_cubeid_f32", [](float x, float y, float z) { return cubeFace(x, y, z).id; });
  t.laneByLane("v_cubesc_f32", [](float x, float y, float z) { return cubeFace(x, y, z).s; });
  t.laneByLane("v_cubetc_f32", [](float x, float y, float z) { return cubeFace(x, y, z).t; });
  t.laneByLane("v_cubema_f32",
               [](float x, float y, float z) { return 2 * cubeFace(x, y, z).majorAxis; });
}

}  // namespace

void addFloatArithmetic(const Table& table) {
  addForAllWidths<Half>(table.withSuffix("f16"));
  addForAllWidths<float>(table.withSuffix("f32"));
  addForAllWidths<double>(table.withSuffix("f64"));
  addForHalfAndFloat<Half>(table.withSuffix("f16"));
  addForHalfAndFloat<float>(table.withSuffix("f32"));
  addVariants(table);
}

}  // namespace hipsim
