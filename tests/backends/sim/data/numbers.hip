// The device libraries' code for division, roots and functions, against the host's arithmetic.
#include <hip/hip_fp16.h>

#include <cfenv>
#include <limits>

#include "expect.h"

constexpr int kCount = 1 << 16;

// Any exponent, with the ends of the range and short fractions more likely.
template <typename T>
T extreme() {
  constexpr int kFraction = std::numeric_limits<T>::digits - 1;
  constexpr u64 kExponents = 2 * std::numeric_limits<T>::max_exponent;
  u64 fraction = randomBits() >> (64 - kFraction);
  const int dropped = randomBits() % 4 == 0 ? randomBits() % (kFraction + 1) : 0;
  fraction = randomBits() % 2 ? fraction >> dropped << dropped : fraction >> dropped;
  // A divisor that is all ones gives the quotient that is nearest to a tie.
  if (randomBits() % 8 == 0) fraction = randomBits() % 2 * ((1ULL << kFraction) - 1);
  const u64 near = randomBits() % 4 * (randomBits() % 20);
  const u64 choices[] = {randomBits() % kExponents, near, kExponents - 1 - near, kExponents / 2 + near - 20};
  return fromBits<T>((choices[randomBits() % 4] + randomBits() % 2 * kExponents) << kFraction | fraction);
}

template <typename T>
void correctlyRounded() {
  Managed<T> values(4 * kCount);
  T *a = values, *b = a + kCount, *quotient = b + kCount, *root = quotient + kCount;
  for (int i = 0; i < 2 * kCount; ++i) a[i] = extreme<T>();
  onDevice(kCount / 256, 256, [=] __device__(int i) {
    quotient[i] = a[i] / b[i];
    root[i] = sqrt(double(a[i]));
  });
  for (int i = 0; i < kCount; ++i) {
    EXPECT(bitsOf(quotient[i]) == bitsOf(a[i] / b[i]), i);
    EXPECT(bitsOf(root[i]) == bitsOf(std::sqrt(a[i])), i);
  }
}

template <typename T, typename Function>
void within(int ulps, const char* name, long double (*exact)(long double), Function function) {
  constexpr int kSamples = 2048;
  Managed<T> values(2 * kSamples);
  T *x = values, *y = x + kSamples;
  for (int i = 0; i < kSamples; ++i) x[i] = i % 2 ? extreme<T>() : T(i32(randomBits())) / (1 << (24 + i % 7));
  onDevice(kSamples / 64, 64, [=] __device__(int i) { y[i] = function(x[i]); });
  for (int i = 0; i < kSamples; ++i) {
    const long double wanted = exact(x[i]);
    const T ulp = std::abs(T(wanted) - std::nextafter(T(wanted), T(wanted) < 0 ? -INFINITY : INFINITY));
    expect(bitsOf(y[i]) == bitsOf(T(wanted)) || std::abs(y[i] - wanted) <= ulps * (long double)ulp, name, i);
  }
}
#define WITHIN(ulps, name) \
  within<float>(ulps, #name "f", name##l, [] __device__(float x) { return name##f(x); }); \
  within<double>(ulps, #name, name##l, [] __device__(double x) { return name(x); })

void everyHalf() {
  Managed<u32> results(4 << 16);
  u32* out = results;
  const auto compute = [] BOTH(int i, u32* row) {
    const auto a = fromBits<_Float16>(i), b = fromBits<_Float16>(i * 40503 >> 3);
    row[0] = bitsOf(float(a));
    row[1] = bitsOf(_Float16(fromBits<float>(i * 0x10001u & 0xfffff000)));
    row[2] = bitsOf(_Float16(a * b));
    row[3] = bitsOf(_Float16(a / b));
  };
  onDevice(256, 256, [=] __device__(int i) { compute(i, out + 4 * i); });
  for (int i = 0; i < 1 << 16; ++i) {
    u32 row[4];
    compute(i, row);
    EXPECT(memcmp(row, out + 4 * i, sizeof row) == 0, i);
  }
}

template <int Mode>
void roundingMode(int hostMode) {
  Managed<float> values(3 * 64);
  float* x = values;
  for (int i = 0; i < 128; ++i) x[i] = i32(randomBits()) / 1000.0f;
  onDevice(1, 64, [=] __device__(int i) {
    asm volatile("s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), %3\n v_mul_f32 %0, %1, %2\n"
                 "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 0"
                 : "=v"(x[128 + i]) : "v"(x[i]), "v"(x[64 + i]), "n"(Mode));
  });
  fesetround(hostMode);
  for (int i = 0; i < 64; ++i) {
    const volatile float a = x[i], product = a * x[64 + i];
    EXPECT(x[128 + i] == product, Mode);
  }
  fesetround(FE_TONEAREST);
}

void denormalMode() {
  Managed<float> values(3);
  float* x = values;
  onDevice(1, 1, [=] __device__(int) {
    asm volatile("v_mul_f32 %0, 0.5, %3\n s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 0\n"
                 "v_mul_f32 %1, 0.5, %3\n v_mul_f32 %2, 4.0, %0\n"
                 "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3"
                 : "=&v"(x[0]), "=&v"(x[1]), "=&v"(x[2]) : "v"(0x1p-126f));
  });
  EXPECT(x[0] == 0x1p-127f && x[1] == 0 && x[2] == 0);

  // The mode of floats leaves doubles and halves alone.
  Managed<double> wide(1);
  double* y = wide;
  onDevice(1, 1, [=] __device__(int) {
    asm volatile("s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 0\n v_add_f32 %0, 1.0, 1.0\n"
                 "v_add_f64 %1, %3, %3\n v_add_f32 %0, 1.0, 1.0\n v_cvt_f32_f16 %0, 1\n"
                 "v_max_f32 %2, 1, 1\n s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3"
                 : "=&v"(x[0]), "=&v"(*y), "=&v"(x[1]) : "v"(0x1p-1070));
  });
  EXPECT(*y == 0x1p-1069 && x[0] == 0x1p-24f && x[1] == 0);
}

int main() {
  correctlyRounded<float>();
  correctlyRounded<double>();
  // OpenCL's bounds, which the device libraries are written to.
  WITHIN(4, sin);
  WITHIN(4, cos);
  WITHIN(5, tan);
  WITHIN(3, exp);
  WITHIN(3, log);
  WITHIN(2, cbrt);
  WITHIN(5, atan);
  WITHIN(5, tanh);
  WITHIN(16, erfc);
  WITHIN(0, round);
  WITHIN(0, logb);
  everyHalf();
  roundingMode<1>(FE_UPWARD);
  roundingMode<2>(FE_DOWNWARD);
  roundingMode<3>(FE_TOWARDZERO);
  denormalMode();
  return done();
}
