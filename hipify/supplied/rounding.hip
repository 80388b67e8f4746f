// Arithmetic with a stated rounding. A directed result is the nearest one, moved by one step if the
// sign of its error asks for that.
#include <hip/hip_runtime.h>

// hipify_rounding: to nearest, towards zero, down and up.
enum hipify_rounding { hipify_rn, hipify_rz, hipify_rd, hipify_ru };

// hipify_plus: a sum that the compiler never fuses with a product.
template <typename T>
__device__ inline T hipify_plus(T a, T b) {
#if defined(__HIP_PLATFORM_NVIDIA__)
  return sizeof(T) == 4 ? __fadd_rn(a, b) : __dadd_rn(a, b);
#else
#ifdef __clang__
#pragma clang fp contract(off)
#endif
  return a + b;
#endif
}

// hipify_times: a product that the compiler never fuses with a sum.
template <typename T>
__device__ inline T hipify_times(T a, T b) {
#if defined(__HIP_PLATFORM_NVIDIA__)
  return sizeof(T) == 4 ? __fmul_rn(a, b) : __dmul_rn(a, b);
#else
#ifdef __clang__
#pragma clang fp contract(off)
#endif
  return a * b;
#endif
}

// hipify_round: `error` has the sign of the exact result minus `nearest`.
template <hipify_rounding Mode, typename T>
__device__ inline T hipify_round(T nearest, double error) {
  const bool up = error > 0 && (Mode == hipify_ru || (Mode == hipify_rz && nearest < 0));
  const bool down = error < 0 && (Mode == hipify_rd || (Mode == hipify_rz && nearest > 0));
  if (!up && !down) return nearest;
  const T goal = up ? INFINITY : -INFINITY;
  const T next =
      sizeof(T) == 4 ? nextafterf(nearest, goal) : nextafter(double{nearest}, double{goal});
  // ROCm 5.2 steps from the least negative number to +0.
  return next == 0 && nearest < 0 ? -T(0) : next;
}

// hipify_sum_error: exactly what the rounded sum of `a` and `b` lacks.
template <typename T>
__device__ inline T hipify_sum_error(T a, T b) {
  const bool isFirstLarger = fabs(a) >= fabs(b);
  const T added = hipify_plus(hipify_plus(a, b), isFirstLarger ? -a : -b);
  return hipify_plus(isFirstLarger ? b : a, -added);
}

// hipify_sign_of_fma: the sign of a * b + c. A result that underflows still keeps its sign bit.
__device__ inline double hipify_sign_of_fma(double a, double b, double c) {
  const double result = fma(a, b, c);
  return result != 0 ? result : copysign(1.0, result) - copysign(1.0, fma(-a, b, -c));
}

// hipify_fma_error: has the sign of a * b + c - nearest.
__device__ inline double hipify_fma_error(double a, double b, double c, double nearest) {
  if (a == 0 || b == 0 || !isfinite(a) || !isfinite(b) || !isfinite(c)) return 0;
  // Scaled so that nothing overflows or underflows. Of a tiny term, only the sign counts.
  int first = 0;
  int second = 0;
  a = frexp(a, &first);
  b = frexp(b, &second);
  const int scale = first + second;
  const int lead = c == 0 ? 0 : ilogb(c) - scale;
  if (lead > 120) return a * b;
  c = lead < -200 ? copysign(1e-60, c) : ldexp(c, -scale);
  nearest = ldexp(nearest, -scale);
  if (fma(a, b, c) != nearest) return fma(a, b, c) - nearest;
  const double high = hipify_times(a, b);
  const double low = fma(a, b, -high);
  const double rest = hipify_plus(c, low);
  return hipify_plus(high, rest) - nearest + hipify_sum_error(high, rest) +
         hipify_sum_error(c, low);
}

// hipify_sum: a + b. Rounded down, a sum that cancels is -0.
template <hipify_rounding Mode, typename T>
__device__ inline T hipify_sum(T a, T b) {
  const T nearest = hipify_plus(a, b);
  if (Mode == hipify_rd && nearest == 0) return -hipify_plus(-a, -b);
  return hipify_round<Mode>(nearest, hipify_sum_error(a, b));
}

// hipify_product: a * b.
template <hipify_rounding Mode, typename T>
__device__ inline T hipify_product(T a, T b) {
  const T nearest = hipify_times(a, b);
  return hipify_round<Mode>(nearest, hipify_sign_of_fma(a, b, -nearest));
}

// hipify_quotient: a / b.
template <hipify_rounding Mode, typename T>
__device__ inline T hipify_quotient(T a, T b) {
  const T nearest = a / b;
  const double remainder = hipify_sign_of_fma(-nearest, b, a);
  return hipify_round<Mode>(nearest, b < 0 ? -remainder : remainder);
}

// hipify_root: the square root.
template <hipify_rounding Mode, typename T>
__device__ inline T hipify_root(T a) {
  const T nearest = sqrt(double{a});
  return a > 0 ? hipify_round<Mode>(nearest, hipify_sign_of_fma(-nearest, nearest, a)) : nearest;
}

// hipify_fmaf: __fmaf_rd and its kin.
template <hipify_rounding Mode>
__device__ inline float hipify_fmaf(float a, float b, float c) {
  const float nearest = fmaf(a, b, c);
  const double error = hipify_fma_error(a, b, c, nearest);
  if (Mode == hipify_rd && nearest == 0 && error == 0) return -fmaf(-a, b, -c);
  return hipify_round<Mode>(nearest, error);
}

// hipify_fma: __fma_rd and its kin.
template <hipify_rounding Mode>
__device__ inline double hipify_fma(double a, double b, double c) {
  const double nearest = fma(a, b, c);
  const double error = hipify_fma_error(a, b, c, nearest);
  if (Mode == hipify_rd && nearest == 0 && error == 0) return -fma(-a, b, -c);
  return hipify_round<Mode>(nearest, error);
}

// hipify_fadd: __fadd_rd and its kin.
template <hipify_rounding Mode>
__device__ inline float hipify_fadd(float a, float b) {
  return hipify_sum<Mode>(a, b);
}

// hipify_fsub: __fsub_rd and its kin.
template <hipify_rounding Mode>
__device__ inline float hipify_fsub(float a, float b) {
  return hipify_sum<Mode>(a, -b);
}

// hipify_fmul: __fmul_rd and its kin.
template <hipify_rounding Mode>
__device__ inline float hipify_fmul(float a, float b) {
  return hipify_product<Mode>(a, b);
}

// hipify_fdiv: __fdiv_rd and its kin.
template <hipify_rounding Mode>
__device__ inline float hipify_fdiv(float a, float b) {
  return hipify_quotient<Mode>(a, b);
}

// hipify_frcp: __frcp_rd and its kin.
template <hipify_rounding Mode>
__device__ inline float hipify_frcp(float a) {
  return hipify_quotient<Mode>(1.0F, a);
}

// hipify_fsqrt: __fsqrt_rd and its kin.
template <hipify_rounding Mode>
__device__ inline float hipify_fsqrt(float a) {
  return hipify_root<Mode>(a);
}

// hipify_fadd_rn: __fadd_rn.
__device__ inline float hipify_fadd_rn(float a, float b) { return hipify_plus(a, b); }

// hipify_fsub_rn: __fsub_rn.
__device__ inline float hipify_fsub_rn(float a, float b) { return hipify_plus(a, -b); }

// hipify_fmul_rn: __fmul_rn.
__device__ inline float hipify_fmul_rn(float a, float b) { return hipify_times(a, b); }

// hipify_dadd: __dadd_rd and its kin.
template <hipify_rounding Mode>
__device__ inline double hipify_dadd(double a, double b) {
  return hipify_sum<Mode>(a, b);
}

// hipify_dsub: __dsub_rd and its kin.
template <hipify_rounding Mode>
__device__ inline double hipify_dsub(double a, double b) {
  return hipify_sum<Mode>(a, -b);
}

// hipify_dmul: __dmul_rd and its kin.
template <hipify_rounding Mode>
__device__ inline double hipify_dmul(double a, double b) {
  return hipify_product<Mode>(a, b);
}

// hipify_ddiv: __ddiv_rd and its kin.
template <hipify_rounding Mode>
__device__ inline double hipify_ddiv(double a, double b) {
  return hipify_quotient<Mode>(a, b);
}

// hipify_drcp: __drcp_rd and its kin.
template <hipify_rounding Mode>
__device__ inline double hipify_drcp(double a) {
  return hipify_quotient<Mode>(1.0, a);
}

// hipify_dsqrt: __dsqrt_rd and its kin.
template <hipify_rounding Mode>
__device__ inline double hipify_dsqrt(double a) {
  return hipify_root<Mode>(a);
}

// hipify_dadd_rn: __dadd_rn.
__device__ inline double hipify_dadd_rn(double a, double b) { return hipify_plus(a, b); }

// hipify_dsub_rn: __dsub_rn.
__device__ inline double hipify_dsub_rn(double a, double b) { return hipify_plus(a, -b); }

// hipify_dmul_rn: __dmul_rn.
__device__ inline double hipify_dmul_rn(double a, double b) { return hipify_times(a, b); }

// hipify_fsqrt_rn: __fsqrt_rn.
__device__ inline float hipify_fsqrt_rn(float a) { return static_cast<float>(sqrt(double{a})); }

// hipify_frsqrt_rn: __frsqrt_rn.
__device__ inline float hipify_frsqrt_rn(float a) {
  return static_cast<float>(1 / sqrt(double{a}));
}

// hipify_saturatef: clamps to the range from 0 to 1. A NaN becomes 0.
__host__ __device__ inline float hipify_saturatef(float a) { return a > 0 ? fminf(a, 1) : 0; }

// hipify_to_integer: rounds and saturates. A NaN becomes 0, or in 64 bits the top bit alone.
template <typename Integer, hipify_rounding Mode>
__host__ __device__ inline Integer hipify_to_integer(double value) {
  const bool isSigned = Integer(-1) < Integer(1);
  const Integer most = static_cast<Integer>(~0ULL >> (64 - 8 * sizeof(Integer) + isSigned));
  const Integer least = static_cast<Integer>(~most);
  if (value != value) return static_cast<Integer>(1ULL << 63);
  const bool goesDown = Mode == hipify_rd || (Mode == hipify_rz && value > 0);
  const double whole = Mode == hipify_rn ? rint(value) : goesDown ? floor(value) : ceil(value);
  if (whole >= static_cast<double>(most)) return most;
  return whole <= static_cast<double>(least) ? least : static_cast<Integer>(whole);
}

// hipify_float2ll: __float2ll_rn and its kin.
template <hipify_rounding Mode>
__device__ inline long long hipify_float2ll(float value) {
  return hipify_to_integer<long long, Mode>(value);
}

// hipify_float2ull: __float2ull_rn and its kin.
template <hipify_rounding Mode>
__device__ inline unsigned long long hipify_float2ull(float value) {
  return hipify_to_integer<unsigned long long, Mode>(value);
}

// hipify_double2ll: __double2ll_rn and its kin.
template <hipify_rounding Mode>
__device__ inline long long hipify_double2ll(double value) {
  return hipify_to_integer<long long, Mode>(value);
}

// hipify_double2ull: __double2ull_rn and its kin.
template <hipify_rounding Mode>
__device__ inline unsigned long long hipify_double2ull(double value) {
  return hipify_to_integer<unsigned long long, Mode>(value);
}
