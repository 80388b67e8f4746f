// The fixed part of a random program. Nothing here or there has undefined behaviour.
#include "expect.h"

using u16x2 = u16 __attribute__((ext_vector_type(2)));
using i16x2 = i16 __attribute__((ext_vector_type(2)));
using f16x2 = _Float16 __attribute__((ext_vector_type(2)));
using f32x2 = float __attribute__((ext_vector_type(2)));

template <typename T>
BOTH T input(u64 bits) {
  if constexpr (std::is_floating_point_v<T> || std::is_same_v<T, _Float16>) {
    if (bits % 4 != 0) return T(i16(bits >> 8)) / T(64);
  }
  return fromBits<T>(bits);
}

template <typename T>
BOTH auto mix(u64& hash, T value) -> decltype(void(double(value))) {
  hash = (hash ^ hash >> 29) * 31 + bitsOf(value);
}
template <typename T>
BOTH auto mix(u64& hash, T pair) -> decltype(void(pair.x)) {
  mix(hash, pair[0]);
  mix(hash, pair[1]);
}

template <typename T>
BOTH int shift(u64 count) { return count % (8 * sizeof(T)); }
template <typename T>
BOTH T quotient(T a, T b) { return b == 0 || b == T(-1) ? a : a / b; }
template <typename T>
BOTH T modulo(T a, T b) { return b == 0 || b == T(-1) ? a : a % b; }
template <typename T>
BOTH T least(T a, T b) { return a < b ? a : b; }
template <typename T>
BOTH T most(T a, T b) { return a > b ? a : b; }
template <typename T>
BOTH __attribute__((noinline)) T outOfLine(T a, T b) { return a < b ? b : a / T(3); }

BOTH inline double root(double a) { return __builtin_sqrt(a); }
BOTH inline float root(float a) { return __builtin_sqrt(a); }
BOTH inline _Float16 root(_Float16 a) { return root(float(a)); }

template <typename T, typename Real>
BOTH T toInteger(Real a) {
  constexpr double kLimit = double(1ULL << (8 * sizeof(T) - 1));
  return double(a) < kLimit && double(a) > (T(-1) < 0 ? -kLimit : -1.0) ? T(a) : T(5);
}

inline u64 edgeOrRandom() {
  const u64 bits = randomBits();
  switch (randomBits() % 6) {
    case 0: return bits % 5 - 2;
    case 1: return (1ULL << bits % 64) - bits / 64 % 2;
    case 2: return bits >> bits % 64;
    default: return bits;
  }
}

template <u64 (*Function)(const u64*, const u64*)>
__global__ void evaluate(const u64* __restrict inputs, u64* __restrict results) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  results[i] = Function(inputs + 8 * i, inputs + 8 * blockIdx.x);
}

template <u64 (*Function)(const u64*, const u64*)>
void compare(const char* name) {
  constexpr int kBlocks = 24, kThreads = 100;
  Managed<u64> inputs(8 * kBlocks * kThreads), results(kBlocks * kThreads);
  for (int i = 0; i < 8 * kBlocks * kThreads; ++i) inputs[i] = edgeOrRandom();
  evaluate<Function><<<kBlocks, kThreads>>>(inputs, results);
  hipDeviceSynchronize();
  for (int i = 0; i < kBlocks * kThreads; ++i) {
    if (results[i] == Function(inputs + 8 * i, inputs + 8 * (i / kThreads))) continue;
    expect(false, name, i);
    return;
  }
}
