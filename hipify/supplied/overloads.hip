// Overloads that CUDA has and HIP lacks. Each is a template, so that a later ROCm's own would win.
#include <hip/hip_runtime.h>

// hipify_atomic_halves: atomicAdd for half, bfloat16 and their pairs, through the word around them.
template <typename T, typename = int T::*, typename = char[sizeof(T) <= 4 ? 1 : -1]>
__device__ inline T atomicAdd(T* address, decltype(T()) value) {
  const unsigned skipped = reinterpret_cast<size_t>(address) % 4;
  unsigned* word = reinterpret_cast<unsigned*>(reinterpret_cast<char*>(address) - skipped);
  for (unsigned old = 0;;) {
    T before;
    __builtin_memcpy(static_cast<void*>(&before), reinterpret_cast<char*>(&old) + skipped,
                     sizeof(T));
    const T after = before + value;
    unsigned changed = old;
    __builtin_memcpy(reinterpret_cast<char*>(&changed) + skipped, &after, sizeof(T));
    const unsigned seen = atomicCAS(word, old, changed);
    if (seen == old) return before;
    old = seen;
  }
}

// hipify_atomic_short: atomicCAS for 16 bits, through the word around them.
template <typename T, typename = char[__is_same(T, unsigned short) ? 1 : -1]>
__device__ inline T atomicCAS(T* address, decltype(T()) expected, decltype(T()) value) {
  const unsigned skipped = reinterpret_cast<size_t>(address) % 4;
  unsigned* word = reinterpret_cast<unsigned*>(reinterpret_cast<char*>(address) - skipped);
  const unsigned shift = 8 * skipped;
  for (unsigned others = 0;;) {
    const unsigned old = others | unsigned{expected} << shift;
    const unsigned seen = atomicCAS(word, old, others | unsigned{value} << shift);
    const T before = static_cast<T>(seen >> shift);
    if (seen == old || before != expected) return before;
    others = seen & ~(0xffffU << shift);
  }
}

// hipify_atomic_signed_bits: atomicAnd, atomicOr and atomicXor for long long.
template <typename T, typename = char[__is_same(T, long long) ? 1 : -1]>
__device__ inline T atomicAnd(T* address, decltype(T()) value) {
  return atomicAnd(reinterpret_cast<unsigned long long*>(address), value);
}
template <typename T, typename = char[__is_same(T, long long) ? 1 : -1]>
__device__ inline T atomicOr(T* address, decltype(T()) value) {
  return atomicOr(reinterpret_cast<unsigned long long*>(address), value);
}
template <typename T, typename = char[__is_same(T, long long) ? 1 : -1]>
__device__ inline T atomicXor(T* address, decltype(T()) value) {
  return atomicXor(reinterpret_cast<unsigned long long*>(address), value);
}

// hipify_ldg_bfloat16: __ldg for bfloat16 and its pairs.
#include <hip/hip_bf16.h>
template <typename = void>
__device__ inline __hip_bfloat16 __ldg(const __hip_bfloat16* address) {
  return *address;
}
template <typename = void>
__device__ inline __hip_bfloat162 __ldg(const __hip_bfloat162* address) {
  return *address;
}

// hipify_ldg_ushort4: __ldg for ushort4.
template <typename = void>
__device__ inline ushort4 __ldg(const ushort4* address) {
  return *address;
}

// hipify_sincos_float: sincos for floats.
template <typename T, typename = char[__is_same(T, float) ? 1 : -1]>
__host__ __device__ inline void sincos(decltype(T()) angle, T* sine, T* cosine) {
  sincosf(angle, sine, cosine);
}

// hipify_sincospi_float: sincospi for floats.
template <typename T, typename = char[__is_same(T, float) ? 1 : -1]>
__device__ inline void sincospi(decltype(T()) turns, T* sine, T* cosine) {
  sincospif(turns, sine, cosine);
}

// hipify_memory_location: CUDA 13 names a device by a structure where HIP takes its number.
template <typename Location, typename = decltype(Location::id)>
inline hipError_t hipMemAdvise(const void* memory, size_t bytes, hipMemoryAdvise advice,
                               Location location) {
  const bool isDevice = location.type == decltype(location.type)::hipMemLocationTypeDevice;
  return hipMemAdvise(memory, bytes, advice, isDevice ? location.id : hipCpuDeviceId);
}
template <typename Location, typename = decltype(Location::id)>
inline hipError_t hipMemPrefetchAsync(const void* memory, size_t bytes, Location location,
                                      unsigned flags, hipStream_t stream = nullptr) {
  if (flags != 0) return hipErrorInvalidValue;
  const bool isDevice = location.type == decltype(location.type)::hipMemLocationTypeDevice;
  return hipMemPrefetchAsync(memory, bytes, isDevice ? location.id : hipCpuDeviceId, stream);
}

// hipify_atomic_vectors: atomicAdd for float2 and float4, which in CUDA too is atomic for each
// element.
template <typename T, typename = char[__is_same(T, float2) || __is_same(T, float4) ? 1 : -1]>
__device__ inline T atomicAdd(T* address, const decltype(T())& value) {
  T old;
  for (unsigned i = 0; i < sizeof(T) / sizeof(float); ++i) {
    reinterpret_cast<float*>(&old)[i] =
        atomicAdd(reinterpret_cast<float*>(address) + i, reinterpret_cast<const float*>(&value)[i]);
  }
  return old;
}

// hipify_atomic_signed_bits_system: the same three for long long, as seen by the host too.
template <typename T, typename = char[__is_same(T, long long) ? 1 : -1]>
__device__ inline T atomicAnd_system(T* address, decltype(T()) value) {
  return atomicAnd_system(reinterpret_cast<unsigned long long*>(address), value);
}
template <typename T, typename = char[__is_same(T, long long) ? 1 : -1]>
__device__ inline T atomicOr_system(T* address, decltype(T()) value) {
  return atomicOr_system(reinterpret_cast<unsigned long long*>(address), value);
}
template <typename T, typename = char[__is_same(T, long long) ? 1 : -1]>
__device__ inline T atomicXor_system(T* address, decltype(T()) value) {
  return atomicXor_system(reinterpret_cast<unsigned long long*>(address), value);
}

// hipify_min_max: CUDA's min and max, for two floating-point numbers or two integers of one size.
// The attribute makes them win over HIP's templates, which would compute in double.
#ifdef __CLANG_HIP_MATH_H__
template <typename A, typename B>
struct hipify_has_min_max {
  static const bool floats = __is_floating_point(A) && __is_floating_point(B);
  static const bool integers =
      (__is_integral(A) || __is_enum(A)) && (__is_integral(B) || __is_enum(B));
  static const bool fit = sizeof(A) <= 8 && sizeof(B) <= 8;
  static const bool value = fit && (floats || (integers && sizeof(A) / 8 == sizeof(B) / 8));
};
template <typename A, typename B, typename = char[hipify_has_min_max<A, B>::value ? 1 : -1],
          typename T = decltype(A() + B())>
__host__ __device__ constexpr T(min)(A a, B b) __attribute__((enable_if(true, ""))) {
  return T(b) < T(a) || a != a ? T(b) : T(a);
}
template <typename A, typename B, typename = char[hipify_has_min_max<A, B>::value ? 1 : -1],
          typename T = decltype(A() + B())>
__host__ __device__ constexpr T(max)(A a, B b) __attribute__((enable_if(true, ""))) {
  return T(a) < T(b) || a != a ? T(b) : T(a);
}
#endif
