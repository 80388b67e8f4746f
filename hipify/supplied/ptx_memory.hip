// PTX's loads, stores and atomics. An address is a 64-bit integer, as in its registers.
// NOLINTBEGIN(performance-no-int-to-ptr)
#include <hip/hip_runtime.h>

#include "ptx_floats.hip"

// hipify_shared_anchor: where there is no GPU, offsets in shared memory count from this address.
#if !defined(__HIP_PLATFORM_NVIDIA__) && !defined(__AMDGCN__)
__device__ inline uint64_t hipify_shared_anchor() {
  __shared__ char anchor;
  return uint64_t(&anchor) >> 8 << 8;
}
#endif

// hipify_cvta_generic_to_shared: the offset in shared memory that a pointer has.
__device__ inline size_t hipify_cvta_generic_to_shared(const void* pointer) {
#if defined(__HIP_PLATFORM_NVIDIA__)
  return __cvta_generic_to_shared(pointer);
#elif defined(__AMDGCN__)
  return uint32_t(uint64_t(pointer));
#else
  const int64_t offset = int64_t(uint64_t(pointer) - hipify_shared_anchor());
  if (offset != int32_t(offset)) __builtin_trap();
  return offset;
#endif
}

// hipify_cvta_shared_to_generic: a pointer to an offset in shared memory.
__device__ inline void* hipify_cvta_shared_to_generic(size_t offset) {
#if defined(__HIP_PLATFORM_NVIDIA__)
  return __cvta_shared_to_generic(offset);
#elif defined(__AMDGCN__)
  return (void*)(__attribute__((address_space(3))) void*)offset;
#else
  return (void*)(hipify_shared_anchor() + int32_t(offset));
#endif
}

// hipify_cvta_generic_to_global: a pointer's address.
__device__ inline size_t hipify_cvta_generic_to_global(const void* pointer) {
  return size_t(pointer);
}

// hipify_cvta_global_to_generic: a pointer to an address.
__device__ inline void* hipify_cvta_global_to_generic(size_t address) { return (void*)address; }

// hipify_ptx_vector: N values that move in one access.
template <typename T, int N>
struct hipify_ptx_vector {
#ifdef __HIP_PLATFORM_NVIDIA__
  using Type = T[N];
#else
  typedef T Type __attribute__((vector_size(N * sizeof(T))));
#endif
};

// hipify_ptx_load: a load, whatever type the program has given that memory.
template <typename T>
__device__ inline T hipify_ptx_load(const void* address) {
  T value;
  __builtin_memcpy(static_cast<void*>(&value), __builtin_assume_aligned(address, alignof(T)),
                   sizeof(T));
  return value;
}

// hipify_ptx_store: a store, likewise.
template <typename T>
__device__ inline void hipify_ptx_store(void* address, T value) {
  __builtin_memcpy(__builtin_assume_aligned(address, alignof(T)), &value, sizeof(T));
}

// hipify_ptx_load_volatile: a load that sees what other blocks have stored.
template <typename T>
__device__ inline T hipify_ptx_load_volatile(const void* address) {
  typedef T __attribute__((may_alias)) Cell;
  return *static_cast<const volatile Cell*>(address);
}

// hipify_ptx_store_volatile: a store that other blocks see.
template <typename T>
__device__ inline void hipify_ptx_store_volatile(void* address, T value) {
  typedef T __attribute__((may_alias)) Cell;
  *static_cast<volatile Cell*>(address) = value;
}

// hipify_ptx_copy: cp.async, done at once. It reads `present` bytes, and the rest are zeros.
__device__ inline void hipify_ptx_copy(void* to, const void* from, uint32_t size,
                                       uint32_t present) {
  for (uint32_t at = 0; at < size; at += 4) {
    const char* const source = static_cast<const char*>(from) + at;
    uint32_t word = 0;
    if (at + 4 <= present) {
      word = hipify_ptx_load<uint32_t>(source);
    } else {
      for (uint32_t n = 0; at + n < present; ++n) word |= uint32_t(uint8_t(source[n])) << 8 * n;
    }
    hipify_ptx_store(static_cast<char*>(to) + at, word);
  }
}
__device__ inline void hipify_ptx_copy(void* to, const void* from, uint32_t size) {
  __builtin_memcpy(__builtin_assume_aligned(to, 4), __builtin_assume_aligned(from, 4), size);
}

// hipify_ptx_cas: an atomic compare-and-swap. A 16-bit one swaps the word that holds it.
__device__ inline uint32_t hipify_ptx_cas(void* address, uint32_t expected, uint32_t value) {
  return atomicCAS_system(static_cast<unsigned*>(address), expected, value);
}
__device__ inline uint64_t hipify_ptx_cas(void* address, uint64_t expected, uint64_t value) {
  return atomicCAS_system(static_cast<unsigned long long*>(address), expected, value);
}
__device__ inline uint16_t hipify_ptx_cas(void* address, uint16_t expected, uint16_t value) {
  const uint32_t skipped = uint64_t(address) % 4;
  uint32_t word = 0;
  uint32_t before = 0;
  do {
    before = hipify_ptx_bfi<uint32_t>(expected, word, 8 * skipped, 16);
    const uint32_t after = hipify_ptx_bfi<uint32_t>(value, word, 8 * skipped, 16);
    word = hipify_ptx_cas(static_cast<char*>(address) - skipped, before, after);
  } while (word != before && uint16_t(word >> 8 * skipped) == expected);
  return word >> 8 * skipped;
}

// hipify_ptx_update: atomically replaces a value by `combine(value, operand)`, and returns it.
#include <type_traits>
template <typename T, typename Combine>
__device__ inline T hipify_ptx_update(void* address, T operand, Combine combine) {
  using Long = typename std::conditional<sizeof(T) == 8, uint64_t, uint32_t>::type;
  using Word = typename std::conditional<sizeof(T) == 2, uint16_t, Long>::type;
  Word old = 0;
  Word found = 0;
  do {
    old = found;
    const T next = combine(hipify_ptx_bits<T>(old), operand);
    found = hipify_ptx_cas(address, old, hipify_ptx_bits<Word>(next));
  } while (found != old);
  return hipify_ptx_bits<T>(old);
}

// hipify_ptx_atomic_extreme: an atomic minimum or maximum.
template <bool IsMinimum, typename T>
__device__ inline T hipify_ptx_atomic_extreme(void* address, T operand) {
  const auto choose = [](T old, T value) { return (value < old) == IsMinimum ? value : old; };
  return hipify_ptx_update(address, operand, choose);
}

// hipify_ptx_atomic_add: an atomic sum. Outside shared memory, subnormal floats are flushed.
__device__ inline float hipify_ptx_atomic_add(void* address, float operand) {
#ifdef __AMDGCN__
  const bool flushes =
      !__builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void*)address);
#else
  const bool flushes = true;
#endif
  return hipify_ptx_update(address, operand, [=](float old, float value) {
    if (!flushes) return hipify_plus(old, value);
    return hipify_ptx_ftz(hipify_plus(hipify_ptx_ftz(old), hipify_ptx_ftz(value)));
  });
}
__device__ inline double hipify_ptx_atomic_add(void* address, double operand) {
  return hipify_ptx_update(address, operand,
                           [](double old, double value) { return hipify_plus(old, value); });
}

// hipify_ptx_atomic_add_halves: an atomic sum of one or two 16-bit numbers.
template <typename Format, typename Word>
__device__ inline Word hipify_ptx_atomic_add_halves(void* address, Word operand) {
  return hipify_ptx_update(address, operand, [](Word old, Word value) {
    return hipify_ptx_halves<Format, false>([](float a, float b) { return a + b; }, old, value);
  });
}
// NOLINTEND(performance-no-int-to-ptr)
